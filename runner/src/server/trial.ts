/** A trial run is a submission to a problem that has only public cases, or only the student's own input. */

import { hasOnlyCalls, kindOf } from '../kinds/kinds.ts';
import { withFinalNewline } from '../kinds/text.ts';
import type { Given } from '../model/case.ts';
import { InputError } from '../model/errors.ts';
import type { PreparedCase, PreparedProblem } from '../model/prepared.ts';
import { countCases, type Group, type Problem } from '../model/problem.ts';
import { isVisible } from '../model/redact.ts';
import { ValueError } from '../model/values.ts';
import type { Cache } from '../storage/cache.ts';
import { stored } from '../storage/content.ts';
import type { SubmittedText } from './store/submissions.ts';

export function typedInput(problem: Problem, text: string): Given<Buffer> {
  const kind = kindOf(problem);
  if (!kind.hasAnswers) throw new InputError(`${kind.name} can be tried only on its samples`);
  if (hasOnlyCalls(problem))
    throw new InputError(
      'this problem’s cases are code or tests that call the solution, so it can be tried only on its samples',
    );
  const input = withFinalNewline(text.replace(/\r\n/g, '\n'));
  try {
    return kind.parseInput?.(input, problem) ?? { input };
  } catch (error) {
    throw error instanceof ValueError ? new InputError(`input: ${error.describe()}`) : error;
  }
}

/** What a trial of the problem can run on. */
export function trialsOf(problem: Problem): Record<'samples' | 'input' | 'arguments', boolean> {
  const input = kindOf(problem).hasAnswers && !hasOnlyCalls(problem);
  const hasArguments = problem.groups.some(({ cases }) => cases.some(({ given }) => given?.arguments));
  return { samples: countCases(publicGroups(problem.groups)) > 0, input, arguments: input && hasArguments };
}

export function publicGroups<Case>(groups: Group<Case>[]): Group<Case>[] {
  return groups
    .filter((group) => group.public && group.sample !== false)
    .map((group) => ({ ...group, points: 0, needs: [], scoring: 'each' }));
}

/** A suite may hide some tests of a public group. */
function visibleGroups({ groups }: PreparedProblem): Group<PreparedCase>[] {
  return publicGroups(groups).map((group) => ({
    ...group,
    cases: group.cases.filter((item) => isVisible(item, true)),
  }));
}

export function trialOf(
  cache: Cache,
  problem: Problem,
  prepared: PreparedProblem,
  { input, arguments: words }: SubmittedText,
): PreparedProblem {
  const groups = visibleGroups(prepared);
  if (input === undefined && countCases(groups) === 0) throw new InputError('this problem has no samples to try');
  if (input === undefined)
    return {
      ...prepared,
      groups: groups.map((group) => ({ ...group, cases: group.cases.map((item) => ({ ...item, shown: true })) })),
    };
  // The student's input takes the place of the first sample's, whose arguments and files the program will need too.
  const sample = groups[0]?.cases.find((item) => !kindOf(item).isLibrary);
  const given = {
    arguments: words ?? sample?.given.arguments,
    files: sample?.given.files,
    ...stored(cache, typedInput(problem, input)),
  };
  const sanitize = sample?.sanitize;
  const item = { name: 'input', kind: kindOf(problem).id, given, expected: {}, sanitize, shown: true };
  return {
    ...prepared,
    scratch: prepared.scratch || sample?.expected.writes !== undefined,
    groups: [
      {
        name: 'own',
        points: 0,
        scoring: 'each',
        needs: [],
        public: true,
        limits: prepared.limits,
        sanitize,
        cases: [item],
      },
    ],
  };
}
