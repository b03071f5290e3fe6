import type { Languages } from '../languages/languages.ts';
import type { Problem } from '../model/problem.ts';
import { EXTRA_PROGRAMS } from '../programs/toolchains.ts';
import { findProgram } from '../storage/search-path.ts';

/** The problem as this machine can run it: where PyPy is missing, CPython runs the solutions that ask for it. */
export function withPythonAtHand(problem: Problem, languages: Languages): Problem {
  if (!problem.solutions.some(({ language }) => language === 'pypy')) return problem;
  const { programs, install } = languages.get('pypy');
  if (findProgram(programs, [EXTRA_PROGRAMS])) return { ...problem, isForPyPy: true };
  return {
    ...problem,
    solutions: problem.solutions.map((one) => (one.language === 'pypy' ? { ...one, language: 'python' } : one)),
    notes: [
      ...(problem.notes ?? []),
      `its Python solutions are written for PyPy, which is not installed, so CPython runs them and may be too slow. To install it: ${install}`,
    ],
  };
}
