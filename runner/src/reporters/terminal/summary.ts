import type { Mark } from '../../model/marks.ts';
import type { Report, Result, Unmatched } from '../../model/report.ts';
import { usedTimeMs } from '../../model/report.ts';
import { groupVerdict } from '../../model/scoring.ts';
import { formatMemory, formatTime } from '../../model/units.ts';
import { changeText, distinctNames, SETTLE_ADVICE, settleLines } from '../class-text.ts';
import { countCaseRuns, countVerdicts, NOTHING_CHANGED } from '../counts.ts';
import { type Cell, gridOf, type Row } from '../grid.ts';
import { alikeEntries, openMarksText } from '../open-marks.ts';
import { entryPath, inertLine, scoreText } from '../text.ts';
import { failureLines } from './failure.ts';
import { alignColumns, clipped, paint, paintVerdict, terminalWidth, widthOf, wrapped } from './style.ts';
import { findingLines } from './verification.ts';

/** Past these counts the terminal would scroll the table out of sight. The report files have everything. */
const DETAILED_FAILURES = 20;
const LISTED_FAILURES = 100;
const LISTED_UNMATCHED = 6;
const LISTED_LEFT_OUT = 2;
const MIN_COLUMN = 9;

function cellText(cell: Cell, mark?: Mark): string {
  if (mark && changeText(mark, cell)) return `${cellText(cell)} ${paint.cyan(changeText(mark, cell))}`.trim();
  if (typeof cell === 'object')
    return paintVerdict(cell.verdict, `${cell.verdict.padEnd(3)} ${cell.score ?? ''}`.trim());
  return cell === 'unmatched' ? paint.yellow(cell) : paint.dim(cell ?? '');
}

function tableLines(report: Report): string[] {
  const rows = gridOf(report);
  const room = terminalWidth();
  const names = distinctNames(rows).map(inertLine);
  const nameWidth = Math.min(
    room >> 1,
    names.reduce((widest, name) => Math.max(widest, widthOf(name)), 0),
  );
  const share = Math.max(MIN_COLUMN, Math.floor((room - nameWidth - 8) / report.problems.length) - 2);
  const fits =
    report.problems.reduce((sum, { id }) => sum + Math.max(MIN_COLUMN, widthOf(id)) + 2, nameWidth + 8) <= room;
  const head = [
    '',
    ...report.problems.map(({ id }) => (fits ? inertLine(id) : clipped(inertLine(id), share))),
    'total',
  ].map((text) => paint.bold(text));
  // A long path loses its start, because its end says more.
  const shortened = (name: string): string => [...clipped([...name].reverse().join(''), nameWidth)].reverse().join('');
  const line = ({ cells, marks, total }: Row, at: number): string[] => [
    shortened(names[at]),
    ...cells.map((cell, column) => cellText(cell, marks[column])),
    String(total ?? ''),
  ];
  return alignColumns([head, ...rows.map(line)], 1);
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
  const isSingle = results.length === 1 && report.authors.length <= 1 && report.adjustments.length === 0;
  const settle = settleLines(unmatched);
  const tally = [
    ...(isSingle ? [] : [`${countVerdicts(results)}.`]),
    ...wrapped(paint.dim(`${countCaseRuns(results)}, in ${formatTime(elapsedMs)}.`)),
  ];
  return [
    ...[...new Set(report.checks.map(({ problem }) => problem))].flatMap((id) => [
      paint.bold(`${inertLine(id)} has changed`),
      ...findingLines(report.checks.filter(({ problem }) => problem === id)),
      '',
    ]),
    ...failureSection(results),
    ...(results.length === 0 ? [] : isSingle ? groupLines(results[0]) : [...tableLines(report), '']),
    ...leftovers,
    ...(settle.length > 0 ? ['', SETTLE_ADVICE, '', ...settle.map(inertLine), ''] : []),
    ...(results.length > 0 ? tally : unmatched.length > 0 ? [] : [NOTHING_CHANGED]),
    ...(open ? ['', paint.bold(open), ...advice.flatMap((line) => wrapped(`  ${line}`, 4))] : []),
  ];
}
