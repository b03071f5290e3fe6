import { once } from 'node:events';
import { paint } from '../reporters/terminal/style.ts';
import { inert } from '../reporters/text.ts';

export function printLines(lines: string[]): void {
  if (lines.length > 0) process.stdout.write(`${lines.join('\n')}\n`);
}

export async function printPieces(pieces: Iterable<string>): Promise<void> {
  for (const piece of pieces) {
    if (!process.stdout.write(piece) && !process.stdout.destroyed) await once(process.stdout, 'drain').catch(() => {});
  }
}

export function printWarning(text: string): void {
  process.stderr.write(`${paint.yellow('warning:')} ${inert(text)}\n`);
}

export function printError(text: string): void {
  process.stderr.write(`${paint.red('error:')} ${inert(text).replaceAll('\n', '\n  ')}\n`);
}
