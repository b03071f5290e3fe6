import { isRuled } from '../../marks/explain.ts';
import type { Mark } from '../../model/marks.ts';
import type { Report, Result, Unmatched } from '../../model/report.ts';
import { usedTimeMs } from '../../model/report.ts';
import { groupVerdict } from '../../model/scoring.ts';
import { formatMemory, formatTime } from '../../model/units.ts';
import {
  changeText,
  distinctNames,
  hasOwnWorth,
  headings,
  manualText,
  rowNote,
  STEPS_HEADING,
  settleAdvice,
  settleLines,
  testPoints,
} from '../class-text.ts';
import { autoTimeText, countCaseRuns, countVerdicts, NOTHING_CHANGED } from '../counts.ts';
import { type Cell, gridOf, markColumns, type Row } from '../grid.ts';
import { alikeEntries, openMarksText } from '../open-marks.ts';
import { entryPath, inertLine, scoreText } from '../text.ts';
import { challengeLines } from './challenges.ts';
import { failureLines } from './failure.ts';
import { alignColumns, clipped, paint, paintVerdict, terminalWidth, widthOf, wrapped } from './style.ts';
import { findingLines } from './verification.ts';

/** Past these counts the terminal would scroll the table out of sight. The report files have everything. */
const DETAILED_FAILURES = 20;
const LISTED_FAILURES = 100;
const LISTED_UNMATCHED = 6;
const LISTED_LEFT_OUT = 2;
const LISTED_STEPS = 12;
const MIN_COLUMN = 9;

function cellText(cell: Cell, mark: Mark): string {
  const change = changeText(mark) && ` ${paint.cyan(changeText(mark))}`;
  if (typeof cell === 'object')
    return paintVerdict(cell.verdict, `${cell.verdict.padEnd(3)} ${testPoints(mark) ?? ''}`.trim()) + change;
  return (cell === 'unmatched' ? paint.yellow(cell) : paint.dim(cell ?? '')) + change;
}

function tableLines(report: Report, rows: Row[]): string[] {
  const columns = markColumns(report);
  const titles = headings(report, columns, 'total').map(inertLine);
  const total = titles.pop() as string;
  const room = terminalWidth();
  const names = distinctNames(rows).map(inertLine);
  const nameWidth = Math.min(
    room >> 1,
    names.reduce((widest, name) => Math.max(widest, widthOf(name)), 0),
  );
  const taken = nameWidth + total.length + 3;
  const share = Math.max(MIN_COLUMN, Math.floor((room - taken) / columns.length) - 2);
  const fits = titles.reduce((sum, title) => sum + Math.max(MIN_COLUMN, widthOf(title)) + 2, taken) <= room;
  const head = ['', ...titles.map((title) => (fits ? title : clipped(title, share))), total].map((text) =>
    paint.bold(text),
  );
  // A long path loses its start, because its end says more.
  const shortened = (name: string): string => [...clipped([...name].reverse().join(''), nameWidth)].reverse().join('');
  const line = ({ cells, marks, total }: Row, at: number): string[] => [
    shortened(names[at]),
    ...columns.map(({ manual }, column) =>
      manual ? manualText(marks[column]) : cellText(cells[column], marks[column]),
    ),
    String(total ?? ''),
  ];
  return alignColumns([head, ...rows.map(line)], 1 + columns.filter(({ manual }) => manual).length);
}

function stepLines(report: Report, rows: Row[]): string[] {
  const names = distinctNames(rows);
  const ruled = [...rows.entries()].filter(([, row]) => isRuled(row));
  if (ruled.length === 0) return [];
  const listed = ruled.length > LISTED_STEPS + 1 ? ruled.slice(0, LISTED_STEPS) : ruled;
  return [
    paint.bold(STEPS_HEADING),
    ...listed.flatMap(([at, row]) => wrapped(`  ${inertLine(`${names[at]}: ${rowNote(report, row)}`)}`, 4)),
    ...(listed === ruled
      ? []
      : [paint.dim(`  and ${ruled.length - listed.length} more; report.html and grades.csv have them all`)]),
    '',
  ];
}

function peakText(figures: (number | null)[], limit: number, format: (figure: number) => string): string {
  const known = figures.filter((figure) => figure !== null);
  return known.length > 0 ? `${format(known.reduce((a, b) => Math.max(a, b)))} / ${format(limit)}` : '';
}

