/** How each dialect scores the folders of data/, in one form. */
import { FOLDS, type Step } from '../../../model/steps.ts';
import { FULL_MARKS } from '../translation.ts';
import { type DataFolder, SECRET, type TestCase } from './data.ts';
import type { Package } from './package.ts';
import type { GroupFile } from './schemas.ts';

export interface Tree {
  path: string;
  /** The file to blame. */
  file: string;
  rule: Omit<Step, 'of'> & Required<Pick<Step, 'score' | 'pass' | 'fail'>>;
  /** In judging order: folders, and the cases between them. */
  parts: (Tree | TestCase[])[];
  /** Whether a case earns whatever the validator writes. */
  isRaw: boolean;
  /** What the validator's score for a case is out of, where that is not `rule.pass`. */
  fullScore?: number;
  /** The least and the most that the package says it can score. */
  range: [number, number];
  /** The folders that must be passed whole. */
  requires: string[];
}

const VERDICT_FLAGS = new Map<string, Step['verdict']>([
  ['first_error', 'first'],
  ['worst_error', 'worst'],
  ['no_errors', 'worst'],
  ['always_accept', 'always'],
]);
const FLAGS = [...FOLDS, ...VERDICT_FLAGS.keys(), 'ignore_sample', 'accept_if_any_accepted'];

export function isTree(part: Tree | TestCase[]): part is Tree {
  return !Array.isArray(part);
}

export function treesIn(tree: Tree): Tree[] {
  return [tree, ...tree.parts.filter(isTree).flatMap(treesIn)];
}

function partsOf({ cases, folders }: DataFolder, treeOf: (inner: DataFolder) => Tree): Tree['parts'] {
  const parts: Tree['parts'] = [];
  for (let at = 0; at < cases.length; ) {
    const inner = folders.find((folder) => folder.cases[0] === cases[at]);
    const last = parts.at(-1);
    if (inner) parts.push(treeOf(inner));
    else if (Array.isArray(last)) last.push(cases[at]);
    else parts.push([cases[at]]);
    at += inner?.cases.length ?? 1;
  }
  return parts;
}

function rangeOf(pack: Package, file: string, given: unknown = '-inf inf'): [number, number] {
  const words = [given].flat().join(' ').trim().split(/\s+/);
  const [least, most] = words.map((word) => Number(word.replace(/inf(inity)?$/i, 'Infinity')));
  if (words.length === 2 && least <= most) return [least, most];
  pack.complain(file, 'range: expected the least and the most that can be scored, such as "0 100"');
  return [-Infinity, Infinity];
}

/** As the default grader has it, the last flag of each sort counts. `forced` goes before every folder's own settings. */
export function legacyTree(pack: Package, folder: DataFolder, isRaw: boolean, forced: GroupFile): Tree {
  const { path, file } = folder;
  const settings = { ...folder.inherited, ...forced };
  const { grader_flags: flags = [], accept_score: pass = 1, reject_score: fail = 0 } = settings;
  const isCustom = settings.grading === 'custom';
  const unknown = (folder.own.grader_flags ?? []).filter((flag) => !isCustom && !FLAGS.includes(flag));
  pack.leaveOut(`${file}: the default grader ignores`, unknown);
  const rule: Tree['rule'] = {
    score: 'sum',
    ...(isCustom
      ? { grader: flags }
      : {
          score: flags.flatMap((flag) => FOLDS.filter((fold) => fold === flag)).at(-1) ?? 'sum',
          verdict: flags.flatMap((flag) => VERDICT_FLAGS.get(flag) ?? []).at(-1) ?? 'worst',
          any: flags.includes('accept_if_any_accepted'),
        }),
    stop: settings.on_reject !== 'continue',
    pass,
    fail,
  };
  const parts = partsOf(folder, (inner) => legacyTree(pack, inner, isRaw, forced));
  return { path, file, rule, parts, isRaw, range: rangeOf(pack, file, settings.range), requires: [] };
}

/** The drafts had these three settings under `scoring`. */
function aggregationOf({ own }: DataFolder): NonNullable<GroupFile['scoring']> {
  const { score, aggregation, require_pass } = own.scoring ?? {};
  return {
    score: own.max_score ?? score,
    aggregation: own.score_aggregation ?? aggregation,
    require_pass: own.require_pass ?? require_pass,
  };
}

function isScored(folder: DataFolder): boolean {
  return Object.values(aggregationOf(folder)).some((value) => value !== undefined) || folder.folders.some(isScored);
}

/** By max_score, score_aggregation and require_pass. A folder that is not a group only sorts its cases. */
export function aggregatedTree(pack: Package, folder: DataFolder, above?: Tree): Tree {
  const { path, file, own, folders, cases } = folder;
  const {
    score: given = above ? 'unbounded' : FULL_MARKS,
    aggregation: mode = above ? 'pass-fail' : 'sum',
    require_pass: required = [],
  } = aggregationOf(folder);
  const most = given === 'unbounded' ? Infinity : given;
  const isGroup = (inner: DataFolder): boolean => isScored(inner) || (path === SECRET && inner.file !== inner.path);
  const isSplit = mode !== 'pass-fail' && folders.some(isGroup);
  if (most === Infinity && (mode === 'pass-fail' || (above && above.range[1] < Infinity)))
    pack.complain(
      file,
      `this group needs a max_score, since ${mode === 'pass-fail' ? 'it is pass-fail' : `${above?.path} has one`}`,
    );
  if (above && !isSplit && folders.some(isScored)) pack.refuse(file, 'scored groups within a pass-fail group');
  const isShared = mode === 'sum' && !isSplit && most < Infinity;
  if (isShared && own.scoring?.score !== undefined)
    pack.leaveOut('the drafts differ on "scoring.score", which is taken as the whole group’s and not each case’s', [
      file,
    ]);
  const tree: Tree = {
    path,
    file,
    rule: {
      score: isShared ? 'avg' : mode === 'sum' ? 'sum' : 'min',
      stop: mode === 'pass-fail',
      pass: most < Infinity ? most : 1,
      fail: 0,
    },
    parts: [cases],
    isRaw: most === Infinity,
    fullScore: isShared ? most / cases.length : undefined,
    range: [0, most],
    requires: [...(above?.requires ?? []), ...required.map((name) => `data/${name}`)],
  };
  if (!isSplit) return tree;
  tree.parts = partsOf(folder, (inner) => aggregatedTree(pack, inner, tree));
  if (!tree.parts.every(isTree)) pack.complain(file, 'a folder may hold cases or scored groups, but not both');
  const worth = tree.parts.filter(isTree).reduce((sum, { range }) => sum + range[1], 0);
  if (mode === 'sum' && worth > most + 1e-9 && worth < Infinity)
    pack.complain(file, `the groups of ${path} are worth more than its max_score of ${most}`);
  return tree;
}
