/** Users' text, made safe to show. */

import type { Result } from '../model/report.ts';
import { VERDICT_NAMES } from '../model/verdict.ts';

const INVISIBLE = /[^\P{Cc}\n\t]|[\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ufffe\uffff]/gu;

/** Spells out what could move a cursor, reorder text, or make an XML file invalid. */
export function visible(text: string): string {
  if (!/[^ -~\n]/.test(text)) return text;
  return text.toWellFormed().replace(INVISIBLE, (mark) => {
    const code = mark.charCodeAt(0);
    return code === 13
      ? '\\r'
      : code < 256
        ? `\\x${code.toString(16).padStart(2, '0')}`
        : `\\u${code.toString(16).padStart(4, '0')}`;
  });
}

/**
 * Makes text safe for terminals and logs. CI systems obey `::command::` at a line's start, and `##[command]` anywhere.
 */
export function inert(text: string): string {
  return visible(text)
    .replace(/^(\s*):(?=:)/gm, '$1\\x3a')
    .replace(/#(?=#(vso)?\[|#teamcity\[)/g, '\\x23');
}

export function inertLine(text: string): string {
  return inert(text.replaceAll('\n', '\\n').replaceAll('\t', ' '));
}

const FORMULA = /^\s*[=+\-@＝＋－＠]/;
/** Negative numbers and the "-" of an empty date are not escaped, because platforms must get them back unchanged. */
const HARMLESS = /^\s*[-+]?[\d.,]*%?\s*$/;

/** Escapes text that a spreadsheet would take for a formula. */
export function inertCell(text: string): string {
  return FORMULA.test(text) && !HARMLESS.test(text) ? `'${text}` : text;
}

export function escapeMarkup(text: string): string {
  return visible(text).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

export function firstLine(text: string): string {
  return text.split('\n', 1)[0];
}

export function scoreText({ score, maxScore }: Pick<Result, 'score' | 'maxScore'>): string {
  return `${score ?? '–'}/${maxScore}`;
}

/** What a result's row is called. */
export function ownerOf({ reference, authorName, path }: Result): string {
  return reference ? 'reference' : (authorName ?? path);
}

export function headline({ verdict, message }: Pick<Result, 'verdict'> & { message?: string }): string {
  return firstLine(message || VERDICT_NAMES[verdict]);
}

/** The file that started a solution, as reports show it. */
export function entryPath({ path, entry }: Pick<Result, 'path' | 'entry'>): string {
  if (!entry || path.endsWith(entry)) return path;
  return /\.(?!zip$)\w+$/i.test(path) && !entry.includes('/') ? `${path} (run from ${entry})` : `${path}/${entry}`;
}
