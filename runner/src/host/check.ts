import { closeSync, openSync, readSync, writeFileSync } from 'node:fs';
import { inspect } from 'node:util';
import type { CheckerArguments, InteractorArguments, Ruling } from '../model/authoring.ts';
import { codeOf } from '../model/errors.ts';
import type { Tasks } from '../modules/tasks.ts';
import { readAll } from '../storage/data.ts';
import { describeFailure, type Entry, Misuse } from './load.ts';

function asRuling(returned: unknown): Ruling {
  const { ok, message, score } = Object(returned);
  const scoreFits = score === undefined || (typeof score === 'number' && score >= 0 && score <= 1);
  if (typeof ok === 'boolean' && scoreFits)
    return { ok, score, message: message === undefined ? undefined : String(message) };
  const shown = inspect(returned, { maxStringLength: 60, breakLength: Infinity }).slice(0, 200);
  throw new Misuse(`must return { ok: true or false, message?, score?: 0 to 1 }, but returned ${shown}`);
}

export async function check(load: () => Entry, { input, output, answer }: Tasks['check']['request']): Promise<Ruling> {
  const texts: CheckerArguments = {
    input: readAll(input).toString(),
    output: readAll(output).toString(),
    answer: readAll(answer).toString(),
  };
  return asRuling(await load()(texts));
}

/** Its ends may be descriptors that are open already, which are left open. */
type Talk = Omit<Tasks['interact']['request'], 'toSolution' | 'fromSolution'> &
  Record<'toSolution' | 'fromSolution', string | number>;

/** The interactor's ends of the two FIFOs. They are opened in the order in which the solution's ends are. */
class Conversation {
  sawEnd = false;
  flooded = false;
  private readonly toSolution: number;
  private readonly fromSolution: number;
  private readonly opened: number[] = [];
  private readonly started: number;
  private waitedMs = 0;
  private room: number;
  private unread: Buffer = Buffer.alloc(0);

  constructor({ toSolution, fromSolution, outputBytes }: Talk) {
    this.toSolution = this.open(toSolution, 'w');
    this.fromSolution = this.open(fromSolution, 'r');
    this.room = outputBytes;
    this.started = performance.now();
  }

  private open(end: string | number, flags: string): number {
    if (typeof end === 'number') return end;
    const descriptor = openSync(end, flags);
    this.opened.push(descriptor);
    return descriptor;
  }

  get busyMs(): number {
    return performance.now() - this.started - this.waitedMs;
  }

  private waitFor<T>(step: () => T): T {
    const before = performance.now();
    try {
      return step();
    } finally {
      this.waitedMs += performance.now() - before;
    }
  }

  readLine = (): string | null => {
    const pieces: Buffer[] = [];
    while (!this.unread.includes(10)) {
      pieces.push(this.unread);
      const chunk = Buffer.allocUnsafe(4000);
      this.unread = chunk.subarray(0, this.flooded ? 0 : this.waitFor(() => readSync(this.fromSolution, chunk)));
      this.room -= this.unread.length;
      this.flooded ||= this.room < 0;
      if (this.unread.length > 0) continue;
      this.sawEnd = true;
      return this.flooded ? null : Buffer.concat(pieces).toString() || null;
    }
    const end = this.unread.indexOf(10);
    pieces.push(this.unread.subarray(0, end));
    this.unread = this.unread.subarray(end + 1);
    return Buffer.concat(pieces).toString().replace(/\r$/, '');
  };

  write = (text: string | number): void => {
    try {
      this.waitFor(() => writeFileSync(this.toSolution, String(text).endsWith('\n') ? String(text) : `${text}\n`));
    } catch (error) {
      // The solution has ended. What it printed before that can still be read.
      if (codeOf(error) !== 'EPIPE') throw error;
    }
  };

  close(): void {
    for (const descriptor of this.opened) closeSync(descriptor);
  }
}

export async function interact(load: () => Entry, request: Talk): Promise<Tasks['interact']['reply']> {
  const conversation = new Conversation(request);
  const state = (): Tasks['interact']['reply'] => ({
    sawEnd: conversation.sawEnd,
    flooded: conversation.flooded,
    busyMs: conversation.busyMs,
  });
  try {
    const given: InteractorArguments = {
      input: readAll(request.input).toString(),
      answer: readAll(request.answer).toString(),
      readLine: conversation.readLine,
      write: conversation.write,
    };
    return { ruling: asRuling(await load()(given)), ...state() };
  } catch (error) {
    if (!conversation.sawEnd) throw error;
    return { crash: describeFailure(error), ...state() };
  } finally {
    conversation.close();
  }
}
