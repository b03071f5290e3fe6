import type { Outcome, Result } from '../../model/report.ts';
import { decidingCase } from '../../model/scoring.ts';
import { counted } from '../../model/units.ts';
import { isFailure } from '../../model/verdict.ts';
import { COUNTEREXAMPLE_HEADING, counterexampleDetails, detailsOf } from '../details.ts';
import { entryPath, inert, inertLine, scoreText } from '../text.ts';
import { clipped, paint, paintVerdict, terminalWidth, widthOf, wrapped } from './style.ts';

const SHOWN_LINES = 8;
const MESSAGE_LINES = 20;

/** Cuts a line to twice the width. A terminal gets it as two rows, and a log as one line. */
function twoRows(line: string, width: number): string[] {
  if (!process.stdout.isTTY || widthOf(line) <= width) return [clipped(line, 2 * width)];
  const first = clipped(line, width).slice(0, -1);
  return [first, clipped(line.slice(first.length), width)];
}

/**
 * Quotes a program's or a file's text behind a vertical bar, so that no line of it can act as a command in a CI log.
 */
export function quotedBlock(text: string, maxLines = Infinity, keepEnd = false): string[] {
  const lines = inert(text).replaceAll('\t', '    ').split('\n');
  const head = keepEnd ? maxLines >> 1 : maxLines;
  const gap = paint.dim('…');
  const kept =
    lines.length <= maxLines + 1
      ? lines
      : [...lines.slice(0, head), gap, ...(keepEnd ? lines.slice(head - maxLines) : [])];
  const rowsOf = (line: string): string[] =>
    maxLines === Infinity || line === gap ? [line] : twoRows(line, terminalWidth() - 4);
  return kept.flatMap((line) => rowsOf(line).map((row, at) => `  ${paint.dim(at === 0 ? '│' : '↪')} ${row}`));
}

export function labelled(name: string, text: string, maxLines = Infinity): string[] {
  const label = inertLine(name);
  if (label === 'hint' || label === 'note') return wrapped(`  ${paint.yellow(`${label}:`)} ${inertLine(text)}`, 8);
  if (text === '') return [`  ${paint.dim(`${label}: (empty)`)}`];
  return [
    `  ${paint.dim(`${label}:`)}`,
    ...quotedBlock(text, label === 'stderr' ? 2 * maxLines : maxLines, label === 'stderr'),
  ];
}

export function messageLines(message: string, lead = '  '): string[] {
  const [first, ...rest] = message.split('\n');
  return [
    ...wrapped(lead + inertLine(first), widthOf(lead)),
    ...(rest.length > 0 ? quotedBlock(rest.join('\n'), MESSAGE_LINES) : []),
  ];
}

function outcomeLines(outcome: Outcome): string[] {
  return detailsOf(outcome, SHOWN_LINES).flatMap(([label, text]) => labelled(label, text, SHOWN_LINES));
}

function searchLines({ counterexample: found, searchNote }: Result): string[] {
  const note = searchNote === undefined ? [] : labelled('note', searchNote);
  if (!found) return note;
  return [
    ...messageLines(`${COUNTEREXAMPLE_HEADING}: ${found.message ?? found.verdict}`),
    ...counterexampleDetails(found, MESSAGE_LINES).flatMap(([label, text]) => labelled(label, text, MESSAGE_LINES)),
    ...note,
  ];
}

export function failureLines(result: Result, detailed: boolean): string[] {
  const { verdict, message, cases } = result;
  const deciding = decidingCase(cases);
  const failing = cases.filter((item) => isFailure(item.verdict)).length;
  const facts = [
    result.problem,
    scoreText(result),
    ...(failing > 0 ? [`${failing} of ${counted(cases.length, 'case')} failed`] : []),
  ];
  const name = `${paintVerdict(verdict)} ${paint.bold(inertLine(entryPath(result)))}`;
  const aside = paint.dim(`(${inertLine(facts.join(', '))})`);
  const title = wrapped(`${name} ${aside}`).length > 1 ? [name, `  ${aside}`] : [`${name} ${aside}`];
  if (verdict === 'CE' && !deciding?.code) return [...title, ...quotedBlock(message, detailed ? MESSAGE_LINES : 3)];
  if (detailed || !deciding)
    return [...title, ...messageLines(message), ...(deciding ? outcomeLines(deciding) : []), ...searchLines(result)];
  return [...title, ...messageLines(message), ...(deciding.hint ? labelled('hint', deciding.hint) : [])];
}
