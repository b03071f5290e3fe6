/** A trial run is a submission to a problem that has only public cases, or only the student's own input. */
import { givenInput, storeInput } from '../cases/inputs.ts';
import { InputError } from '../model/errors.ts';
import { NO_ANSWER, type PreparedProblem } from '../model/prepared.ts';
import type { Group, Problem } from '../model/problem.ts';
import type { Input } from '../modules/tasks.ts';
import type { Cache } from '../storage/cache.ts';

export function typedInput(problem: Problem, text: string): Input {
  if (problem.interactor) throw new InputError('an interactive problem can be tried only on its samples');
  try {
    return givenInput(problem, { text: text.replace(/\r\n/g, '\n').replace(/(?<=[^\n])$/, '\n') });
  } catch (error) {
    // It would blame a file of the problem's.
    throw error instanceof InputError ? new InputError(error.message.replace(/^.*?cases\.yaml: /, 'input: ')) : error;
  }
}

export function publicGroups<Case>(groups: Group<Case>[]): Group<Case>[] {
  return groups
    .filter((group) => group.public && group.sample !== false)
    .map((group) => ({ ...group, points: 0, needs: [], scoring: 'each' }));
}

export function trialOf(
  cache: Cache,
  problem: Problem,
  prepared: PreparedProblem,
  input: string | undefined,
): PreparedProblem {
  if (input === undefined) return { ...prepared, groups: publicGroups(prepared.groups) };
  const item = { name: 'input', ...storeInput(cache, typedInput(problem, input)), answer: NO_ANSWER };
  return {
    ...prepared,
    groups: [
      { name: 'own', points: 0, scoring: 'each', needs: [], public: true, limits: prepared.limits, cases: [item] },
    ],
  };
}
