/** Starts a driver once, and reads what it reports. */
import { randomUUID } from 'node:crypto';
import type { Limits } from '../../model/limits.ts';
import { type Failure, failureOf } from '../../programs/failure.ts';
import type { Program } from '../../programs/program.ts';
import { WorkingFolder } from '../../programs/working-folder.ts';
import { type Facts, LOG, OUTPUT, type Runner } from '../../sandbox/launch.ts';
import type { Cache } from '../../storage/cache.ts';
import { discard, readAll } from '../../storage/data.ts';
import type { Framework, SuiteEvent, TestEnd } from './framework.ts';

export interface SuiteLaunch {
  cache: Cache;
  framework: Framework;
  program: Program;
  /** Those of one test. */
  limits: Limits;
}

export interface Transcript {
  facts: Facts;
  /** The limit that the process broke, or how it crashed. */
  failure?: Failure;
  /** Each with the CPU time of that test alone. */
  ended: TestEnd[];
  /** The test that was under way when the process ended. */
  unfinished?: { id: string; cpuMs?: number };
  loadError?: { message: string; trace?: string };
  isDone: boolean;
}

/** A driver's reports must fit, however little a problem lets a solution print. */
const MIN_OUTPUT_BYTES = 16 * 2 ** 20;

function eventsIn(text: string, token: string): SuiteEvent[] {
  return text
    .split(`${token} `)
    .slice(1)
    .flatMap((rest) => {
      try {
        return [JSON.parse(rest.split('\n', 1)[0]) ?? {}];
      } catch {
        // The process was stopped in the middle of this line.
        return [];
      }
    });
}

/** A solution shares the driver's process, so nothing in a report is taken to have its type. */
function checked(end: TestEnd, startMs?: number): TestEnd {
  const text = (value: unknown): string | undefined => (typeof value === 'string' && value ? value : undefined);
  const number = (value: unknown): number | undefined =>
    Number.isFinite(value) ? Math.max(0, value as number) : undefined;
  const score = number(end.score);
  return {
    ...end,
    name: text(end.name) ?? end.id,
    message: text(end.message),
    trace: text(end.trace),
    printed: text(end.printed),
    cpuMs: number(Number(end.cpuMs) - Number(startMs)),
    weight: number(end.weight),
    score: score && Math.min(1, score),
  };
}

/** No ids means all tests. */
export async function runDriver(runner: Runner, launch: SuiteLaunch, ids: string[]): Promise<Transcript> {
  const { cache, framework, program } = launch;
  const limits = {
    ...launch.limits,
    timeMs: launch.limits.timeMs + framework.overhead.timeMs,
    memoryKb: launch.limits.memoryKb + framework.overhead.memoryMb * 1024,
    outputBytes: Math.max(launch.limits.outputBytes, MIN_OUTPUT_BYTES),
  };
  const token = randomUUID();
  const input = { kind: 'input', data: Buffer.from(`${[token, ...ids].join('\n')}\n`) } as const;
  const folder = new WorkingFolder(cache, program, {}, { maxBytes: limits.diskBytes, writes: [] });
  const facts = await program
    .run(runner, program.asSolution(limits, [input, LOG, LOG, OUTPUT], { folder }))
    .finally(() => folder.remove());
  const events = eventsIn(readAll(facts.streams[3]).toString(), token);
  discard(facts.streams[3]);

  const transcript: Transcript = {
    facts,
    failure: failureOf(facts, limits, program.language),
    ended: [],
    isDone: false,
  };
  for (const event of events) {
    if (event.event === 'start') transcript.unfinished = { id: event.id, cpuMs: event.cpuMs };
    else if (event.event === 'done') transcript.isDone = true;
    else if (event.event === 'load-error')
      transcript.loadError ??= { message: String(event.message), trace: event.trace && String(event.trace) };
    else if (event.event === 'end') {
      transcript.ended.push(checked(event, transcript.unfinished?.cpuMs));
      transcript.unfinished = undefined;
    }
  }
  return transcript;
}
