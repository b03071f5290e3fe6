/** The inputs that are tried, from small to full size. They follow from the problem alone, so all solutions get the same. */
import { rangesOf } from '../../cases/ranges.ts';
import { isRange, MAX_SEED, type Parameter } from '../../model/problem.ts';
import { seededSource } from '../../modules/random.ts';
import { type Draft, simplest, type Template } from '../stress/schedule.ts';

export interface PoolDraft extends Draft {
  /** Drafts of one series come from one template, and are of much the same size. */
  series: string;
  /** Whether it is the first of a larger series, and so has that series' greatest values. */
  isProbe?: boolean;
}

const SMALL_DRAFTS = 160;
const DRAFTS_A_STEP = 8;
/** The larger drafts reach as far as these powers of each range's width. */
const POWERS = [0.6, 0.8, 1];
const DRAFTS_A_POWER = 48;

function lowestOf(parameter: Parameter | undefined): number {
  if (isRange(parameter)) return parameter.$range[0];
  return Number.isSafeInteger(parameter) ? (parameter as number) : Infinity;
}

/**
 * Lets each number of a recipe go as low as that parameter does in any other, so that a large case's shape is also tried
 * small. Parameters may depend on each other, so this is only for problems whose validator can refuse the result.
 */
export function widened(templates: Template[]): Template[] {
  const all = templates.flatMap(({ recipe }) => ('generate' in recipe ? [recipe.generate] : []));
  const widen = ([name, value]: [string, Parameter]): [string, Parameter] => {
    const lowest = Math.min(...all.map((parameters) => lowestOf(parameters[name])));
    if (lowestOf(value) === Infinity || lowest === lowestOf(value)) return [name, value];
    return [name, { $range: [lowest, isRange(value) ? value.$range[1] : (value as number)] }];
  };
  return templates.map((template) => {
    const { recipe } = template;
    if (!('generate' in recipe)) return template;
    return { ...template, recipe: { generate: Object.fromEntries(Object.entries(recipe.generate).map(widen)) } };
  });
}

export function poolOf(templates: Template[]): PoolDraft[] {
  const source = seededSource(0, 'counterexamples');
  const draft = (at: number, level: string, reachOf: (width: number) => number, isFarthest: boolean): PoolDraft => {
    const values = rangesOf(templates[at].recipe).map(([lo, hi]) => {
      const [centre, reach] = [simplest([lo, hi]), reachOf(hi - lo)];
      const [from, to] = [Math.max(lo, centre - reach), Math.min(hi, centre + reach)];
      return isFarthest ? (to - centre >= centre - from ? to : from) : source.int(from, to);
    });
    return { ...templates[at], seed: source.int(0, MAX_SEED), values, isSmall: true, series: `${at} ${level}` };
  };
  const all = [...templates.keys()];
  const ranged = all.filter((at) => rangesOf(templates[at].recipe).length > 0);
  const small = Array.from({ length: ranged.length > 0 ? SMALL_DRAFTS : 0 }, (_, run) =>
    draft(ranged[run % ranged.length], 'small', () => 2 + Math.floor(run / DRAFTS_A_STEP), false),
  );
  const larger = POWERS.flatMap((power) => {
    const some = power < 1 ? ranged : all;
    // Where there are no ranges, the full size has the whole budget.
    const count = ranged.length > 0 ? DRAFTS_A_POWER : SMALL_DRAFTS + POWERS.length * DRAFTS_A_POWER;
    return Array.from({ length: some.length > 0 ? Math.max(count, some.length) : 0 }, (_, run) => {
      const isFarthest = Math.floor(run / some.length) % 2 === 0;
      const made = draft(some[run % some.length], String(power), (width) => Math.round(width ** power), isFarthest);
      return { ...made, isProbe: run < some.length };
    });
  });
  return [...small, ...larger];
}

/** The draft with each value a share of the way from the simplest one. */
export function scaled(draft: Draft, share: number): Draft {
  const centres = rangesOf(draft.recipe).map(simplest);
  return { ...draft, values: draft.values.map((value, at) => centres[at] + Math.round((value - centres[at]) * share)) };
}
