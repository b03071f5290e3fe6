/** A mark's steps in a gradebook's cell, which may also hold a teacher's words and an earlier run's comment. */
import { createHash } from 'node:crypto';
import { explanationOf } from '../marks/explain.ts';
import type { CommentColumn } from '../model/gradebook.ts';
import type { AuthorMarks, ClassMarks } from '../model/marks.ts';
import { escapeMarkup, visible } from './text.ts';

const MAX_LENGTH = 600;
const EARLIER = /\[Umpire: ([^[\]]*)#([\da-f]{4})\]/g;

export function commentOn(own: AuthorMarks, { columns, worth }: ClassMarks): string {
  const text = visible(`${own.total} of ${worth}. ${explanationOf(own, columns)}`.replace(/\s+/g, ' '));
  const letters = [...text.replaceAll('[', '(').replaceAll(']', ')')];
  return letters.slice(0, MAX_LENGTH).join('') + (letters.length > MAX_LENGTH ? '…' : '');
}

/** Tells whether a teacher has edited a comment. Only letters and digits count, as an HTML editor respells the rest. */
function checksumOf(text: string): string {
  const letters = text.normalize().replace(/&#?\w+;|[^\p{L}\p{N}]/gu, '');
  return createHash('sha256').update(letters).digest('hex').slice(0, 4);
}

/** The comment takes the place of an unedited earlier one. Otherwise it goes first, so that the cell is no formula. */
export function withComment(row: string[], { column, isHtml, formatColumn }: CommentColumn, text: string): string[] {
  const format = formatColumn === undefined ? '' : row[formatColumn].trim();
  const isMarkup = isHtml && format !== 'PLAIN_TEXT';
  const body = isMarkup ? escapeMarkup(text) : text;
  const comment = `[Umpire: ${body} #${checksumOf(body)}]`;
  let replaced = 0;
  const cells = [...row];
  cells[column] = row[column].replace(EARLIER, (whole, words, checksum) => {
    if (checksumOf(words) !== checksum) return whole;
    return replaced++ === 0 ? comment : '';
  });
  if (replaced === 0)
    cells[column] = isMarkup ? `<p>${comment}</p>${row[column]}` : [comment, row[column]].filter(Boolean).join(' ');
  if (formatColumn !== undefined && !format) cells[formatColumn] = 'SMART_TEXT';
  return cells;
}
