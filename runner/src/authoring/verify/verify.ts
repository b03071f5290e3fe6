import { localJudge } from '../../judge/judge.ts';
import { openProblem } from '../../judge/open-problem.ts';
import { prepareTimed } from '../../judge/time/prepare.ts';
import type { TimeOptions } from '../../judge/time/settle.ts';
import { JudgeError } from '../../model/errors.ts';
import type { Problem } from '../../model/problem.ts';
import { redact, redactFinding, wholeFinding, withHintSetting } from '../../model/redact.ts';
import type { Finding } from '../../model/report.ts';
import { caseId, type Result } from '../../model/report.ts';
import type { Submission } from '../../model/submission.ts';
import { withTimeLimit } from '../../model/time-limit.ts';
import { counted } from '../../model/units.ts';
import { isFailure } from '../../model/verdict.ts';
import type { Services } from '../../programs/services.ts';
import { problemSolution } from '../../submissions/single-solution.ts';
import { checkChecker } from './checker.ts';
import { checkSolution, concludeSolutions } from './expectations.ts';
import { conclude, nameAmong, type Verification } from './findings.ts';
import { checkInputs } from './inputs.ts';
import { checkMargins } from './margins.ts';
import { withSkippedCases } from './skipped-cases.ts';

function checkAnswers(problem: Problem, reference: Result | undefined): Finding[] {
  const typed = problem.groups
    .flatMap(({ cases }) => cases)
    .filter(({ answer, expected }) => answer ?? expected).length;
  if (!reference)
    return conclude('answers', 'warning', ['there is no reference solution to check the answers with'], '');
  const wrong = reference.cases
    .filter(({ verdict }) => verdict === 'WA')
    .map((item) => `the reference disagrees on ${caseId(item)}: ${item.message}`);
  const ranAll =
    reference.verdict === 'AC' || (wrong.length > 0 && reference.cases.some(({ verdict }) => isFailure(verdict)));
  return typed > 0 && ranAll
    ? conclude('answers', 'error', wrong, `the reference agrees with ${counted(typed, 'given answer')}`)
    : [];
}

interface VerifyOptions extends TimeOptions {
  fresh?: boolean;
  publicOnly?: boolean;
  mutants?: boolean;
  /** Add the inputs that show missed mutants to cases.yaml. */
  save?: boolean;
}

async function runChecks(services: Services, problem: Problem, options: VerifyOptions): Promise<Verification> {
  const { fresh } = options;
  const verification: Verification = {
    problem: problem.id,
    findings: await services.cache.retryOnLoss(() => checkInputs(services, problem)),
    solutions: [],
  };
  const { findings } = verification;
  if (findings.some(({ check, level }) => check === 'inputs' && (level === 'error' || level === 'fault')))
    return verification;
  try {
    const supply = services.cache.untilLoss(() => prepareTimed(services, problem, options));
    const judge = localJudge(services);
    // A fault in the cases or the checker is said once, not for each solution.
    await services.cache.retryOnLoss(async () => openProblem(services, await supply()));
    findings.push(...conclude('inputs', 'warning', (await supply()).notes, '').filter(({ level }) => level !== 'ok'));
    const timed = withTimeLimit(problem, (await supply()).limits.timeMs);
    const judged = await Promise.all(
      problem.solutions.map(async ({ path }): Promise<[Submission, Result]> => {
        const submission = problemSolution(problem, path, services.languages);
        return [submission, await judge.judge(timed, supply, submission, { fresh })];
      }),
    );
    const paths = judged.map(([{ path }]) => path);
    const checked = await Promise.all(
      judged.map(async ([submission, result], at) => {
        const jury = problem.solutions[at];
        const cases = await withSkippedCases(services, supply, submission, jury, result, fresh);
        return checkSolution(nameAmong(submission.path, paths), jury, result, cases);
      }),
    );
    verification.solutions = checked.map(({ solution }) => solution);
    findings.push(
      ...checkAnswers(problem, judged.find(([{ reference }]) => reference)?.[1]),
      ...(await services.cache.retryOnLoss(async () => checkChecker(services, await supply()))),
      ...concludeSolutions(checked),
      ...(await checkMargins(services, problem, supply, judged, fresh)),
    );
    if (options.mutants) {
      const { checkMutants } = await import('./mutants.ts');
      const reference = judged.find(([submission]) => submission.reference);
      const tried = await checkMutants(services, timed, supply, reference, options);
      findings.push(...tried.findings);
      verification.mutants = tried.mutants;
    }
  } catch (error) {
    if (!(error instanceof JudgeError)) throw error;
    findings.push({ level: 'fault', check: 'answers', message: error.message });
  }
  return verification;
}

export async function verifyProblem(
  services: Services,
  problem: Problem,
  options: VerifyOptions,
): Promise<Verification> {
  const verification = await runChecks(services, problem, options);
  if (!options.publicOnly) return { ...verification, findings: verification.findings.map(wholeFinding) };
  return {
    ...verification,
    findings: verification.findings.map(redactFinding),
    mutants: verification.mutants && { ...verification.mutants, breaks: undefined },
    solutions: verification.solutions.map((solution) => ({
      ...solution,
      result: redact(withHintSetting(solution.result, problem)),
    })),
  };
}
