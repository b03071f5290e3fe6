/** An output as a person sees it in a terminal. */
import { JudgeError } from '../../model/errors.ts';
import { formatBytes } from '../../model/units.ts';
import { type Data, readAll } from '../../storage/data.ts';
import { isSpace, NEWLINE } from '../cursor.ts';
import { quoted } from '../describe.ts';

const [RETURN, ESCAPE, SPACE, MINUS, BRACKET] = [13, 27, 32, 45, 91];
/** A string cannot hold much more. */
const MAX_BYTES = 256 << 20;
const SHOWN_LENGTH = 80;

export function wholeOf(data: Data): Buffer {
  if (data.length > MAX_BYTES)
    throw new JudgeError(`this checker reads at most ${formatBytes(MAX_BYTES)}, and got ${formatBytes(data.length)}`);
  return readAll(data);
}

/** Where the colour or cursor code at `start` ends, or 0 if there is none. */
function endOfCode(bytes: Buffer, start: number): number {
  if (bytes[start + 1] !== BRACKET) return 0;
  let at = start + 2;
  while (bytes[at] >= 0x30 && bytes[at] <= 0x3f) at++;
  return bytes[at] >= 0x40 && bytes[at] <= 0x7e ? at + 1 : 0;
}

/**
 * Without colour codes, and with LF for every line end. `evened` also makes one space of each run of blanks, and "-" of
 * a typeset minus sign.
 */
export function visibleText(data: Data, evened: boolean): string {
  const bytes = wholeOf(data);
  const kept = Buffer.allocUnsafe(bytes.length);
  let size = 0;
  for (let at = 0; at < bytes.length; at++) {
    let byte = bytes[at];
    const codeEnd = byte === ESCAPE ? endOfCode(bytes, at) : 0;
    if (codeEnd > 0) at = codeEnd - 1;
    if (codeEnd > 0 || (byte === RETURN && bytes[at + 1] === NEWLINE)) continue;
    if (byte === RETURN) byte = NEWLINE;
    else if (evened) {
      if (byte === 0xc2 && bytes[at + 1] === 0xa0) [byte, at] = [SPACE, at + 1];
      else if (byte === 0xe2 && bytes[at + 1] === 0x88 && bytes[at + 2] === 0x92) [byte, at] = [MINUS, at + 2];
      else if (byte !== NEWLINE && isSpace(byte)) byte = SPACE;
      if (byte === SPACE && kept[size - 1] === SPACE) continue;
    }
    kept[size++] = byte;
  }
  return kept.toString('utf8', 0, size);
}

/** Those that are not blank, each with its number and without the blanks at its end. */
export function* filledLines(text: string): Generator<{ text: string; line: number }> {
  for (let [start, line] = [0, 1]; start < text.length; line++) {
    const found = text.indexOf('\n', start);
    const end = found < 0 ? text.length : found;
    const filled = end > start && text.slice(start, end).trimEnd();
    if (filled) yield { text: filled, line };
    start = end + 1;
  }
}

export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = 0; at < offset; at++) if (text.charCodeAt(at) === NEWLINE) line++;
  return line;
}

export function shortened(text: string): string {
  return text.length > SHOWN_LENGTH ? `${text.slice(0, SHOWN_LENGTH).toWellFormed()}…` : text;
}

export function cited(text: string): string {
  return quoted(shortened(text));
}

/** What stands around an offset, on its line. */
export function citedAround(text: string, offset: number): string {
  const reach = SHOWN_LENGTH / 2;
  const before = text.slice(Math.max(0, offset - reach), offset).split('\n');
  const head = before.length === 1 && offset > reach ? '…' : '';
  return cited(`${head}${before.at(-1)}${text.slice(offset, offset + SHOWN_LENGTH + 1).split('\n')[0]}`.toWellFormed());
}
