/** Lays a problem's provided/ folder over a solution. The teacher's files win. */
import type { Language } from '../languages/language.ts';
import type { Languages } from '../languages/languages.ts';
import { JudgeError } from '../model/errors.ts';
import type { BuildRules, Content } from '../model/prepared.ts';
import type { SourceFile, Sources } from '../model/submission.ts';
import { isAnySource, isSourceOf } from '../sources/read.ts';

/** Those of every language, and over them those of the folder named for this one. */
export function providedFor<T>(all: Record<string, T>, language: Language, languages: Languages): Record<string, T> {
  const entries = Object.entries(all);
  const isIn = ({ id }: Language, name: string): boolean => name.startsWith(`${id}/`);
  const hasFolder = (other: Language): boolean => entries.some(([name]) => isIn(other, name));
  // PyPy takes Python's folder, unless it has its own.
  const owner = [
    language,
    ...languages.all.filter(({ extensions }) => language.extensions.includes(extensions[0])),
  ].find(hasFolder);
  const common = entries.filter(([name]) => !languages.all.some((other) => isIn(other, name)));
  const own = owner
    ? entries.filter(([name]) => isIn(owner, name)).map(([name, file]) => [name.slice(owner.id.length + 1), file])
    : [];
  return Object.fromEntries([...common, ...own]);
}

/** A student's copy may lie deeper or higher than the teacher's, and in another letter case. */
function isCopyOf(own: string, name: string): boolean {
  const [a, b] = [own, name].map((path) => `/${path.toLowerCase()}`);
  return a.endsWith(b) || (b.endsWith(a) && !a.endsWith('/__init__.py'));
}

/** A provided main imports the solution by the name of the reference's file, whatever its author called it. */
function withModule({ files, main }: Sources, module: string | undefined, language: Language): SourceFile[] {
  const isImported = module && !language.conventions.declares && isSourceOf(language, module);
  if (!isImported || files.some(({ name }) => name === module)) return files;
  const own =
    files.find(({ name }) => isCopyOf(name, module)) ?? files.find(({ name }) => name === main) ?? files.at(0);
  return own ? [...files, { ...own, name: module }] : files;
}

export function withProvided(
  sources: Sources,
  rules: BuildRules,
  language: Language,
  languages: Languages,
): { sources: Sources; provided?: Record<string, Content> } {
  const known = providedFor(rules.provided ?? {}, language, languages);
  const provided = { ...known, ...providedFor(rules.included ?? {}, language, languages) };
  const names = Object.keys(provided);
  const providedMain = rules.main?.[language.id];
  if (providedMain && !names.includes(providedMain)) throw new JudgeError(`main: provided/ has no ${providedMain}`);
  if (names.length === 0) return { sources };

  // Students have no copy of an included file, so theirs gives way to it only at the very same path.
  const originalOf = (own: string): string | undefined =>
    names.includes(own) ? own : Object.keys(known).find((name) => isCopyOf(own, name));
  const isCompiled = (name: string): boolean =>
    language.conventions.declares !== undefined && isAnySource(name, languages);
  // A copy that is found by its path stays where it is, with the teacher's content. One that is compiled would clash.
  for (const { name } of [...sources.files, ...(sources.data ?? [])]) {
    const original = originalOf(name);
    if (original && !isCompiled(name)) provided[name] = provided[original];
  }
  const isOwn = ({ name }: { name: string }): boolean => originalOf(name) === undefined;
  const ownMain = Object.hasOwn(provided, sources.main) ? sources.main : (originalOf(sources.main) ?? sources.main);
  const files = sources.files.filter(isOwn);
  const module = providedMain && !names.includes(rules.module ?? '') ? rules.module : undefined;
  return {
    provided,
    sources: {
      ...sources,
      files: withModule({ ...sources, files }, module, language),
      data: sources.data?.filter(isOwn),
      spare: sources.spare?.filter((name) => isOwn({ name })),
      main: providedMain ?? ownMain,
    },
  };
}
