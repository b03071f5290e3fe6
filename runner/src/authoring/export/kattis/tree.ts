/** Arranges groups as folders of data/, so that the format's default grader scores them as Umpire does. */
import { isDeepStrictEqual } from 'node:util';
import { runsOf } from '../../../model/lists.ts';
import type { PreparedCase } from '../../../model/prepared.ts';
import type { Group } from '../../../model/problem.ts';
import { maxScoreOf, totalWeight } from '../../../model/scoring.ts';
import { isOpen } from '../secrets.ts';
import type { PackageDraft } from './draft.ts';
import type { InputFlags } from './input-validators.ts';
import type { OutputValidator, Stake } from './output-validator.ts';

export type ReadyGroup = Group<PreparedCase>;

/** How a folder's result follows from those of what it holds. */
export interface Grading {
  mode: 'min' | 'sum' | 'avg';
  /** Whether it stops at the first failure, and fails. Otherwise it is accepted if anything in it is. */
  breaks: boolean;
}

/** Cases that share their settings. */
export interface Leaf extends Grading {
  name: string;
  cases: PreparedCase[];
  worth: number;
  outputFlags: string[];
  inputFlags: string[];
}

export type Folder = Leaf | (Grading & { name: string; folders: Folder[] });

export interface Tree {
  isScoring: boolean;
  /** Whether a case may earn a part of its worth. */
  givesScores: boolean;
  sample?: Folder;
  secret: Folder;
  /** The groups that are under secret/. */
  scored: ReadyGroup[];
}

export interface Validators {
  output: OutputValidator;
  inputFlagsOf: InputFlags;
  /** Whether a needed group's cases are valid in the group that needs them. */
  fitsIn(needed: ReadyGroup, group: ReadyGroup): boolean;
}

const ALL: Grading = { mode: 'min', breaks: true };
const SUM: Grading = { mode: 'sum', breaks: false };

/** The groups that it needs, and those that they need, in order. */
export function neededBy(group: ReadyGroup, groups: ReadyGroup[]): ReadyGroup[] {
  const names = new Set(group.needs);
  for (const { name, needs } of groups.toReversed()) if (names.has(name)) for (const need of needs) names.add(need);
  return groups.filter(({ name }) => names.has(name));
}

/** The default grader rounds each folder's score to six places. These are so rounded already, and keep their sum. */
function rounded(shares: number[]): number[] {
  let [sum, given] = [0, 0];
  return shares.map((share) => {
    sum += share;
    const part = Math.round(sum * 1e6) - given;
    given += part;
    return part / 1e6;
  });
}

export function isNear(a: number, b: number): boolean {
  return Math.abs(a - b) < 1e-4;
}

function isAlike(a: Leaf, b: Leaf): boolean {
  return isDeepStrictEqual([a.worth, a.outputFlags, a.inputFlags], [b.worth, b.outputFlags, b.inputFlags]);
}

/** Joins neighbours that have the same settings. */
function merged(leaves: Leaf[]): Leaf[] {
  return runsOf(leaves, isAlike).map((run) => ({ ...run[0], cases: run.flatMap(({ cases }) => cases) }));
}

function folderOf(name: string, grading: Grading, folders: Folder[]): Folder {
  return folders.length === 1 ? { ...folders[0], name } : { name, ...grading, folders };
}

class Arranger {
  private readonly draft: PackageDraft;
  private readonly validators: Validators;

  constructor(draft: PackageDraft, validators: Validators) {
    this.draft = draft;
    this.validators = validators;
  }

  /** `validAs` is the group whose bounds the inputs are held to. */
  leaves(group: ReadyGroup, grading: Grading, stakeOf: (item: PreparedCase) => Stake, validAs = group): Leaf[] {
    const { output, inputFlagsOf } = this.validators;
    return merged(
      group.cases.map((item) => ({
        ...grading,
        name: group.name,
        cases: [item],
        worth: stakeOf(item).worth,
        outputFlags: output.flagsOf(item, stakeOf(item)),
        inputFlags: inputFlagsOf(validAs),
      })),
    );
  }

