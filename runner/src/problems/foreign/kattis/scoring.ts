/** Flattens the tree of test data into groups that give the same score. Steps are used only where plain groups cannot. */

import { runsOf } from '../../../model/lists.ts';
import type { FullScore } from '../../../model/problem.ts';
import { HIGHEST_SCORE } from '../../../model/scoring.ts';
import { groupsIn, isStrict, type Step } from '../../../model/steps.ts';
import { FULL_MARKS } from '../translation.ts';
import { mostOf } from './bounds.ts';
import { type DataFolder, SAMPLE, type TestCase } from './data.ts';
import type { Package } from './package.ts';
import { isTree, type Tree, treesIn } from './tree.ts';

export interface FlatGroup {
  name: string;
  /** The folder that its cases are named from. */
  path: string;
  cases: TestCase[];
  points?: number;
  scoring?: 'each' | 'all' | Step;
  needs?: string[];
  fullScore?: FullScore;
}

function nameOf(path: string): string {
  if (path === SAMPLE) return 'samples';
  const name = path.replace(/^data\/(secret\/)?/, '').replaceAll('/', '-');
  // These names get a prefix, because objects reorder numeric keys and "samples" has a meaning of its own.
  return /^(\d+|samples)$/.test(name) ? `group-${name}` : name;
}

/** A group's cases share their settings, so a folder has a group for each run of cases that do. */
function alikeRuns(cases: TestCase[]): TestCase[][] {
  return runsOf(cases, (a, b) => JSON.stringify(a.settings) === JSON.stringify(b.settings));
}

function numbered(name: string, at: number): string {
  return at === 0 ? name : `${name}-${at + 1}`;
}

/** Each group needs the one before, and the last has the points. */
export function passFailGroups(folders: DataFolder[], points = FULL_MARKS): FlatGroup[] {
  const runs = folders.flatMap(({ path, cases }) =>
    alikeRuns(cases).map((run, at) => ({ name: numbered(nameOf(path), at), path, cases: run })),
  );
  return runs.map((run, at) => ({
    ...run,
    points: at === runs.length - 1 ? points : 0,
    scoring: 'all',
    needs: at > 0 ? [runs[at - 1].name] : undefined,
  }));
}

/** Whether it is accepted exactly when all its cases are. */
export function needsEveryCase(tree: Tree): boolean {
  return treesIn(tree).every(({ rule }) => isStrict(rule));
}

/** Whether its score is that of its folders added up, with `needs` for where it stops. */
function isAdditive(tree: Tree): boolean {
  const { rule, parts, range } = tree;
  if (!parts.every(isTree) || rule.grader || rule.subtractFrom !== undefined) return false;
  if (parts.length > 1 && rule.score !== 'sum') return false;
  if (rule.stop && !parts.slice(0, -1).every((part) => needsEveryCase(part) || part.rule.verdict === 'always'))
    return false;
  // Where programs give the scores, the folders' ranges are often inherited, and then add up to too much.
  const hasPrograms = treesIn(tree).some((inner) => inner.isRaw || inner.rule.grader);
  return !hasPrograms || parts.reduce((sum, part) => sum + mostOf(part), 0) <= range[1] + 1e-9;
}

function plainScoring({
  path,
  rule,
  parts,
  isRaw,
  fullScore,
}: Tree): Pick<FlatGroup, 'points' | 'scoring'> | undefined {
  const [cases] = parts;
  const { score, stop, any, pass } = rule;
  if (parts.length > 1 || isTree(cases) || alikeRuns(cases).length > 1) return undefined;
  if (isRaw || rule.grader || rule.fail !== 0 || pass < 0 || rule.subtractFrom !== undefined) return undefined;
  if (pass === 0) return { points: 0, scoring: stop && path !== SAMPLE ? 'all' : 'each' };
  if ((score === 'min' && (stop || !any)) || (cases.length === 1 && !fullScore))
    return { points: pass, scoring: 'all' };
  if (stop || score === 'min' || score === 'max') return undefined;
  return { points: score === 'sum' ? pass * cases.length : pass, scoring: 'each' };
}

/** Collects a scoring package's groups, in judging order. */
export class Flattener {
  readonly groups: FlatGroup[] = [];
  private readonly pack: Package;
  private readonly groupOfCase = new Map<TestCase, string>();

  constructor(pack: Package) {
    this.pack = pack;
  }

