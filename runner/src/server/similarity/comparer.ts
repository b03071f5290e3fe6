/** Compares assignments one at a time in a process of their own, and keeps each one's latest report in memory. */
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { messageOf } from '../../model/errors.ts';
import { INSTALL_DIR } from '../../storage/install.ts';
import type { TaskLine } from './task.ts';

const SCRIPT = join(INSTALL_DIR, 'runner/dist/comparer.cjs');
const MAX_MINUTES = 30;

export interface Comparison {
  status: 'queued' | 'running' | 'done' | 'failed';
  /** The last report that was finished, as JSON. Only the process that made it and the browser ever parse it. */
  report?: Uint8Array;
  /** A hash of the task that gave the report. */
  digest?: string;
}

/** Hands over the task, which can be read only until `take` has ended. */
export type ReadTask = (take: (task: AsyncIterable<TaskLine>) => Promise<void>) => Promise<void>;

async function compared(lines: Buffer[]): Promise<Uint8Array> {
  const { execa } = await import('execa');
  const { stdout } = await execa(process.execPath, [SCRIPT], {
    input: Readable.from(lines, { objectMode: false }),
    encoding: 'buffer',
    timeout: MAX_MINUTES * 60_000,
  });
  return stdout;
}

export class Comparer {
  private readonly latest = new Map<number, Comparison>();
  private readonly warn: (text: string) => void;
  private queue: Promise<void> = Promise.resolve();

  constructor(warn: (text: string) => void) {
    this.warn = warn;
  }

  get(assignmentId: number): Comparison | undefined {
    return this.latest.get(assignmentId);
  }

  /** A comparison that has begun may have missed new work, so only one that still waits is joined. */
  start(assignmentId: number, readTask: ReadTask): Comparison {
    const before = this.latest.get(assignmentId);
    if (before?.status === 'queued') return before;
    const comparison: Comparison = { ...before, status: 'queued' };
    this.latest.set(assignmentId, comparison);
    this.queue = this.queue
      .then(() => this.run(comparison, readTask, before))
      .catch((error: unknown) => {
        comparison.status = 'failed';
        this.warn(`the work of assignment ${assignmentId} could not be compared: ${messageOf(error)}`);
      });
    return comparison;
  }

  private async run(comparison: Comparison, readTask: ReadTask, before?: Comparison): Promise<void> {
    comparison.status = 'running';
    const lines: Buffer[] = [];
    const hash = createHash('sha256');
    await readTask(async (task) => {
      for await (const line of task) {
        const bytes = Buffer.from(`${JSON.stringify(line)}\n`);
        hash.update(bytes);
        lines.push(bytes);
      }
    });
    const digest = hash.digest('hex');
    comparison.report = digest === before?.digest ? before.report : await compared(lines);
    comparison.digest = digest;
    comparison.status = 'done';
  }
}
