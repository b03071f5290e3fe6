/** Which case each run of a stress test tries. It follows from the seed and the run's number alone. */
import { rangesOf } from '../../cases/ranges.ts';
import type { CaseSpec, Group, Recipe } from '../../model/problem.ts';
import { MAX_SEED } from '../../model/problem.ts';
import { seededSource } from '../../modules/random.ts';

/** A generated case of the problem, without its seed. */
export interface Template {
  recipe: Recipe;
  group: Group;
  spec: CaseSpec;
}

export interface Draft extends Template {
  seed: number;
  /** One for each of the recipe's ranges. */
  values: number[];
  isSmall: boolean;
}

/** Small cases come first, because a failure among them needs little shrinking. */
const WARM_UP = 40;
const FIRST_PASS_STRIDE = 3;
const LATER_STRIDE = 8;
const SMALL_SPAN = 12;

/** The value of a range that makes for the simplest input. */
export function simplest([lo, hi]: [number, number]): number {
  return Math.max(lo, Math.min(0, hi));
}

/** A fresh input is validated and scored by its group, so the group takes on what the case says for itself. */
function groupFor(group: Group, { validators = group.validators, fullScore }: CaseSpec): Group {
  return { ...group, validators, ...(fullScore && { checking: { ...group.checking, fullScore } }) };
}

export function templatesOf(groups: Group[]): Template[] {
  const distinct = new Map<string, Template>();
  for (const group of groups) {
    for (const spec of group.cases) {
      const { input, given, expected, asked, checker } = spec;
      if (!('seed' in input)) continue;
      const { seed: _, ...recipe } = input;
      distinct.set(JSON.stringify([recipe, group.limits, group.sanitize, given, expected, asked, checker]), {
        recipe,
        group: groupFor(group, spec),
        spec,
      });
    }
  }
  return [...distinct.values()];
}

export class Schedule {
  /** After this many runs, every template has been tried at its full size. */
  readonly fullPassRuns: number;
  private readonly all: Template[];
  private readonly small: Template[];
  private readonly seed: number;

  constructor(groups: Group[], seed: number) {
    const templates = templatesOf(groups);
    const ranged = templates.filter(({ recipe }) => rangesOf(recipe).length > 0);
    const lowest = ({ recipe }: Template): number =>
      Math.max(...rangesOf(recipe).map((range) => Math.abs(simplest(range))));
    const least = Math.min(...ranged.map(lowest));
    this.small = ranged.filter((template) => lowest(template) <= least + SMALL_SPAN);
    // Those with ranges first: a failure on one of them can shrink further.
    this.all = [...new Set([...ranged, ...templates])];
    this.fullPassRuns = this.small.length > 0 ? WARM_UP + FIRST_PASS_STRIDE * this.all.length : this.all.length;
    this.seed = seed;
  }

  get isEmpty(): boolean {
    return this.all.length === 0;
  }

  /** Which turn of the full-size cases this run is, if it is one. */
  private fullTurn(run: number): number | undefined {
    if (this.small.length === 0) return run;
    const isFirstPass = run < this.fullPassRuns;
    const turn = isFirstPass
      ? (run - WARM_UP) / FIRST_PASS_STRIDE
      : this.all.length + (run - this.fullPassRuns) / LATER_STRIDE;
    return turn >= 0 && Number.isInteger(turn) ? turn : undefined;
  }

  draft(run: number): Draft {
    const source = seededSource(this.seed, `stress ${run}`);
    const seed = source.int(0, MAX_SEED);
    const turn = this.fullTurn(run);
    if (turn !== undefined) {
      const template = this.all[turn % this.all.length];
      const values = rangesOf(template.recipe).map(([lo, hi]) => (turn < this.all.length ? hi : source.int(lo, hi)));
      return { ...template, seed, values, isSmall: false };
    }
    const template = this.small[source.int(0, this.small.length - 1)];
    const span = Math.min(1 + (run >> 3), source.int(1, SMALL_SPAN));
    const values = rangesOf(template.recipe).map(([lo, hi]) => {
      const centre = simplest([lo, hi]);
      return source.int(Math.max(lo, centre - span), Math.min(hi, centre + span));
    });
    return { ...template, seed, values, isSmall: true };
  }
}
