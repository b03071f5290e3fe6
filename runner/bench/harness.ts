import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import type { Report } from '../src/model/report.ts';

export const ROOT: string = fileURLToPath(new URL('../..', import.meta.url));
export const BIN: string = join(ROOT, 'runner/bin/umpire.cjs');
export const SCRATCH: string = mkdtempSync(join(tmpdir(), 'umpire-bench-'));
export const JOBS = '2';

export const SUM_C =
  '#include <stdio.h>\nint main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", a + b); }\n';

/** One line of the results. With a target, `value` must be at most `atMost` or at least `atLeast`. */
export interface Figure {
  name: string;
  value: number;
  unit: string;
  atMost?: number;
  atLeast?: number;
  detail?: string;
}

export type Benchmark = () => Promise<Figure[]>;

export function workspace(files: Record<string, string>): string {
  const dir = mkdtempSync(join(SCRATCH, 'w-'));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), text);
  }
  return dir;
}

/** Bare, because variables such as NODE_EXTRA_CA_CERTS slow Node's start-up and would flatter every ratio. */
export function environment(cache = join(SCRATCH, 'cache')): Record<string, string> {
  return { PATH: process.env.PATH ?? '', HOME: process.env.HOME ?? '', UMPIRE_CACHE_DIR: cache };
}

/** The milliseconds that a command takes. It must succeed. */
export async function time(cwd: string, [command, ...words]: string[], cache?: string): Promise<number> {
  const started = performance.now();
  await execa(command, words, { cwd, env: environment(cache), extendEnv: false, stdin: 'ignore', stdout: 'ignore' });
  return performance.now() - started;
}

export function umpire(...words: string[]): string[] {
  return [process.execPath, BIN, ...words, ...(words.includes('--jobs') ? [] : ['--jobs', JOBS])];
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** The median time of each command. They take turns, after a round to warm up, so that all meet the same machine. */
export async function race(cwd: string, rounds: number, commands: string[][]): Promise<number[]> {
  const times: number[][] = commands.map(() => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [at, command] of commands.entries()) times[at].push(await time(cwd, command));
  }
  return times.map((own) => median(own.slice(1)));
}

/** One run of Umpire with its own peak memory, not counting the programs that it starts. */
export function weigh(cwd: string, words: string[], cache?: string): ReturnType<typeof weighCommand> {
  return weighCommand(cwd, umpire(...words), cache);
}

export async function weighCommand(
  cwd: string,
  [node, ...rest]: string[],
  cache?: string,
): Promise<{ ms: number; megabytes: number }> {
  const peak = join(SCRATCH, 'peak');
  writeFileSync(
    `${peak}.cjs`,
    `process.on('exit', () => fs.writeFileSync(${JSON.stringify(peak)}, fs.readFileSync('/proc/self/status'))); const fs = require('fs');`,
  );
  writeFileSync(peak, '');
  const ms = await time(cwd, [node, '--require', `${peak}.cjs`, ...rest], cache);
  return { ms, megabytes: Number(/VmHWM:\s+(\d+)/.exec(readFileSync(peak, 'utf8'))?.[1]) / 1024 };
}

/** `through` is a command that Umpire runs under. */
export async function judge(cwd: string, words: string[], through: string[] = []): Promise<Report> {
  const [command, ...rest] = [...through, ...umpire(...words, '--json')];
  const { stdout, stderr } = await execa(command, rest, { cwd, env: environment(), extendEnv: false, reject: false });
  if (!stdout) throw new Error(stderr);
  return JSON.parse(stdout);
}

export function shownMs(ms: number): string {
  return ms < 1000 ? `${ms.toPrecision(3)} ms` : `${(ms / 1000).toPrecision(3)} s`;
}
