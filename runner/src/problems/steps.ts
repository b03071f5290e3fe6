/** The steps of a group's `scoring` and of a problem's `ruledVerdict`, as problem.yaml gives them. */
import * as z from 'zod';
import type { Group, Problem } from '../model/problem.ts';
import { FOLDS, groupsIn, type Step, stepsIn, VERDICT_RULES } from '../model/steps.ts';
import { didYouMean } from '../model/suggest.ts';
import { expecting, flag, mapping, numberWithin, oneOf, text } from './fields.ts';
import { readProgramPath } from './tools.ts';
import type { Path, YamlFile } from './yaml-file.ts';

const score = numberWithin(-1e9, 1e9).optional();

export const stepSchema: z.ZodType<Step> = mapping({
  of: z
    .array(
      z.union([text, z.lazy(() => stepSchema)], expecting('a group’s name or a step')),
      expecting('a list of groups and steps'),
    )
    .min(1, expecting('one or more groups or steps'))
    .describe('Its parts, in judging order. A group’s name stands for each of its cases.'),
  score: oneOf([...FOLDS])
    .optional()
    .describe('How its parts’ scores are folded. Default: sum.'),
  verdict: oneOf([...VERDICT_RULES])
    .optional()
    .describe('The first failure, the worst, or always AC. Default: first.'),
  any: flag.optional().describe('One accepted part is enough for AC.'),
  grader: z
    .array(text, expecting('a list of words'))
    .optional()
    .describe('Arguments for the problem’s grader, which then gives the verdict and the score.'),
  stop: flag.optional().describe('What comes after a part that fails is not run.'),
  pass: score.describe('What each of its own cases earns if it passes. Default: 1.'),
  fail: score.describe('What each of its own cases earns if it fails. Default: 0.'),
  subtractFrom: score.describe('Where lower is better: it earns this less its score, and nothing unless it is AC.'),
});

type Grading = { grader?: string; ruledVerdict?: Step };

function checkStep(file: YamlFile, path: Path, root: Step, names: string[], grader?: string): boolean {
  for (const step of stepsIn(root).filter((one) => one.grader)) {
    if (!grader) file.complain(path, 'a step has arguments for a grader, but the problem has no "grader"');
    if (step.score ?? step.verdict ?? step.any) file.complain(path, 'a grader decides score, verdict and any itself');
  }
  const unknown = groupsIn(root).filter((name) => !names.includes(name));
  for (const name of unknown) file.complain(path, `cases.yaml has no group "${name}"${didYouMean(name, names)}`);
  return unknown.length === 0;
}

/** A group's steps may take in the groups just before it. Those then earn nothing of their own. */
function checkTakenIn(file: YamlFile, path: Path, named: string[], upToOwn: Group[]): void {
  const taken = upToOwn.slice(-named.length);
  if (named.some((name, at) => name !== taken[at]?.name))
    file.complain(
      path,
      'its steps must name this group last, after any that come just before it, each once and in order',
    );
  else
    for (const { name, points, scoring } of taken.slice(0, -1))
      if (points > 0 || scoring !== 'each')
        file.complain(path, `"${name}" is scored here, so it must have "points: 0" and no scoring of its own`);
}

export function readSteps(
  file: YamlFile,
  dir: string,
  { grader, ruledVerdict: verdict }: Grading,
  groups: Group[],
): Pick<Problem, 'grader' | 'verdict'> {
  const names = groups.map(({ name }) => name);
  const roots = verdict ? [verdict] : [];
  if (verdict) checkStep(file, ['ruledVerdict'], verdict, names, grader);
  for (const [at, { name, scoring }] of groups.entries()) {
    if (typeof scoring === 'string') continue;
    const path = ['groups', name, 'scoring'];
    roots.push(scoring);
    if (checkStep(file, path, scoring, names, grader))
      checkTakenIn(file, path, groupsIn(scoring), groups.slice(0, at + 1));
  }
  const inSteps = groups.flatMap(({ scoring }) => (typeof scoring === 'string' ? [] : groupsIn(scoring)));
  for (const { name, points, checking, cases } of groups) {
    if (inSteps.includes(name) && cases.some(({ weight }) => weight !== undefined))
      file.complain(['groups', name], 'a weight has no effect in a group that is scored by steps');
    if (checking?.fullScore === 'unbounded' && points > 0 && !inSteps.includes(name))
      file.complain(['groups', name, 'fullScore'], 'only steps can turn an unbounded score into points');
  }
  if (grader && !roots.flatMap(stepsIn).some((step) => step.grader))
    file.complain(['grader'], 'no step uses it; give one "grader: []"');
  return {
    ...(grader && { grader: { program: readProgramPath(file, ['grader'], dir, grader), protocol: 'kattis' } }),
    ...(verdict && { verdict }),
  };
}
