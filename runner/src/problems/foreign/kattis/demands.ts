/** Turns what a package asks of a submission into what problem.yaml can say. */
import { type CaseRule, RUN_VERDICTS, type ScoreRange } from '../../../model/jury.ts';
import { naturalOrder } from '../../../model/units.ts';
import type { Verdict } from '../../../model/verdict.ts';
import type { Expectation } from '../../expectations.ts';
import { globMatcher } from './globs.ts';
import { verdictsNamed } from './markers.ts';
import type { Package } from './package.ts';
import { type Demand, SUBMISSIONS_FILE } from './submissions-file.ts';

/** By group, each case's name and its path from data/, without an extension. */
export type CasePlaces = Map<string, { name: string; path: string }[]>;

/** The cases that match, with a group standing for all of its own. */
function select(places: CasePlaces, matches: (path: string) => boolean): string[] {
  return [...places].flatMap(([group, cases]) => {
    const own = cases.filter(({ path }) => matches(path));
    return own.length > 0 && own.length === cases.length ? [group] : own.map(({ name }) => `${group}/${name}`);
  });
}

/** Judges differ on whether too much output is WA or RTE, so it passes only for both. */
function verdictsOf(words: string[] | undefined): Verdict[] | undefined {
  if (!words?.length) return undefined;
  const named = [...words.flatMap(verdictsNamed), ...(words.includes('WA') && words.includes('RTE') ? ['OLE'] : [])];
  const verdicts = RUN_VERDICTS.filter((verdict) => named.includes(verdict));
  return verdicts.length < RUN_VERDICTS.length ? verdicts : undefined;
}

function ruleOf(pack: Package, demand: Demand, places: CasePlaces): CaseRule[] {
  const { cases, message, score, use_for_time_limit: use } = demand;
  const selected = cases === undefined ? undefined : select(places, globMatcher(cases));
  const warn = (cause: string): [] => {
    const note = `${SUBMISSIONS_FILE}: ${cause}`;
    if (!pack.notes.includes(note)) pack.notes.push(note);
    return [];
  };
  if (selected?.length === 0) return warn(`"${cases}" matches no test case`);
  const isOfGroups = selected?.every((id) => places.has(id)) ?? true;
  if (score !== undefined && !isOfGroups) warn(`the score of "${cases}" is skipped, since that is no scored group`);
  const range = typeof score === 'number' ? [score, score] : score?.toSorted((a, b) => a - b);
  const rule: CaseRule = {
    in: selected,
    permitted: verdictsOf(demand.permitted),
    required: verdictsOf(demand.required),
    message,
    score: isOfGroups ? (range as ScoreRange | undefined) : undefined,
  };
  const inTime = RUN_VERDICTS.filter((verdict) => verdict !== 'TLE');
  if (use === 'lower' && (rule.permitted?.includes('TLE') ?? true)) return [rule, { in: selected, permitted: inTime }];
  return use === 'upper' && String(rule.required) !== 'TLE' ? [rule, { in: selected, required: ['TLE'] }] : [rule];
}

/** A submission bounds the time limit on the cases where it may not be too slow, unless each such demand opts out. */
function timedBy(demands: Demand[], places: CasePlaces): Expectation['timed'] {
  const isLower = ({ permitted, use_for_time_limit: use }: Demand): boolean =>
    use === 'lower' || (use !== 'upper' && permitted !== undefined && !permitted.includes('TLE'));
  const isUpper = ({ required, use_for_time_limit: use }: Demand): boolean =>
    use === 'upper' || String(required) === 'TLE';
  const used = demands.filter(({ use_for_time_limit: use }) => use !== false);
  const globs = used.filter(isLower).map(({ cases }) => cases);
  if (!globs.every((glob) => glob !== undefined)) return true;
  const matchers = globs.map((glob) => globMatcher(glob));
  const selected = select(places, (path) => matchers.some((matches) => matches(path)));
  if (selected.length > 0) return selected;
  return used.length < demands.length && !used.some(isUpper) ? false : undefined;
}

/** `allowed` are the verdicts that it may get before these demands. */
export function expectationOf(pack: Package, allowed: Verdict[], demands: Demand[], places: CasePlaces): Expectation {
  const all = demands.flatMap((demand) => ruleOf(pack, demand, places));
  const isPossible = (verdict: Verdict): boolean =>
    verdict === 'CE' ||
    all.every(
      (rule) =>
        (rule.in || (rule.permitted?.includes(verdict) ?? true)) &&
        (verdict !== 'AC' || (rule.required?.includes('AC') ?? true)),
    );
  // Where the demands contradict each other, verify will say which of them is broken.
  const expected = allowed.some(isPossible) ? allowed.filter(isPossible) : RUN_VERDICTS;
  const isRight = String(expected) === 'AC';
  const scored = all.find((rule) => !rule.in && rule.score);
  const rules = all
    .map((rule): CaseRule => {
      const isImplied = (list?: Verdict[]): boolean => expected.every((verdict) => list?.includes(verdict));
      return {
        ...rule,
        permitted: isRight && isImplied(rule.permitted) ? undefined : rule.permitted,
        required: (isRight || !rule.in) && isImplied(rule.required) ? undefined : rule.required,
        score: rule === scored ? undefined : rule.score,
      };
    })
    .filter(({ permitted, required, message, score }) => permitted ?? required ?? message ?? score);
  const timed = timedBy(demands, places);
  return {
    expected,
    score: scored?.score,
    rules: rules.length > 0 ? rules : undefined,
    timed: timed === true && isRight ? undefined : timed,
  };
}

/** The grades are of the folders in data/secret, in the order of their numbers. */
export function withGrades(
  pack: Package,
  path: string,
  expectation: Expectation,
  grades: Verdict[][],
  places: CasePlaces,
): Expectation {
  const paths = [...places.values()].flat().map((item) => item.path);
  const folders = [...new Set(paths.flatMap((one) => /^secret\/[^/]+\//.exec(one) ?? []))].sort(naturalOrder);
  if (folders.length !== grades.length) {
    pack.notes.push(
      `${path}: its @EXPECTED_GRADES@ is skipped: it is for ${grades.length} groups, not ${folders.length}`,
    );
    return expectation;
  }
  const groups: Record<string, Verdict[]> = {};
  const rules = [...(expectation.rules ?? [])];
  for (const [at, grade] of grades.entries()) {
    const selected = select(places, (one) => one.startsWith(folders[at]));
    if (selected.length === 1 && places.has(selected[0])) groups[selected[0]] = grade;
    else rules.push({ in: selected, [grade.includes('AC') ? 'permitted' : 'required']: grade });
  }
  // The grades say more exactly how much it earns.
  return { ...expectation, groups, rules: rules.length > 0 ? rules : undefined, partial: undefined };
}
