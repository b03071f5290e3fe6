/** Flattens the tree of test data into groups that give the same score. */
import { type DataFolder, SAMPLE, SECRET, type TestCase } from './data.ts';
import type { Package } from './package.ts';

export interface FlatGroup {
  name: string;
  /** The folder that its cases are named from. */
  path: string;
  cases: TestCase[];
  points?: number;
  scoring?: 'each' | 'all';
  needs?: string[];
}

const FULL_MARKS = 100;
const GRADER_MODES = ['sum', 'avg', 'min', 'max'];
const GRADER_FLAGS = [
  ...GRADER_MODES,
  'worst_error',
  'first_error',
  'always_accept',
  'ignore_sample',
  'accept_if_any_accepted',
];

function nameOf(path: string): string {
  if (path === SAMPLE) return 'samples';
  const name = path.replace(/^data\/(secret\/)?/, '').replaceAll('/', '-');
  // These names get a prefix, because objects reorder numeric keys and "samples" has a meaning of its own.
  return /^(\d+|samples)$/.test(name) ? `group-${name}` : name;
}

function groupOf({ path, cases }: DataFolder, settings: Partial<FlatGroup> = {}): FlatGroup {
  return { name: nameOf(path), path, cases, ...settings };
}

export function isAlike(a: TestCase, b: TestCase): boolean {
  return JSON.stringify(a.settings) === JSON.stringify(b.settings);
}

/**
 * Each run of cases with the same settings becomes a group that needs the one before. The last group has the points.
 */
export function passFailGroups(folders: DataFolder[], points = FULL_MARKS): FlatGroup[] {
  const groups: FlatGroup[] = [];
  for (const folder of folders) {
    let count = 0;
    for (const [at, item] of folder.cases.entries()) {
      if (at === 0 || !isAlike(item, folder.cases[at - 1])) {
        const name = nameOf(folder.path) + (++count > 1 ? `-${count}` : '');
        const needs = groups.length > 0 ? [groups[groups.length - 1].name] : undefined;
        groups.push(groupOf(folder, { name, cases: [], points: 0, scoring: 'all', needs }));
      }
      groups[groups.length - 1].cases.push(item);
    }
  }
  groups[groups.length - 1].points = points;
  return groups;
}

function graderOf(pack: Package, { file, inherited }: DataFolder): { mode: string; flags: string[]; breaks: boolean } {
  const flags = inherited.grader_flags ?? [];
  for (const flag of flags) if (!GRADER_FLAGS.includes(flag)) pack.refuse(file, `the grader flag "${flag}"`);
  return {
    flags,
    mode: flags.findLast((flag) => GRADER_MODES.includes(flag)) ?? 'sum',
    breaks: inherited.on_reject !== 'continue',
  };
}

function hasLooseCases({ cases, folders }: DataFolder): boolean {
  return cases.length > folders.reduce((sum, inner) => sum + inner.cases.length, 0);
}

function gradedGroups(pack: Package, folder: DataFolder): FlatGroup[] {
  const { file, inherited, folders, cases } = folder;
  const { mode, breaks } = graderOf(pack, folder);
  if (folders.length > 0 && hasLooseCases(folder)) pack.refuse(file, 'scoring a folder that has both cases and groups');
  if (folders.length > 1 && mode !== 'sum') pack.refuse(file, `taking the ${mode} of groups (grader_flags)`);
  if (folders.length > 1 && breaks) pack.refuse(file, 'on_reject: break between scored groups');
  if (folders.length > 0) return folders.flatMap((inner) => gradedGroups(pack, inner));
  const { accept_score: score = 1, reject_score: rejected = 0 } = inherited;
  if (rejected !== 0) pack.refuse(file, 'a reject_score other than 0');
  if (mode === 'min' || cases.length === 1 || score === 0) return [groupOf(folder, { points: score, scoring: 'all' })];
  if (mode === 'max') pack.refuse(file, 'taking the max of cases (grader_flags)');
  else if (breaks) pack.refuse(file, `on_reject: break with the ${mode} of cases`);
  return [groupOf(folder, { points: mode === 'sum' ? score * cases.length : score, scoring: 'each' })];
}

/** The groups that score as the legacy dialect's default grader does. */
export function legacyGroups(pack: Package, root: DataFolder, secret: DataFolder, sample?: DataFolder): FlatGroup[] {
  const groups = gradedGroups(pack, secret);
  if (!sample) return groups;
  const { mode, flags, breaks } = graderOf(pack, root);
  if (!flags.includes('ignore_sample') && (mode !== 'sum' || sample.inherited.accept_score !== 0))
    pack.refuse(root.file, 'samples that count towards the score (add "grader_flags: ignore_sample")');
  const sampleFlags = graderOf(pack, sample).flags;
  const gates = breaks && !sampleFlags.includes('always_accept');
  if (gates && sampleFlags.includes('accept_if_any_accepted') && sample.cases.length > 1)
    pack.refuse(root.file, 'on_reject: break after samples with accept_if_any_accepted');
  return [groupOf(sample), ...groups.map((group) => (gates ? { ...group, needs: ['samples'] } : group))];
}

function isScored({ own, folders }: DataFolder): boolean {
  return (own.max_score ?? own.score_aggregation ?? own.require_pass) !== undefined || folders.some(isScored);
}

/** The groups that score as max_score, score_aggregation and require_pass say. */
export function aggregatedGroups(pack: Package, secret: DataFolder, sample?: DataFolder): FlatGroup[] {
  const { max_score: total = FULL_MARKS, score_aggregation: mode = 'sum' } = secret.own;
  const isSplit = mode !== 'pass-fail' && secret.folders.some((inner) => inner.file !== inner.path || isScored(inner));
  if (total === 'unbounded') pack.refuse(secret.file, 'unbounded scores (max_score)');
  if (isSplit && mode === 'min') pack.refuse(secret.file, 'taking the min of groups (score_aggregation)');
  if (isSplit && hasLooseCases(secret)) pack.refuse(secret.file, 'scoring a folder that has both cases and groups');
  const groups = (isSplit ? secret.folders : [secret]).map((folder) => {
    const { max_score: points = 'unbounded', score_aggregation: own = 'pass-fail' } = isSplit
      ? folder.own
      : { max_score: total, score_aggregation: mode };
    if (points === 'unbounded') pack.refuse(folder.file, 'unbounded scores (max_score)');
    if (isSplit && folder.folders.some(isScored)) pack.refuse(folder.file, 'scored groups within a group');
    const required = new Set([secret, folder].flatMap((one) => one.own.require_pass ?? []));
    const needs = [...required].filter((name) => sample || name !== 'sample').map((name) => nameOf(`data/${name}`));
    return groupOf(folder, {
      points: Number(points),
      scoring: own === 'sum' ? 'each' : 'all',
      needs: needs.length > 0 ? needs : undefined,
    });
  });
  if (groups.reduce((sum, { points = 0 }) => sum + points, 0) > Number(total) + 1e-9)
    pack.complain(secret.file, `the groups of ${SECRET} are worth more than its max_score of ${total}`);
  return [...(sample ? [groupOf(sample)] : []), ...groups];
}

export function hasGraderSettings({ own, folders }: DataFolder): boolean {
  return (
    (own.grader_flags ?? own.accept_score ?? own.on_reject ?? own.reject_score) !== undefined ||
    folders.some(hasGraderSettings)
  );
}
