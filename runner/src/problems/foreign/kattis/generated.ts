/** Many archives keep the scripts that make their test data, and not the data. */
import { join } from 'node:path';
import { shownPath } from '../../../storage/files.ts';
import { YamlFile } from '../../yaml-file.ts';
import { type DataFolder, SECRET } from './data.ts';
import type { Package } from './package.ts';

export const GENERATORS = 'generators/generators.yaml';
const SCRIPT_FOLDERS = ['data', 'generators', 'data_generation', SECRET, '.'];
/** Best first: beside a generator.sh, gen.sh is the library that it uses. */
const SCRIPTS = [
  /\/generat\w*(\.dsl)?\.(sh|bash)$/,
  /\/generat(e|or)$/,
  /\/(gen|make)\w*\.(sh|bash)$/,
  /\/(generate|gen_?all|gen_?data)\w*\.py$/,
];

/** The fewest cases that a folder of generators.yaml stands for. */
function plannedIn(entry: unknown): number {
  const { data, include, count, ...rules } = Object(entry);
  if (typeof entry === 'string') return entry === '' ? 0 : 1;
  if (data === undefined && include === undefined)
    return ['generate', 'copy', 'in'].some((key) => key in rules) && String(count) !== '0' ? 1 : 0;
  const inner = [data || []].flat().flatMap((named) => Object.values(Object(named)));
  return Math.max(
    inner.reduce<number>((sum, one) => sum + plannedIn(one), 0),
    include?.length > 0 ? 1 : 0,
  );
}

/** The command that makes the data, and how many secret cases it makes at least. */
function generatorOf(pack: Package): { command: string; planned: number } | undefined {
  const within = (folder: string): string => `in ${shownPath(join(pack.dir, folder))}`;
  if (pack.has(GENERATORS)) {
    const { value, readable } = new YamlFile(join(pack.dir, GENERATORS), undefined, () => {});
    const planned = readable ? plannedIn(Object(Object(value).data).secret) : 1;
    return { command: `"bt generate" (of BAPCtools) ${within('.')}`, planned };
  }
  const files = SCRIPT_FOLDERS.flatMap((folder) => pack.list(folder)).filter((path) => pack.has(path));
  const [script] = SCRIPTS.flatMap((pattern) => files.filter((path) => pattern.test(path)));
  if (!script) return undefined;
  const cut = script.lastIndexOf('/');
  const start = script.endsWith('.py') ? 'python3 ' : script.endsWith('sh') ? 'bash ' : './';
  const command = start + script.slice(cut + 1);
  return { command: `"${command}" ${within(script.slice(0, cut))}`, planned: 1 };
}

/** Throws if the secret cases are not there yet, as marks from the samples alone would mean nothing. */
export function checkGenerated(pack: Package, root: DataFolder, isScoring: boolean): void {
  const count = root.folders.find(({ path }) => path === SECRET)?.cases.length ?? 0;
  const generator = generatorOf(pack);
  const isUsable = count > 0 || (root.cases.length > 0 && !isScoring && !generator?.planned);
  if (!isUsable) {
    pack.complain(
      generator ? '' : SECRET,
      generator
        ? `this Kattis package’s test data must be generated first: run ${generator.command}`
        : 'this Kattis package has no test cases here: each needs an .in file and an .ans file',
    );
    pack.throwMistakes();
  }
  if (count === 0) pack.notes.push(`${SECRET} has no cases, so the samples alone decide`);
  else if (generator && count < generator.planned)
    pack.notes.push(
      `${SECRET} has ${count} of at least ${generator.planned} cases; to make the others, run ${generator.command}`,
    );
  else if (generator && pack.lacksData) pack.notes.push(`to make the missing test data, run ${generator.command}`);
}
