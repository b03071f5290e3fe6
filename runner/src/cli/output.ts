import { once } from 'node:events';
import { paint, wrapped } from '../reporters/terminal/style.ts';
import { inert } from '../reporters/text.ts';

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
