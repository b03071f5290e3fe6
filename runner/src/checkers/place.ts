/** Finds the text around an offset, reading only a little on each side of it. */
import type { Place } from '../model/report.ts';
import { type Data, isContinuation, piecesOf, readPart } from '../storage/data.ts';
import { isSpace, NEWLINE } from './cursor.ts';

export const LINE_CONTEXT = 80;
const CONTEXT_LINES = 3;
/** How far a line's end is looked for, to show the lines below it. */
const MAX_LINE_BYTES = 1 << 16;

export type Span = [from: number, to: number];

export interface Position {
  line: number;
  /** How many tokens on the line end before the offset. */
  tokensBefore: number;
  /** Where the last few lines above start. */
  startsAbove: number[];
}

export function isNewline(byte: number): boolean {
  return byte === NEWLINE;
}

export function positionOf(data: Data, offset: number): Position {
  let [line, tokensBefore, inToken, base] = [1, 0, false, 0];
  const starts = new Array<number>(CONTEXT_LINES + 1).fill(0);
  for (const piece of piecesOf(data, offset)) {
    for (let at = 0; at < piece.length; at++) {
      const space = isSpace(piece[at]);
      if (inToken && space) tokensBefore++;
      inToken = !space;
      if (piece[at] !== NEWLINE) continue;
      starts[++line % starts.length] = base + at + 1;
      tokensBefore = 0;
    }
    base += piece.length;
  }
  const count = Math.min(CONTEXT_LINES, line - 1);
  const startsAbove = Array.from({ length: count }, (_, at) => starts[(line - count + at) % starts.length]);
  return { line, tokensBefore, startsAbove };
}

/** The whole characters around an offset, out to the nearest bounds or as far as `context` allows. */
export function spanAround(data: Data, offset: number, context: number, isBound: (byte: number) => boolean): Span {
  const start = Math.max(0, offset - context);
  const bytes = readPart(data, start, offset - start + context + 1);
  const middle = offset - start;
  let [from, to] = [middle, middle];
  while (from > 0 && !isBound(bytes[from - 1])) from--;
  while (to < Math.min(bytes.length, middle + context) && !isBound(bytes[to])) to++;
  if (from === 0 && start > 0) while (from < middle && isContinuation(bytes[from])) from++;
  while (to > middle && isContinuation(bytes[to])) to--;
  return [start + from, start + to];
}

function textOf(data: Data, [from, to]: Span): string {
  return readPart(data, from, to - from).toString();
}

/** An ellipsis, unless the data ends or has a bound at this offset. */
function cutAt(data: Data, offset: number, isBound: (byte: number) => boolean): string {
  return offset < 0 || offset >= data.length || isBound(readPart(data, offset, 1)[0]) ? '' : '…';
}

export function textAround(data: Data, offset: number, context: number, isBound: (byte: number) => boolean): string {
  const [from, to] = spanAround(data, offset, context, isBound);
  return cutAt(data, from - 1, isBound) + textOf(data, [from, to]) + cutAt(data, to, isBound);
}

function restOfLine(data: Data, offset: number): string {
  const [, end] = spanAround(data, offset, LINE_CONTEXT, isNewline);
  return textOf(data, [offset, end]).replace(/\r$/, '') + cutAt(data, end, isNewline);
}

export function placeOf(data: Data, [from, to]: Span, { line, startsAbove }: Position): Place {
  const [start] = spanAround(data, from, LINE_CONTEXT, isNewline);
  const ahead = readPart(data, to, MAX_LINE_BYTES);
  const below: string[] = [];
  let next = ahead.indexOf(NEWLINE) + 1;
  for (; next > 0 && to + next < data.length && below.length < CONTEXT_LINES; next = ahead.indexOf(NEWLINE, next) + 1)
    below.push(restOfLine(data, to + next));
  return {
    line,
    above: startsAbove.map((offset) => restOfLine(data, offset)),
    before: cutAt(data, start - 1, isNewline) + textOf(data, [start, from]),
    fault: textOf(data, [from, to]),
    after: restOfLine(data, to),
    below,
    ended: from >= data.length,
    continues: to + (next || ahead.length) < data.length,
  };
}
