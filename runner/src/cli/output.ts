import { once } from 'node:events';
import { groupBy } from '../model/lists.ts';
import { paint, wrapped } from '../reporters/terminal/style.ts';
import { inert } from '../reporters/text.ts';

const MAX_ALIKE = 10;
const SHOWN_OF_MANY = 3;

export function printLines(lines: string[]): void {
  if (lines.length > 0) process.stdout.write(`${lines.join('\n')}\n`);
}

export async function printPieces(pieces: Iterable<string>): Promise<void> {
  for (const piece of pieces) {
    if (!process.stdout.write(piece) && !process.stdout.destroyed) await once(process.stdout, 'drain').catch(() => {});
  }
}

/** Wraps only the first line, because the others may be a program's output or lines to copy. */
function printLabelled(label: string, text: string): void {
  const [first, ...rest] = inert(text).split('\n');
  const lines = [...wrapped(`${label} ${first}`), ...rest.map((line) => `  ${line}`)];
  process.stderr.write(`${lines.join('\n')}\n`);
}

export function printWarning(text: string): void {
  printLabelled(paint.yellow('warning:'), text);
}

export function printError(text: string): void {
  printLabelled(paint.red('error:'), text);
}

/** Of many mistakes that differ only in their numbers and quoted text, the first few stand for all. */
export function printMistakes(mistakes: string[]): void {
  const formOf = (text: string): string => text.replace(/"(?:\\.|[^"\\])*"|\d+/g, '');
  const groups = groupBy(mistakes, formOf);
  for (const text of mistakes) {
    const alike = groups.get(formOf(text)) as string[];
    if (alike.length <= MAX_ALIKE || alike.slice(0, SHOWN_OF_MANY - 1).includes(text)) printError(text);
    else if (alike[SHOWN_OF_MANY - 1] === text)
      printError(`${text}\n… and ${alike.length - SHOWN_OF_MANY} more like it`);
  }
}
