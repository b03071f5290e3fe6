/** The judge's side of a run: which tests it asks for, and what became of each. */
import { closeSync, openSync, readFileSync, writeSync } from 'node:fs';
import type { SuiteEvent } from '../../framework.ts';

const EVENT_FD = 3;
const LONGEST_TEXT = 4000;
const MOST_FRAMES = 12;

export const BUILD: string = process.env.UMPIRE_BUILD ?? '';

const [token, ...ids] = readFileSync(0, 'utf8').split('\n').filter(Boolean);
closeSync(0);
// Otherwise the next file to be opened would become standard input.
openSync('/dev/null', 'r');

// Taken before a solution or a test can replace them.
const [write, stringify, exit, cpuUsage] = [writeSync, JSON.stringify, process.exit, process.cpuUsage] as const;
const bytesOf = Buffer.from.bind(Buffer);
const wanted = new Map(ids.map((id) => [id.slice(id.lastIndexOf('#') + 1), id]));
let printed = '';

for (const [name, fd] of [['stdout', 1] as const, ['stderr', 2] as const]) {
  process[name].write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
    const bytes = Buffer.from(chunk);
    printed += bytes.toString('utf8', 0, Math.max(0, LONGEST_TEXT - printed.length));
    writeAll(fd, bytes);
    const written = rest.at(-1);
    if (typeof written === 'function') queueMicrotask(() => written());
    return true;
  };
}

function writeAll(fd: number, bytes: Buffer): void {
  for (let at = 0; at < bytes.length; ) {
    try {
      at += write(fd, bytes, at);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
    }
  }
}

/** Undefined for a test that is not wanted. A name may hold what the solution returned, so the place alone decides. */
export function idOf(place: string, name: string): string | undefined {
  return wanted.size === 0 ? `${name.replace(/\s+/g, ' ')} #${place}` : wanted.get(place);
}

export function send(event: SuiteEvent): void {
  // Without a prototype, no `toJSON` of a solution's is called.
  writeAll(EVENT_FD, bytesOf(`\n${token} ${stringify({ __proto__: null, ...event })}\n`));
  if (event.event === 'done') exit(0);
}

export function cpuMs(): number {
  const { user, system } = cpuUsage();
  return Math.round((user + system) / 1000);
}

/** What was printed since the last call. */
export function takePrinted(): string | undefined {
  const text = printed;
  printed = '';
  return text || undefined;
}

export function cut(text: string): string {
  return text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text;
}

/** The solution's own frames. */
export function traceOf(stack: unknown): string | undefined {
  const isOwn = (line: string): boolean =>
    /^\s+at /.test(line) &&
    line.includes(`${BUILD}/`) &&
    !line.slice(line.indexOf(BUILD) + BUILD.length).includes('/.');
  const frames = String(stack).split('\n').filter(isOwn).slice(0, MOST_FRAMES);
  return frames.join('\n').replaceAll(`file://${BUILD}/`, '').replaceAll(`${BUILD}/`, '') || undefined;
}
