/** How problem.yaml says what is expected of one solution. */
import * as z from 'zod';
import { type JurySolution, RUN_VERDICTS, type ScoreRange } from '../model/jury.ts';
import { withoutUndefined } from '../model/lists.ts';
import type { Group } from '../model/problem.ts';
import { maxScoreOf } from '../model/scoring.ts';
import { didYouMean } from '../model/suggest.ts';
import type { Verdict } from '../model/verdict.ts';
import { byName, expecting, flag, listOf, mapping, numberWithin, oneOf, text } from './fields.ts';
import type { YamlFile } from './yaml-file.ts';

const EXPECTABLE = ['AC', 'WA', 'TLE', 'MLE', 'OLE', 'RE', 'CE'] as const;
const SOME = `one or more of ${EXPECTABLE.join(', ')}`;
const SCORE = 'a score such as 20, or a range such as [20, 40]';

const verdicts = listOf(oneOf(EXPECTABLE), SOME);
const inGroup = listOf(oneOf([...EXPECTABLE, 'SKIP']), `${SOME}, SKIP`);
const points = numberWithin(-1e18, 1e18);
const range = z.union(
  [points.transform((only): ScoreRange => [only, only]), z.tuple([points, points], expecting(SCORE))],
  expecting(SCORE),
);

const rule = mapping({
  in: listOf(text, 'a list of groups and cases').optional().describe('Groups, and cases as group/name. Default: all.'),
  permitted: verdicts.optional().describe('Each of these cases gets one of these verdicts.'),
  required: verdicts.optional().describe('At least one of these cases gets one of these verdicts.'),
  message: text.optional().describe('The checker says this of at least one of these cases.'),
  score: range.optional().describe('What these groups score together.'),
});

const settings = {
  verdict: verdicts.optional().describe('The verdict of the whole solution.'),
  score: z
    .union([range, z.literal('partial'), inGroup], expecting(`${SCORE}, or partial`))
    .optional()
    .describe('A score, a range such as [20, 40], or partial: something, but not full marks.'),
  groups: byName(inGroup, 'a mapping from groups to verdicts')
    .optional()
    .describe('For groups that are named like one of these keys.'),
  rules: z.array(rule, expecting('a list of rules')).optional().describe('What must hold case by case.'),
  language: text.optional().describe('The language to run it in, such as pypy.'),
  entry: text.optional().describe('The file that starts it, where it is a folder.'),
  timed: z
    .union([flag, z.array(text)], expecting('true, false or a list of groups and cases'))
    .optional()
    .describe('Whether its times bear on the time limit, or the groups and cases on which they do.'),
};

export const expectationSchema = z.union(
  [verdicts, z.literal('skip'), z.object(settings).catchall(inGroup)],
  expecting(`${SOME}, or a mapping such as { small: AC, full: TLE } or { score: 20 }`),
);

type Given = z.output<typeof expectationSchema>;
export type Expectation = Omit<JurySolution, 'path'>;

/** Verdicts under `score` are those of a group of that name. */
function isVerdicts(score: unknown): score is Verdict[] {
  return Array.isArray(score) && typeof score[0] !== 'number';
}

export function readExpectation(given: Exclude<Given, 'skip'>, isReference = false): Expectation {
  if (Array.isArray(given)) return { expected: given };
  const { verdict, score, groups: listed, rules, language, entry, timed, ...named } = given;
  const groups: Record<string, Verdict[]> = { ...named, ...(isVerdicts(score) && { score }), ...listed };
  const scored = isVerdicts(score) ? undefined : score;
  const inGroups = Object.values(groups);
  const isOpen = !isReference && (inGroups.length > 0 || scored !== undefined || rules !== undefined);
  const any: Verdict[] = inGroups.flat().includes('CE') ? [...EXPECTABLE] : RUN_VERDICTS;
  return withoutUndefined({
    expected: verdict ?? (isOpen ? any : ['AC']),
    groups: inGroups.length > 0 ? groups : undefined,
    score: scored === 'partial' ? undefined : scored,
    partial: scored === 'partial' || undefined,
    rules,
    language,
    entry,
    timed,
  });
}

/** The shortest entry of `solutions` that says this, for a translation to write. */
export function writeExpectation({ expected, groups = {}, score, partial, ...rest }: Expectation): unknown {
  const others = withoutUndefined({
    score: partial ? 'partial' : score && score[0] === score[1] ? score[0] : score,
    ...rest,
  });
  const names = Object.keys(groups);
  if (names.length === 0 && Object.keys(others).length === 0) return expected;
  const isImplied = String(expected) === String(RUN_VERDICTS) && (names.length > 0 || others.score !== undefined);
  return {
    ...(!isImplied && { verdict: expected }),
    ...(names.some((name) => name in settings) ? { groups } : groups),
    ...others,
  };
}

/** What cannot be checked until the groups are known. */
export function checkExpectations(file: YamlFile, solutions: Record<string, Given>, groups: Group[]): void {
  const names = groups.map(({ name }) => name);
  // A suite's cases are not known until it is run.
  const isCase = (id: string): boolean =>
    groups.some(
      (group) =>
        id.startsWith(`${group.name}/`) &&
        group.cases.some(({ name, suite }) => suite || id === `${group.name}/${name}`),
    );
  for (const [name, given] of Object.entries(solutions)) {
    if (given === 'skip') continue;
    const complain = (cause: string, ...path: (string | number)[]): undefined =>
      file.complain(['solutions', name, ...path], cause);
    const checkRange = (score: ScoreRange | undefined, ...path: (string | number)[]): void => {
      if (score && score[0] > score[1]) complain(`the lower score comes first: [${score[1]}, ${score[0]}]`, ...path);
    };
    const { groups: expected = {}, score, rules = [], timed } = readExpectation(given);
    for (const [group, allowed] of Object.entries(expected)) {
      const place = Array.isArray(given) || !given.groups?.[group] ? [group] : ['groups', group];
      const advice = didYouMean(group, [...names, ...Object.keys(settings).filter((key) => key !== group)]);
      if (!names.includes(group)) complain(`cases.yaml has no such group${advice}`, ...place);
      else if (allowed.length === 0) complain(`expected ${SOME}, got none`, ...place);
    }
    checkRange(score, 'score');
    if (score && score[0] > maxScoreOf(groups)) complain(`the problem is worth only ${maxScoreOf(groups)}`, 'score');
    const checkIds = (ids: string[], ...path: (string | number)[]): void => {
      for (const id of ids.filter((part) => !names.includes(part) && !isCase(part)))
        complain(`there is no group or case "${id}"${didYouMean(id, names)}`, ...path);
    };
    if (Array.isArray(timed)) checkIds(timed, 'timed');
    for (const [at, own] of rules.entries()) {
      checkRange(own.score, 'rules', at, 'score');
      checkIds(own.in ?? [], 'rules', at, 'in');
      for (const id of own.in?.filter((part) => own.score && !names.includes(part) && isCase(part)) ?? [])
        complain(`only a group has a score, and "${id}" is a case`, 'rules', at, 'in');
    }
  }
}