/** For a single solution, its groups say more than a table of one cell. */
function groupLines(result: Result): string[] {
  const rows = result.groups.map(({ name, limits, ...score }) => {
    const cases = result.cases.filter(({ group, verdict }) => group === name && verdict !== 'SKIP');
    const all = result.cases.filter(({ group }) => group === name).length;
    const verdict = groupVerdict(result, name);

    return [
      inertLine(name),
      paintVerdict(verdict),
      `${cases.filter((item) => item.verdict === 'AC').length}/${all}`,
      peakText(cases.map(usedTimeMs), limits.timeMs, formatTime),
      peakText(
        cases.map(({ memoryKb }) => memoryKb),
        limits.memoryKb,
        formatMemory,
      ),
      scoreText(score),
    ];
  });
  const head = ['group', '', 'passed', 'time', 'memory', 'points'].map((text) => paint.bold(text));
  return [
    ...alignColumns([head, ...rows], 4),
    '',
    `${paintVerdict(result.verdict)} ${scoreText(result)} ${inertLine(entryPath(result))}`,
    ...(result.ruledVerdict ? [paint.dim(`The problem’s own rule calls this ${result.ruledVerdict}.`)] : []),
  ];
}

function failureSection(results: Result[]): string[] {
  // A broken problem gives all its submissions the same message, so that is shown only once.
  const faults = new Set<string>();
  const isNews = ({ verdict, message }: Result): boolean =>
    verdict !== 'JE' || (!faults.has(message) && Boolean(faults.add(message)));
  const failed = results.filter((result) => result.verdict !== 'AC' && isNews(result));
  const listed =
    failed.length <= LISTED_FAILURES
      ? failed
      : failed.filter(({ verdict }) => verdict === 'JE').slice(0, LISTED_FAILURES);
  return listed.flatMap((result) => [...failureLines(result, failed.length <= DETAILED_FAILURES), '']);
}

function leftoverLines(alike: Unmatched[]): string[] {
  const label = alike[0].kind === 'source' ? paint.red('unmatched') : paint.yellow('left out');
  const most = alike[0].kind === 'source' ? LISTED_UNMATCHED : LISTED_LEFT_OUT;
  const listed = alike.length > most + 1 ? alike.slice(0, most) : alike;
  const rest = `  and ${alike.length - listed.length} more like that; report.html and --json list them all`;
  return [
    ...listed.flatMap(({ path, reason }) => wrapped(`${label} ${inertLine(`${path}: ${reason}`)}`)),
    ...(listed === alike ? [] : [paint.dim(rest)]),
  ];
}

export function summaryLines(report: Report, elapsedMs: number): string[] {
  const { results, unmatched } = report;
  const leftovers = alikeEntries(unmatched.filter(({ waiting }) => !waiting)).flatMap(leftoverLines);
  const [open, ...advice] = openMarksText(report);
  const rows = gridOf(report);
  const isSingle = results.length === 1 && report.authors.length <= 1 && !rows.some(isRuled) && !hasOwnWorth(report);
  const settle = settleLines(unmatched);
  const autoTime = autoTimeText(results);
  const tally = [
    ...(isSingle ? [] : [`${countVerdicts(results)}.`]),
    ...(autoTime ? wrapped(inertLine(autoTime)) : []),
    ...wrapped(paint.dim(`${countCaseRuns(results)}, in ${formatTime(elapsedMs)}.`)),
  ];
  return [
    ...[...new Set(report.checks.map(({ problem }) => problem))].flatMap((id) => [
      paint.bold(`${inertLine(id)} has changed`),
      ...findingLines(report.checks.filter(({ problem }) => problem === id)),
      '',
    ]),
    ...failureSection(results),
    ...(results.length === 0
      ? []
      : isSingle
        ? groupLines(results[0])
        : [...tableLines(report, rows), '', ...stepLines(report, rows)]),
    ...leftovers,
    ...(settle.length > 0
      ? ['', inertLine(settleAdvice(report.marks?.assignment)), '', ...settle.map(inertLine), '']
      : []),
    ...(results.length > 0 ? tally : unmatched.length > 0 ? [] : [NOTHING_CHANGED]),
    ...challengeLines(report),
    ...(open ? ['', paint.bold(open), ...advice.flatMap((line) => wrapped(`  ${inertLine(line)}`, 4))] : []),
  ];
}
