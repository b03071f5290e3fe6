import { localJudge } from '../../judge/judge.ts';
import { isUnder, type JurySolution, RUN_VERDICTS } from '../../model/jury.ts';
import type { CaseSupply, PreparedProblem } from '../../model/prepared.ts';
import { type CaseResult, caseId, type Result } from '../../model/report.ts';
import { groupVerdict } from '../../model/scoring.ts';
import type { Submission } from '../../model/submission.ts';
import { isFailure } from '../../model/verdict.ts';
import type { Services } from '../../programs/services.ts';

/** How a group is run again: until its first failure, whole, or whole and keeping the checker's messages on passes. */
type RerunMode = 'untilFailure' | 'whole' | 'withMessages';

function narrowed(problem: PreparedProblem, wanted: CaseResult[], mode: RerunMode): PreparedProblem {
  const ids = new Set(wanted.map(caseId));
  const groups = problem.groups.map(({ name, points, limits, checking, sanitize, ...group }) => ({
    ...{ name, points, limits, checking, sanitize, public: group.public, needs: [] },
    scoring: mode === 'untilFailure' ? ('all' as const) : ('each' as const),
    cases: group.cases
      .filter((item) => ids.has(caseId({ group: name, name: item.name })))
      .map((item) => (mode === 'withMessages' ? { ...item, keepsMessage: true } : item)),
  }));
  return { ...problem, verdict: undefined, groups: groups.filter(({ cases }) => cases.length > 0) };
}

/** A result's cases, after running those that judging skipped but that an expectation speaks of. */
export async function withSkippedCases(
  services: Services,
  supply: CaseSupply,
  submission: Submission,
  { groups = {}, rules = [] }: JurySolution,
  result: Result,
  fresh?: boolean,
): Promise<CaseResult[]> {
  let { cases } = result;
  if (result.verdict === 'JE' || cases.every(({ verdict }) => verdict === 'SKIP')) return cases;
  const run = async (isWanted: (item: CaseResult) => boolean, mode: RerunMode): Promise<void> => {
    const wanted = cases.filter((item) => item.verdict === (mode === 'withMessages' ? 'AC' : 'SKIP') && isWanted(item));
    if (wanted.length === 0) return;
    const part = services.cache.untilLoss(async () => narrowed(await supply(), wanted, mode));
    const more = await localJudge(services).judge(await part(), part, submission, { fresh });
    const fault = more.verdict === 'JE' && more.cases.every(({ verdict }) => verdict === 'SKIP');
    const byId = new Map(more.cases.map((item) => [caseId(item), item]));
    if (fault) byId.set(caseId(wanted[0]), { ...wanted[0], verdict: 'JE', message: more.message });
    cases = cases.map((item) => byId.get(caseId(item)) ?? item);
  };

  const open = rules.filter((rule) => {
    const { permitted = RUN_VERDICTS, required, message } = rule;
    const own = cases.filter((item) => item.verdict !== 'SKIP' && isUnder(rule, item));
    if (own.some(({ verdict }) => !permitted.includes(verdict))) return false;
    return (
      RUN_VERDICTS.some((verdict) => !permitted.includes(verdict)) ||
      (required && !own.some(({ verdict }) => required.includes(verdict))) ||
      (message && !own.some((item) => item.message?.includes(message)))
    );
  });
  await run((item) => open.some((rule) => isUnder(rule, item)), 'whole');
  const unheard = rules.filter(
    ({ message, ...rule }) => message && !cases.some((item) => isUnder(rule, item) && item.message?.includes(message)),
  );
  await run((item) => unheard.some((rule) => isUnder(rule, item)), 'withMessages');

  const unseen = Object.keys(groups).filter(
    (name) => groupVerdict(result, name) === 'SKIP' && groups[name].some(isFailure) && !groups[name].includes('SKIP'),
  );
  await run(({ group }) => unseen.includes(group), 'untilFailure');
  return cases;
}