  private own(group: ReadyGroup): Leaf[] {
    const { points, scoring, cases } = group;
    if (scoring === 'all') return this.leaves(group, ALL, () => ({ worth: points }));
    const whole = totalWeight(cases);
    const shares = this.leaves(group, SUM, ({ weight = 1 }) => ({ worth: (points * weight) / whole }));
    // An average keeps the points as they were typed, but a program's own scores must be taken as they come.
    const isAverage = shares.length === 1 && isNear(this.validators.output.fullScoreOf?.(cases[0]) ?? points, points);
    if (isAverage) return this.leaves(group, { mode: 'avg', breaks: false }, () => ({ worth: points }));
    const totals = rounded(shares.map((leaf) => leaf.worth * leaf.cases.length));
    return shares.flatMap((leaf, at) =>
      this.leaves({ ...group, cases: leaf.cases }, SUM, () => ({ worth: totals[at] / leaf.cases.length })),
    );
  }

  private refuseUnscaled(group: ReadyGroup, leaves: Leaf[]): void {
    const { fullScoreOf } = this.validators.output;
    if (!fullScoreOf) return;
    if (leaves.some(({ cases, worth }) => cases.some((item) => !isNear(fullScoreOf(item), worth))))
      this.draft.refusals.push(`a score.txt that is not out of what its case is worth (fullScore), in ${group.name}`);
    if (group.needs.length > 0)
      this.draft.refusals.push(`needs, beside a program that writes score.txt, in ${group.name}`);
  }

  /** The format has no `needs`, so a group starts with the cases of those that it needs. */
  scored(group: ReadyGroup): Folder {
    const { output, fitsIn } = this.validators;
    const needed = neededBy(group, this.draft.prepared.groups);
    const own = this.own(group);
    this.refuseUnscaled(group, own);
    if (group.scoring === 'all' && !output.givesScores) {
      const stake = (): Stake => ({ worth: group.points });
      const repeated = needed.flatMap((other) => this.leaves(other, ALL, stake, fitsIn(other, group) ? group : other));
      return folderOf(group.name, ALL, merged([...repeated, ...own]));
    }
    const gates = merged(needed.flatMap((other) => this.leaves(other, ALL, () => ({ worth: 0, isNeed: true }))));
    const body = folderOf(group.name, group.scoring === 'all' ? ALL : SUM, own);
    return folderOf(group.name, { mode: 'sum', breaks: true }, [...gates, body]);
  }
}

/** Whether a solution gets 100 for passing every case, and otherwise nothing. */
function isPassFail(groups: ReadyGroup[]): boolean {
  const last = groups[groups.length - 1];
  const isWhole = last.scoring === 'all' && last.points === 100 && maxScoreOf(groups) === 100;
  return isWhole && neededBy(last, groups).length === groups.length - 1;
}

export function treeOf(draft: PackageDraft, validators: Validators): Tree {
  const { groups } = draft.prepared;
  const arranger = new Arranger(draft, validators);
  const { givesScores = false } = validators.output;
  const isScoring = givesScores || !isPassFail(groups);
  const firstHidden = groups.findIndex((group) => !isOpen(group));
  const shown = groups.slice(0, firstHidden < 0 ? undefined : firstHidden);
  const counted = groups.filter((group) => group.points > 0 || !shown.includes(group));
  const kept = counted.length > 0 ? counted : groups;
  const points = rounded(kept.map((group) => group.points));
  const scored = kept.map((group, at) => ({ ...group, points: points[at] }));
  for (const { name } of groups.filter((group) => group.public && !shown.includes(group)))
    draft.notes.push(`the public group "${name}" is secret in the package, whose samples come before all else`);

  const unscored = (some: ReadyGroup[], grading: Grading): Leaf[] =>
    merged(some.flatMap((group) => arranger.leaves(group, grading, () => ({ worth: 0 }))));
  const grading = isScoring ? SUM : ALL;
  return {
    isScoring,
    givesScores,
    scored,
    sample: shown.length > 0 ? folderOf('sample', grading, unscored(shown, grading)) : undefined,
    secret: isScoring
      ? { name: 'secret', ...SUM, folders: scored.map((group) => arranger.scored(group)) }
      : folderOf('secret', ALL, unscored(scored, ALL)),
  };
}
