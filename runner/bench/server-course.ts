/** A large course at the end of its term, and a server that runs on it. */
import { closeSync, fsyncSync, openSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { Accounts } from '../src/server/store/accounts.ts';
import { Database } from '../src/server/store/database.ts';
import { hashPassword } from '../src/server/store/secrets.ts';
import { environment, type Figure, judge, SUM_C, umpire, workspace } from './harness.ts';
import { Client } from './server-client.ts';

export const PASSWORD = 'a chosen password';
const DAY_MS = 86_400_000;
export const PROBLEMS: string[] = Array.from({ length: 10 }, (_, at) => `p${at}`);
/** Each student's hundred submissions. Over half go to the problem that is rejudged. */
export const ATTEMPTS: string[] = [
  ...PROBLEMS.flatMap((id) => Array<string>(5).fill(id)),
  ...Array<string>(50).fill(PROBLEMS[0]),
];

/** The last ten attempts come after the deadline. */
const ON_TIME = 90;

function timeOf(turn: number): number {
  return Date.now() - (110 - turn) * DAY_MS;
}

/** Scores go up and down, and two in three are fractions. */
function scoreOf(turn: number): number {
  return ((turn * 37) % 97) + (turn % 3) / 3;
}

/** What every student should get for each problem. */
export const MARKS: number[] = PROBLEMS.map((id) => {
  const scores = ATTEMPTS.slice(0, ON_TIME).map((problem, turn) => (problem === id ? scoreOf(turn) : 0));
  return Math.round(Math.max(...scores) * 100) / 100;
});

/** It fails nine cases of ten, each of which puts its long input and output into the result. */
export const WRONG: string = SUM_C.replace(
  'printf',
  'for (int i = 0; a && i < 150; i++) printf("trying %d\\n", i); printf',
);
const CASES = Array.from({ length: 10 }, (_, at) => `  - { input: ${at} 7${' 0'.repeat(900)}, output: ${at + 7} }\n`);

/** Notes the most CPU time that the server's main thread spends between two timers, which other load hardly changes. */
const PROBE = `const fs = require('fs');
const cpuMs = () => fs.readFileSync('/proc/thread-self/schedstat', 'latin1').split(' ')[0] / 1e6;
let [last, longest] = [cpuMs(), 0];
if (require('worker_threads').isMainThread) {
  fs.writeFileSync('stall', '0');
  process.on('SIGUSR2', () => fs.writeFileSync('stall', String((longest = 0))));
  setInterval(() => {
    const spent = -last + (last = cpuMs());
    if (spent > longest) fs.writeFileSync('stall', String((longest = spent)));
  }, 5).unref();
}`;

export interface Server {
  dir: string;
  pid: number;
  url: string;
}

export async function course(students: number): Promise<{ dir: string; database: Database }> {
  const problems = PROBLEMS.flatMap((id) => [
    [`problems/${id}/cases.yaml`, `all:\n${CASES.join('')}`],
    [`problems/${id}/statement.md`, '# Sum\n\nPrint $a + b$.'],
    [`problems/${id}/solutions/reference.c`, SUM_C],
  ]);
  const dir = workspace({ ...Object.fromEntries(problems), 'p0.c': WRONG, 'probe.cjs': PROBE });
  const database = new Database(join(dir, 'umpire-data'));
  const [accounts, passwordHash] = [new Accounts(database), await hashPassword(PASSWORD)];
  const names = ['teacher', ...Array.from({ length: students }, (_, at) => `s${at}`)];
  database.transaction(() => {
    for (const name of names) accounts.add({ name, fullName: '', teacher: name === 'teacher' }, passwordHash);
  });
  return { dir, database };
}

/** Gives every student the same attempts, a day apart. It tells the size of a result. */
export async function seed(dir: string, database: Database): Promise<number> {
  const [result] = (await judge(dir, ['run', 'p0.c'])).results;
  // Without a log, the gigabytes are written only once.
  for (const pragma of ['journal_mode = OFF', 'synchronous = OFF']) database.all(`PRAGMA ${pragma}`);
  const addSubmissions = `INSERT INTO submissions (user_id, problem, language, trial, received_at, done)
    SELECT id, ?, 'c', 0, ? + id, 1 FROM users WHERE NOT teacher`;
  for (const [turn, problem] of ATTEMPTS.entries()) {
    const { id, changes } = database.run(addSubmissions, problem, timeOf(turn));
    const addToEach = (rows: string, ...values: (string | number)[]): unknown =>
      database.run(`INSERT INTO ${rows} FROM submissions WHERE id > ?`, ...values, id - changes);
    const score = scoreOf(turn);
    addToEach("sources SELECT id, json_object('source', ? || '// ' || id)", WRONG);
    addToEach(
      'judgings (submission_id, round, verdict, score, max_score) SELECT id, 0, ?, ?, ?',
      result.verdict,
      score,
      result.maxScore,
    );
    addToEach('results SELECT id, 0, ?', JSON.stringify({ ...result, score, exactScore: score }));
  }
  database.all('PRAGMA journal_mode = WAL');
  // Otherwise the server's first checkpoint would wait for all of it to reach the disk.
  const file = openSync(join(dir, 'umpire-data/umpire.db'), 'r');
  fsyncSync(file);
  closeSync(file);
  return JSON.stringify(result).length;
}

export async function withServer(dir: string, measure: (server: Server) => Promise<Figure[]>): Promise<Figure[]> {
  const [node, ...words] = umpire('serve', '--port', '0');
  const options = { cwd: dir, env: environment(), extendEnv: false, reject: false };
  const server = execa(node, ['--require', './probe.cjs', ...words], options);
  try {
    for await (const line of server) {
      const url = /^Umpire is at (\S+)\/$/.exec(line)?.[1];
      if (url) return await measure({ dir, url, pid: server.pid as number }).finally(() => server.kill('SIGINT'));
    }
    throw new Error((await server).stderr);
  } finally {
    server.kill('SIGINT');
    await server;
    rmSync(dir, { recursive: true });
  }
}

/** Signs the teacher in, and sets every problem as the assignment with the id 1. */
export async function teacherOf({ url }: Server): Promise<Client> {
  const teacher = new Client(url);
  await teacher.call('session', { name: 'teacher', password: PASSWORD });
  const [opensAt, deadline] = [-1, ON_TIME - 0.5].map((turn) => new Date(timeOf(turn)).toISOString());
  await teacher.call('assignments', { title: 'Term', problems: PROBLEMS, opensAt, deadline });
  return teacher;
}

export function peakMegabytes({ pid }: Server): number {
  return Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1024;
}
