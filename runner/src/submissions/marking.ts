/** Marks a class by the teacher's rules and by what its download says of times. */

import { timeOfReading } from '../marks/clock.ts';
import { deadlineOf, latenessOf } from '../marks/lateness.ts';
import { markedReport, worksOf } from '../marks/report.ts';
import type { HandIn, ManualMark, MarkRules } from '../marks/rules.ts';
import type { ClassMarks } from '../model/marks.ts';
import type { Author, Report } from '../model/report.ts';
import type { Submission } from '../model/submission.ts';
import { counted } from '../model/units.ts';
import type { GradingFile } from './grading-file.ts';
import { statedZone } from './mark-rules.ts';
import { named } from './platforms/warnings.ts';
import type { Receipt } from './receipt.ts';

const MAX_UNTIMED = 10;

export interface MarkingFacts {
  download: string;
  rules: MarkRules;
  grading?: GradingFile;
  receipts: Map<Submission, Receipt>;
}

function handInOf(submission: Submission, { rules, grading, receipts }: MarkingFacts): HandIn {
  const { time, reading, late } = receipts.get(submission) ?? {};
  const timeOf = (shown?: number): number | undefined =>
    shown === undefined || rules.late?.due === undefined ? undefined : timeOfReading(shown, rules.late.zone, Math.min);
  if (grading?.isDueForBlackboard) return { time: timeOf(submission.attempt), late: late ?? false };
  return { time: time ?? timeOf(reading), late };
}

/** Names those whose work the platform and the rules see differently, unless the rules speak of them in person. */
function* disagreements(facts: MarkingFacts, shown: string): Generator<string> {
  const { rules, receipts } = facts;
  const [stricter, kinder, extended]: Author[][] = [[], [], []];
  for (const [submission, receipt] of receipts) {
    const id = submission.author ?? '';
    const handIn = handInOf(submission, facts);
    const isSettled = [rules.extensions, rules.penalties, rules.handedIn].some((section) => section?.has(id));
    if (isSettled || handIn.time === undefined) continue;
    const author = { id, name: submission.authorName ?? id };
    const isLate = latenessOf(handIn, id, rules) !== undefined;
    if (isLate && receipt.extended) extended.push(author);
    else if (isLate && receipt.late === false) stricter.push(author);
    else if (receipt.late && handIn.time <= (deadlineOf(rules, id) as number)) kinder.push(author);
  }
  const advice = 'check late.due and timezone';
  if (extended.length > 0)
    yield `${shown}: the platform granted an extension to ${named(extended)}, whose work is marked as late; add it under extensions`;
  if (stricter.length > 0)
    yield `${shown}: the work of ${named(stricter)} is marked as late, though the platform does not call it late; ${advice}`;
  if (kinder.length > 0)
    yield `${shown}: the work of ${named(kinder)} is marked as on time, though the platform calls it late; ${advice}`;
}

/** Says why a time could not be read, where a mark stays open for the lack of it. */
function* whyUntimed(facts: MarkingFacts): Generator<string> {
  const { rules, receipts } = facts;
  const causes = new Set<string>();
  for (const [submission, receipt] of receipts) {
    const id = submission.author ?? '';
    const isOpen = !rules.handedIn?.has(id) && latenessOf(handInOf(submission, facts), id, rules) === 'unknown';
    if (isOpen && receipt.whyUntimed) causes.add(receipt.whyUntimed);
  }
  yield* [...causes].slice(0, MAX_UNTIMED);
  if (causes.size > MAX_UNTIMED) yield `${counted(causes.size - MAX_UNTIMED, 'more time')} cannot be read`;
}

/** What the teacher should know of how the late rules will be applied. */
export function* lateWarnings(facts: MarkingFacts): Generator<string> {
  const { download, rules, grading, receipts } = facts;
  if (!grading || rules.late?.due === undefined) return;
  const handIns = [...receipts.keys()].map((submission) => handInOf(submission, facts));
  const untimed = handIns.filter(({ time }) => time === undefined);
  if (grading.isDueForBlackboard) {
    const remedy = [...receipts.values()].some(({ time, reading }) => time ?? reading)
      ? 'it names no zone; give timezone, or move the rules to an assignment’s file'
      : `${download} does not say when work was handed in`;
    if (untimed.length === handIns.length) yield `${grading.shown}: late.due has no effect, as ${remedy}`;
    return;
  }
  yield* whyUntimed(facts);
  if (statedZone(grading.settings) === undefined)
    yield `${grading.shown}: times are read in this machine’s zone, ${rules.late.zone}; state the course’s with timezone`;
  if (untimed.some(({ late }) => late === false))
    yield `${download} does not say when ${untimed.length < handIns.length ? 'some ' : ''}work was handed in, so work that the platform does not call late is taken as on time`;
  const column = [...receipts.values()].find((receipt) => receipt.column)?.column;
  if (column) yield `the roster’s column "${column}" is taken as the time when work was handed in`;
  yield* disagreements(facts, grading.shown);
}

export function markClass<Some extends Report>(
  report: Some,
  facts: MarkingFacts,
  manual: ManualMark[] = [],
): Some & { marks: ClassMarks } {
  const { rules, grading, receipts } = facts;
  const submissions = new Map([...receipts.keys()].map((one) => [`${one.problem}/${one.author}`, one]));
  const works = worksOf(report, ({ problem, author }) =>
    handInOf(submissions.get(`${problem}/${author}`) as Submission, facts),
  );
  const marked = markedReport(report, works, rules, manual);
  const names = { assignment: grading?.assignment, title: grading?.settings.title };
  return { ...marked, marks: { ...names, ...marked.marks } };
}
