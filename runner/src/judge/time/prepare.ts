/** A problem's cases with its time limit in force. What finds an automatic limit is loaded only for one. */
import { prepareProblem } from '../../cases/prepare.ts';
import type { PreparedProblem } from '../../model/prepared.ts';
import type { Problem } from '../../model/problem.ts';
import { withTimeLimit } from '../../model/time-limit.ts';
import type { Services } from '../../programs/services.ts';
import type { TimeOptions } from './settle.ts';

export async function prepareTimed(
  services: Services,
  problem: Problem,
  options: TimeOptions = {},
): Promise<PreparedProblem> {
  if (!problem.limits.auto) return prepareProblem(services, problem, options.onCase);
  return (await import('./settle.ts')).prepareAndSettle(services, problem, options);
}

/** The problem with a number for every time limit. It must have all its cases, since they decide an automatic one. */
export async function withLimitInForce(services: Services, problem: Problem, options?: TimeOptions): Promise<Problem> {
  if (!problem.limits.auto) return problem;
  return withTimeLimit(problem, (await prepareTimed(services, problem, options)).limits.timeMs);
}