  private namesUnder(path: string): string[] {
    const names = this.groups.filter((group) => `${group.path}/`.startsWith(`${path}/`)).map(({ name }) => name);
    // A name that is no earlier folder's is left for the check of `needs` to report.
    return names.length > 0 || path === SAMPLE ? names : [nameOf(path)];
  }

  /** Adds its cases as groups that earn nothing. A folder that holds only another lends it its name. */
  addCases(tree: Tree, gates: string[] = [], name: string = nameOf(tree.path)): FlatGroup[] {
    const { path, parts, rule, isRaw, requires } = tree;
    const needs = [...new Set([...gates, ...requires].flatMap((folder) => this.namesUnder(folder)))];
    // A validator may write any score for a case that is worth nothing.
    const fullScore = isRaw ? 'unbounded' : rule.pass > 0 ? (tree.fullScore ?? rule.pass) : HIGHEST_SCORE;
    let count = 0;
    return parts.flatMap((part) =>
      isTree(part)
        ? this.addCases(part, gates, parts.length === 1 && path !== 'data' ? name : undefined)
        : alikeRuns(part).map((cases): FlatGroup => {
            const group: FlatGroup = { name: numbered(name, count++), path, cases, points: 0, fullScore };
            if (this.groups.some((other) => other.name === group.name))
              this.pack.complain(path, `two groups would be called "${group.name}"`);
            if (needs.length > 0) group.needs = needs;
            for (const item of cases) this.groupOfCase.set(item, group.name);
            this.groups.push(group);
            return group;
          }),
    );
  }

  /** Adds the groups that give a folder's score. `gates` are folders that must be passed whole first. */
  add(tree: Tree, gates: string[] = []): void {
    if (isAdditive(tree)) {
      let before = gates;
      for (const part of tree.parts.filter(isTree)) {
        this.add(part, before);
        if (tree.rule.stop && needsEveryCase(part)) before = [part.path];
      }
      return;
    }
    const plain = plainScoring(tree);
    const { subtractFrom } = tree.rule;
    const most = plain?.points ?? (subtractFrom === undefined ? mostOf(tree) : subtractFrom - tree.range[0]);
    // A group called "samples" is worth nothing.
    const added = this.addCases(tree, gates, tree.path === SAMPLE && most > 0 ? 'sample' : undefined);
    const last = added[added.length - 1];
    Object.assign(last, plain ?? { points: Math.min(most, HIGHEST_SCORE), scoring: this.stepOf(tree) });
  }

  private namesOf(cases: TestCase[]): string[] {
    return [...new Set(cases.flatMap((item) => this.groupOfCase.get(item) ?? []))];
  }

  private stepOf({ rule, parts, isRaw }: Tree): Step {
    const { score, verdict, any, grader, stop, pass, fail, subtractFrom } = rule;
    const hasCases = !parts.every(isTree);
    return {
      subtractFrom,
      grader,
      score: score === 'sum' ? undefined : score,
      verdict: verdict === 'first' || (verdict === 'worst' && stop) ? undefined : verdict,
      any: any || undefined,
      stop: stop || undefined,
      pass: hasCases && !isRaw && pass !== 1 ? pass : undefined,
      fail: hasCases && fail !== 0 ? fail : undefined,
      of: parts.flatMap((part): Step['of'] => (isTree(part) ? [this.stepOf(part)] : this.namesOf(part))),
    };
  }

  /** The folder's steps, with only what bears on its verdict. */
  private verdictStepOf(tree: Tree): Step {
    const { grader, verdict, any, stop, of } = this.stepOf(tree);
    if (grader) return { ...this.stepOf(tree), subtractFrom: undefined };
    if (verdict === 'always') return { verdict, of: of.flatMap(groupsIn) };
    const parts = tree.parts.flatMap((part): Step['of'] =>
      isTree(part) ? [this.verdictStepOf(part)] : this.namesOf(part),
    );
    if (parts.length === 1 && typeof parts[0] !== 'string') return parts[0];
    if (verdict || any) return { verdict, any, stop, of: parts };
    return { of: parts.flatMap((part) => (isFirstFailure(part) ? groupsIn(part) : [part])) };
  }

  /** Undefined where the package's verdict is that of the first failing case anyway. */
  verdictOf(root: Tree): Step | undefined {
    const step = this.verdictStepOf(root);
    return isFirstFailure(step) && step.of.length === this.groups.length ? undefined : step;
  }
}

function isFirstFailure(part: string | Step): boolean {
  return typeof part === 'string' || (isStrict(part) && !part.verdict && part.of.every(isFirstFailure));
}
