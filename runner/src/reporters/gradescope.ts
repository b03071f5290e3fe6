/** Gradescope's results.json for one student. Hidden cases show only their verdicts. */
import { redact } from '../model/redact.ts';
import {
  type CaseResult,
  caseId,
  type GroupResult,
  type Report,
  type Result,
  VISIBILITIES,
  type Visibility,
} from '../model/report.ts';
import { groupVerdict, roundScore, sumScores, totalWeight } from '../model/scoring.ts';
import { VERDICT_NAMES, type Verdict } from '../model/verdict.ts';
import { describeSandbox } from '../sandbox/status.ts';
import { detailsOf } from './details.ts';
import { visible } from './text.ts';

function testOf(
  name: string,
  verdict: Verdict,
  output: string,
  points: { score?: number; max_score?: number } = {},
  visibility: Visibility = 'visible',
): object {
  const status = verdict === 'AC' ? 'passed' : 'failed';
  return {
    name: visible(name),
    name_format: 'text',
    status,
    ...points,
    output: visible(output),
    output_format: 'text',
    visibility,
  };
}

function groupTests(result: Result, group: GroupResult): object[] {
  const cases = result.cases.filter((item) => item.group === group.name);
  const weight = totalWeight(cases);
  const caseTest = (item: CaseResult): object => {
    const output = [
      item.message ?? VERDICT_NAMES[item.verdict],
      ...detailsOf(item).map(([label, text]) => `${label}:\n${text}`),
    ].join('\n\n');
    const share = (group.maxScore * totalWeight([item])) / weight;
    const points =
      group.scoring === 'each' && share > 0 && item.score !== null
        ? { score: roundScore(share * item.score), max_score: roundScore(share) }
        : {};
    return testOf(`${result.problem} ${caseId(item)}`, item.verdict, output, points, item.visibility);
  };
  const points = group.score === null ? {} : { score: group.score, max_score: group.maxScore };
  const whole = testOf(
    `${result.problem} ${group.name}`,
    groupVerdict(result, group.name),
    'These points need every case of the group.',
    points,
  );
  return [...cases.map(caseTest), ...(group.scoring === 'all' ? [whole] : [])];
}

function testsOf(result: Result): object[] {
  const ranNothing = result.cases.every(({ verdict }) => verdict === 'SKIP');
  if (!ranNothing) return result.groups.flatMap((group) => groupTests(result, group));
  return [
    testOf(
      result.problem,
      result.verdict,
      result.message,
      result.score === null ? {} : { score: 0, max_score: result.maxScore },
    ),
  ];
}

const NOT_GRADED = 'The judge could not grade this. It is not your fault: please tell your teacher.';

/** Students see `lines`, but not `extra_data`. */
function resultsJson(marks: object, lines: string[], causes: string[]): string {
  const output = visible(lines.join('\n'));
  const extra = causes.length > 0 ? { extra_data: { causes } } : {};
  return `${JSON.stringify({ ...marks, output, output_format: 'text', stdout_visibility: 'hidden', ...extra }, null, 2)}\n`;
}

/** With no score anywhere, Gradescope shows that the autograder failed, and records no 0. */
export function ungradedJson(lines: string[], causes: string[] = []): string {
  return resultsJson({}, [NOT_GRADED, ...lines], causes);
}

/** `faults` are the machine's, and quote nothing of a problem. */
export function gradescopeJson(
  { results, unmatched, sandbox, adjustments: ofClass = [] }: Pick<Report, 'results' | 'unmatched'> & Partial<Report>,
  faults: string[] = [],
): string {
  const own = results.filter(({ reference }) => !reference).map((result) => redact(result, [...VISIBILITIES]));
  const adjustments = ofClass.filter(({ author }) => author === own[0]?.author);
  const unadjusted = own.filter(({ problem }) => !adjustments.some((other) => other.problem === problem));
  const total = sumScores([...unadjusted.map(({ exactScore }) => exactScore), ...adjustments.map(({ mark }) => mark)]);
  const notes = [
    ...adjustments.map(({ problem, mark, comment }) => `${problem} counts ${roundScore(mark)}: ${comment}`),
    ...unmatched.map(({ path, reason }) => `${path} was not judged: ${reason}`),
    ...faults,
    ...(sandbox && !sandbox.contained ? [describeSandbox(sandbox)] : []),
  ];
  const causes = results.filter(({ verdict }) => verdict === 'JE').map(({ path, message }) => `${path}: ${message}`);
  if (total === null) return ungradedJson(notes, causes);
  const isSettled = (problem?: string): boolean =>
    problem === undefined ? own.length > 0 : [...own, ...adjustments].some((other) => other.problem === problem);
  if (unmatched.some(({ kind, problem }) => kind === 'source' && !isSettled(problem)))
    return resultsJson({}, ['This has no mark yet. Hand it in again, or ask your teacher.', ...notes], causes);
  const lead = own.length === 0 ? ['No solution was found.'] : [];
  return resultsJson({ score: roundScore(total), tests: own.flatMap(testsOf) }, [...lead, ...notes], causes);
}
