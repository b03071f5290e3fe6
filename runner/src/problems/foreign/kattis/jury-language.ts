/** The language of an example submission, as the format's tools would choose it. */
import { basename, extname, join, parse } from 'node:path';
import { Languages } from '../../../languages/languages.ts';
import { JudgeError } from '../../../model/errors.ts';
import { programAt } from '../../../sources/lone-program.ts';
import { isFile } from '../../../storage/files.ts';
import { LANGUAGES_FILE } from '../../folder.ts';
import { YamlFile } from '../../yaml-file.ts';
import { globMatcher } from './globs.ts';
import type { Package } from './package.ts';
import { filesOf, PREFERRED, PYTHON_2 } from './programs.ts';

/** An entry of a contest's languages.yaml. */
type Definition = Partial<Record<'priority' | 'files' | 'shebang' | 'run', unknown>>;

/** What a languages.yaml is laid over. Both problemtools and BAPCtools prefer PyPy, whatever a shebang says. */
const PYTHONS: Record<string, Definition> = {
  python3: { priority: 850, files: '*.py *.py3', run: 'pypy3' },
  cpython3: { priority: 849, files: '*.py *.py3 *.cpy', run: 'python3' },
};
const EXTENSIONS = new Map(Object.entries({ '.C': 'cpp', '.c++': 'cpp', '.cpy': 'python' }));
const ALIASES = new Map(Object.entries({ cppgmp: 'cpp', cgmp: 'c', python3numpy: 'python' }));
/** Any file of these can start a program. */
const SCRIPTS = ['python', 'pypy', 'javascript'];
/** Libraries that PyPy seldom has, and what Python gained after the PyPy of most machines. */
const NEEDS_CPYTHON = /^[ \t]*(import|from)[ \t]+(numpy|scipy)\b|^[ \t]*match .+:\s+case |\.bit_count\(/m;

interface Chosen {
  id: string;
  sources: string[];
  /** Whether the extensions would tell Umpire the same. */
  isPlain: boolean;
}

export class JuryLanguages {
  private readonly pack: Package;
  private readonly languages: Languages;
  private readonly definitions: Record<string, Definition> = { ...PYTHONS };

  constructor(pack: Package, languages: Languages) {
    this.pack = pack;
    this.languages = languages;
    const path = join(pack.dir, LANGUAGES_FILE);
    if (!isFile(path)) return;
    const file = new YamlFile(path);
    if (!file.readable) pack.notes.push(`${LANGUAGES_FILE} cannot be read, so the jury's Python is taken to be PyPy's`);
    for (const [id, own] of Object.entries(Object(file.value)))
      this.definitions[id] = { ...PYTHONS[id], ...Object(own) };
  }

  private ofFile(file: string): string | undefined {
    const id = EXTENSIONS.get(extname(file)) ?? this.languages.ofFile(file)?.id;
    return id === 'pypy' ? 'python' : id;
  }

  private matches({ files, shebang }: Definition, file: string): boolean {
    if (
      !String(files)
        .split(/\s+/)
        .some((glob) => globMatcher(glob)(basename(file)))
    )
      return false;
    try {
      return !shebang || new RegExp(String(shebang)).test(this.pack.text(file)?.split('\n', 1)[0] ?? '');
    } catch {
      // Python's patterns are not all JavaScript's.
      return false;
    }
  }

  /** Undefined for Python 2. */
  private pythonFor(files: string[], stated: Definition | undefined): string | undefined {
    const texts = files.map((file) => this.pack.text(file) ?? '');
    if (!stated && texts.some((text) => PYTHON_2.test(text))) return undefined;
    const [chosen] = stated
      ? [stated]
      : Object.values(this.definitions)
          .filter((definition) => files.some((file) => this.matches(definition, file)))
          .sort((a, b) => Number(b.priority) - Number(a.priority));
    const isPyPy = !chosen || /pypy/.test(String(chosen.run));
    return isPyPy && !texts.some((text) => NEEDS_CPYTHON.test(text)) ? 'pypy' : 'python';
  }

  /**
   * Undefined if Umpire cannot build it. `stated` is the format's id for its language. A folder has the language of most
   * of its files.
   */
  of(path: string, stated?: string): Chosen | undefined {
    if (['build', 'run'].some((script) => this.pack.has(`${path}/${script}`))) return undefined;
    const files = filesOf(this.pack, path);
    const filesIn = (id: string): string[] => files.filter((file) => this.ofFile(file) === id);
    const isPython3 = /^(c?python|pypy)3[a-z]?$/.test(stated ?? '');
    const found = [...new Set([...PREFERRED, ...files.flatMap((file) => this.ofFile(file) ?? [])])];
    const [commonest] = found.sort((a, b) => filesIn(b).length - filesIn(a).length);
    const family = stated === undefined ? commonest : isPython3 ? 'python' : (ALIASES.get(stated) ?? stated);
    const sources = stated !== undefined && this.pack.has(path) ? files : filesIn(family);
    if (sources.length === 0 || !this.languages.all.some(({ id }) => id === family)) return undefined;
    const definition = stated === undefined ? undefined : (this.definitions[stated] ?? { run: stated });
    const id = family === 'python' ? this.pythonFor(sources, definition) : family;
    if (id === undefined) return undefined;
    const isPlain = files.every(
      (file) => this.languages.ofFile(file)?.id === id || !(this.ofFile(file) || sources.includes(file)),
    );
    return { id, sources, isPlain };
  }

  /** The file that starts a folder, where Umpire would not find it by itself. `stated` may be a class. */
  entryOf(path: string, { id, sources }: Chosen, stated?: string): string | undefined {
    const names = sources.filter((file) => file !== path).map((file) => file.slice(path.length + 1));
    const named = (stem?: string): string | undefined => names.find((name) => parse(name).name.toLowerCase() === stem);
    if (stated !== undefined)
      return names.find((name) => name === stated) ?? named(stated.split('.').at(-1)?.replace(/Kt$/, '').toLowerCase());
    if (names.length === 0) return undefined;
    const main = named('__main__') ?? named('main');
    try {
      const found = programAt(join(this.pack.dir, path), new Languages([this.languages.get(id)])).main.parts.join('/');
      return SCRIPTS.includes(id) && main !== found ? main : undefined;
    } catch (error) {
      if (!(error instanceof JudgeError)) throw error;
      return main ?? names.toSorted()[0];
    }
  }
}
