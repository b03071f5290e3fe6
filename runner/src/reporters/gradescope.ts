/** Gradescope's results.json for one student. Hidden cases show only their verdicts. */

import { fullExplanation } from '../marks/explain.ts';
import { totalsOf } from '../marks/marks.ts';
import { type Upload, uploadMarks } from '../marks/upload.ts';
import type { AuthorMarks, ClassMarks } from '../model/marks.ts';
import { redact } from '../model/redact.ts';
import {
  type CaseResult,
  caseId,
  type GroupResult,
  type Report,
  type Result,
  type Unmatched,
  VISIBILITIES,
  type Visibility,
} from '../model/report.ts';
import { groupVerdict, roundScore, totalWeight } from '../model/scoring.ts';
import { counted } from '../model/units.ts';
import { VERDICT_NAMES, type Verdict } from '../model/verdict.ts';
import { describeSandbox } from '../sandbox/status.ts';
import { STEPS_HEADING } from './class-text.ts';
import { COUNTEREXAMPLE_HEADING, counterexampleDetails, detailsOf } from './details.ts';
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

/** `scale` is what one of the problem's points is worth. */
function groupTests(result: Result, group: GroupResult, scale: number): object[] {
  const cases = result.cases.filter((item) => item.group === group.name);
  const weight = totalWeight(cases);
  const caseTest = (item: CaseResult): object => {
    const output = [
      item.message ?? VERDICT_NAMES[item.verdict],
      ...detailsOf(item).map(([label, text]) => `${label}:\n${text}`),
    ].join('\n\n');
    const share = (scale * group.maxScore * totalWeight([item])) / weight;
    const points =
      group.scoring === 'each' && share > 0 && item.score !== null
        ? { score: roundScore(share * item.score), max_score: roundScore(share) }
        : {};
    return testOf(`${result.problem} ${caseId(item)}`, item.verdict, output, points, item.visibility);
  };
  const points =
    group.score === null
      ? {}
      : { score: roundScore(scale * group.score), max_score: roundScore(scale * group.maxScore) };
  const whole = testOf(
    `${result.problem} ${group.name}`,
    groupVerdict(result, group.name),
    group.scoring === 'all'
      ? 'These points need every case of the group.'
      : 'These points come from the problem’s own rule.',
    points,
  );
  return [...cases.map(caseTest), ...(group.scoring === 'each' ? [] : [whole])];
}

function testsOf(result: Result, worth: number): object[] {
  const ranNothing = result.cases.every(({ verdict }) => verdict === 'SKIP');
  if (!ranNothing) return result.groups.flatMap((group) => groupTests(result, group, worth / (result.maxScore || 1)));
  return [
    testOf(result.problem, result.verdict, result.message, result.score === null ? {} : { score: 0, max_score: worth }),
  ];
}

/** It has no points. While Gradescope withholds which tests failed, it withholds this too. */
function searchTests(result: Result): object[] {
  const { problem, verdict, counterexample: found, searchNote } = result;
  if (!found && searchNote === undefined) return [];
  const details = found ? counterexampleDetails(found).map(([label, text]) => `${label}:\n${text}`) : [];
  const heading = found && `${COUNTEREXAMPLE_HEADING}: ${found.message ?? VERDICT_NAMES[found.verdict]}`;
  const output = [heading, ...details, searchNote].filter(Boolean).join('\n\n');
  return [testOf(`${problem} counterexample`, verdict, output, {}, stepsVisibility([result]))];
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

type Judged = Pick<Report, 'problems' | 'results' | 'unmatched'> & Partial<Report>;

/** The marks of the students whose work this is, without the columns that a person marks. */
function judgedMarks({ columns, authors }: ClassMarks, author?: string | null): AuthorMarks[] {
  return authors
    .filter(({ marks }) => author === undefined || marks.some(({ work }) => work?.author === author))
    .map((own) => {
      const marks = own.marks.filter((_, at) => !columns[at].manual);
      return { ...own, team: undefined, marks, ...totalsOf(marks) };
    });
}

/** Gradescope withholds the total while it withholds a test, so the steps must wait as long. */
function stepsVisibility(results: Result[]): Visibility | undefined {
  return (['after_published', 'after_due_date'] as const).find((visibility) =>
    results.some(({ cases }) => cases.some((item) => item.visibility === visibility)),
  );
}

/** `faults` are the machine's, and quote nothing of a problem. */
export function gradescopeJson(report: Judged, upload?: Upload, faults: string[] = []): string {
  const { problems, results, unmatched, sandbox } = report;
  const own = results.filter(({ reference }) => !reference).map((result) => redact(result, [...VISIBILITIES]));
  const marks = report.marks ?? uploadMarks(report, upload ?? { rules: { problems }, students: [] });
  const students = judgedMarks(marks, report.marks && own[0]?.author);
  const columns = marks.columns.filter(({ manual }) => !manual);
  const notes = [
    ...marks.columns.flatMap(({ title, worth, manual }) =>
      manual ? `${title} (${counted(worth, 'point')}) is marked by hand in Gradescope, and is not in this score.` : [],
    ),
    ...unmatched.map(({ path, reason }) => `${path} was not judged: ${reason}`),
    ...faults,
    ...(sandbox && !sandbox.contained ? [describeSandbox(sandbox)] : []),
  ];
  const causes = results.filter(({ verdict }) => verdict === 'JE').map(({ path, message }) => `${path}: ${message}`);
  const unscored = (line: string): string => resultsJson({}, [`This has no mark yet. ${line}`, ...notes], causes);
  const open = new Set(students.flatMap((student) => student.marks.map((mark) => mark.open)));
  if (open.has('fault')) return ungradedJson(notes, causes);
  if (open.has('time')) return unscored('It is not known when it was handed in: please ask your teacher.');
  // Without an assignment, only the problems that have a result have a column.
  const hasNoColumn = ({ kind, problem }: Unmatched): boolean =>
    kind === 'source' && !upload && !columns.some(({ id }) => id === (problem ?? id));
  if (open.has('unmatched') || unmatched.some(hasNoColumn)) return unscored('Hand it in again, or ask your teacher.');
  if (new Set(students.map(({ total }) => total)).size > 1)
    return unscored('Gradescope gives a group one score, but its members’ marks differ: please ask your teacher.');

  // A whole group reads this, so what holds for only one member is left out.
  const [first, other] = new Set(students.map((student) => fullExplanation(student, columns, 'student')));
  const total = students[0]?.total ?? null;
  const steps = other === undefined && total !== null ? [first] : [];
  const visibility = stepsVisibility(own);
  const tests = [
    ...own.flatMap(searchTests),
    ...own.flatMap((result) => testsOf(result, columns.find(({ id }) => id === result.problem)?.worth ?? 0)),
    ...(visibility ? steps.map((text) => testOf(STEPS_HEADING, 'AC', text, {}, visibility)) : []),
  ];
  const lead = own.length === 0 ? ['No solution was found.'] : [];
  return resultsJson({ score: total ?? 0, tests }, [...lead, ...(visibility ? [] : steps), ...notes], causes);
}
