/** A Polygon package's programs. They are always built from their sources: its .exe files are never run. */
import { basename, parse } from 'node:path';
import type { Languages } from '../../../languages/languages.ts';
import type { Tool } from '../../../model/problem.ts';
import { attribute, type Descriptor, type Element, elementsAt } from './descriptor.ts';

/** What stands for one of testlib's own checkers, where the package lacks its source. */
const STANDARD_CHECKERS = new Map<string, unknown>([
  ...['wcmp', 'ncmp', 'icmp', 'hcmp'].map((name) => [name, 'tokens'] as const),
  ...['yesno', 'nyesno'].map((name) => [name, { type: 'tokens', ignoreCase: true }] as const),
  ...[4, 6, 9].map((digits) => [`rcmp${digits}`, { tolerance: Number(`1e-${digits}`) }] as const),
  ['dcmp', { tolerance: 1e-6 }],
  ['rcmp', { absolute: 1.5e-6 }],
  ['fcmp', 'lines'],
]);

export interface Source {
  path: string;
  /** Polygon's name for its compiler, such as cpp.g++17. */
  type: string;
}

export function sourceOf(program: Element | undefined): Source | undefined {
  const [source] = elementsAt(program, 'source');
  const path = attribute(source, 'path')?.replaceAll('\\', '/');
  return path === undefined ? undefined : { path, type: attribute(source, 'type') ?? '' };
}

/** Python 2 and PyPy 2 have the extension of a language that Umpire knows. */
export function canBuild({ path, type }: Source, languages: Languages): boolean {
  return languages.ofFile(path) !== undefined && !/^python\.(pypy)?2/.test(type);
}

/** Here, Windows' %I64d compiles, but reads and prints only 32 bits. */
export function needsWindows(pack: Descriptor, path: string): boolean {
  const text = pack.source(path);
  return /%I64[diux]/.test(text) && !/%ll[diux]/.test(text);
}

/** The path of a program that judging cannot do without. */
export function needed(pack: Descriptor, program: Element, role: string, languages: Languages): string | undefined {
  const source = sourceOf(program);
  if (!source) return pack.complain(program, `the ${role} has no source, and a built program is never run`);
  if (!canBuild(source, languages))
    return pack.refuse(program, `the language of the ${role}, ${source.path} (${source.type || 'no type'})`);
  const path = [source.path, attribute(elementsAt(program, 'copy')[0], 'path')].find((one) => pack.has(one));
  return path ?? pack.complain(program, `the package lacks the ${role}, ${source.path}`);
}

export function findInteractor(pack: Descriptor, languages: Languages): Tool | undefined {
  const [element] = pack.all('assets/interactor');
  const program = element && needed(pack, element, 'interactor', languages);
  return program ? { program, protocol: 'testlib' } : undefined;
}

export function findChecker(
  pack: Descriptor,
  languages: Languages,
  isInteractive: boolean,
): { tool?: Tool; comparison?: unknown } {
  const [element] = pack.all('assets/checker');
  if (!element && isInteractive) return {};
  if (!element) {
    pack.notes.push('problem.xml names no checker, so outputs are compared by tokens');
    return { comparison: 'tokens' };
  }
  const type = attribute(element, 'type') ?? 'testlib';
  if (type !== 'testlib') pack.refuse(element, `a checker of the type "${type}"`);
  const name = attribute(element, 'name') ?? '';
  const comparison = STANDARD_CHECKERS.get(/^std::(\w+)\.cpp$/.exec(name)?.[1] ?? '');
  if (comparison && !isInteractive && !(pack.has(sourceOf(element)?.path) && pack.has('files/testlib.h'))) {
    pack.notes.push(`the package lacks the source of ${name} or testlib.h, so Umpire’s own comparison stands for it`);
    return { comparison };
  }
  const program = needed(pack, element, 'checker', languages);
  return program ? { tool: { program, protocol: 'testlib' } } : {};
}

export function findValidators(pack: Descriptor, languages: Languages): string[] {
  const sources = [...pack.all('assets/validators/validator'), ...pack.all('assets/validator')].flatMap(
    (element) => sourceOf(element) ?? [],
  );
  const usable = sources.filter((source) => pack.has(source.path) && canBuild(source, languages));
  pack.leaveOut(
    'validators that are missing or that Umpire cannot build are not run',
    sources.filter((source) => !usable.includes(source)).map(({ path }) => basename(path)),
  );
  return usable.map(({ path }) => path);
}

/** A script names a generator without its folder, and mostly without its extension. */
export function findGenerator(pack: Descriptor, name: string): Element | undefined {
  return pack.all('files/executables/executable').find((element) => {
    const { name: stem, base } = parse(sourceOf(element)?.path ?? '');
    return [stem, base, `${stem}.exe`].includes(name);
  });
}
