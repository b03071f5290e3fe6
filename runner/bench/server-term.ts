/** The server at the end of a large course, and at the start of its exam. */
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { Accounts } from '../src/server/store/accounts.ts';
import { Database } from '../src/server/store/database.ts';
import { hashPassword } from '../src/server/store/secrets.ts';
import { environment, type Figure, judge, median, SUM_C, shownMs, umpire, workspace } from './harness.ts';
import { Client, timed } from './server-client.ts';

const STUDENTS = 1000;
const SIGN_INS = 300;
const PASSWORD = 'a chosen password';
const DAY_MS = 86_400_000;
const PROBLEMS = Array.from({ length: 10 }, (_, at) => `p${at}`);
/** Each student's hundred submissions. Over half go to the problem that is rejudged. */
const ATTEMPTS = [...PROBLEMS.flatMap((id) => Array<string>(5).fill(id)), ...Array<string>(50).fill(PROBLEMS[0])];
const EXPORTS = ['grades.csv', 'report.json', 'report.html'];

/** It fails nine cases of ten, each of which puts its long input and output into the result. */
const WRONG = SUM_C.replace('printf', 'for (int i = 0; a && i < 150; i++) printf("trying %d\\n", i); printf');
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

interface Server {
  dir: string;
  pid: number;
  url: string;
}

async function course(students: number): Promise<{ dir: string; database: Database; userIds: number[] }> {
  const problems = PROBLEMS.flatMap((id) => [
    [`problems/${id}/cases.yaml`, `all:\n${CASES.join('')}`],
    [`problems/${id}/statement.md`, '# Sum\n\nPrint $a + b$.'],
    [`problems/${id}/solutions/reference.c`, SUM_C],
  ]);
  const dir = workspace({ ...Object.fromEntries(problems), 'p0.c': WRONG, 'probe.cjs': PROBE });
  const database = new Database(join(dir, 'umpire-data'));
  database.startCheckpointing();
  const [accounts, passwordHash] = [new Accounts(database), await hashPassword(PASSWORD)];
  const add = (name: string): number =>
    accounts.add({ name, fullName: '', teacher: name === 'teacher' }, passwordHash).id;
  add('teacher');
  const userIds = database.transaction(() => Array.from({ length: students }, (_, at) => add(`s${at}`)));
  return { dir, database, userIds };
}

/** Gives the size of a result. */
async function seed(dir: string, database: Database, userIds: number[]): Promise<number> {
  const [result] = (await judge(dir, ['run', 'p0.c'])).results;
  const texts = new Map(PROBLEMS.map((problem) => [problem, JSON.stringify({ ...result, problem })]));
  const addSubmission = `INSERT INTO submissions (user_id, problem, language, trial, received_at, done) VALUES (?, ?, 'c', 0, ?, 1)`;
  const addJudging = 'INSERT INTO judgings (submission_id, round, verdict, score, max_score) VALUES (?, 0, ?, ?, ?)';
  for (const [turn, problem] of ATTEMPTS.entries())
    database.transaction(() => {
      for (const [at, userId] of userIds.entries()) {
        const { id } = database.run(addSubmission, userId, problem, Date.now() - (110 - turn) * DAY_MS);
        database.run('INSERT INTO sources VALUES (?, ?)', id, JSON.stringify({ source: `${WRONG}// ${id % 20}` }));
        database.run(addJudging, id, result.verdict, result.exactScore, result.maxScore);
        const text = (texts.get(problem) as string).replace(/"author":[^,]*/, `"author":"s${at}"`);
        database.run('INSERT INTO results VALUES (?, 0, ?)', id, text);
      }
    });
  return JSON.stringify(result).length;
}

async function withServer(dir: string, measure: (server: Server) => Promise<Figure[]>): Promise<Figure[]> {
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

async function signedIn({ url }: Server, name: string): Promise<Client> {
  const client = new Client(url);
  await client.call('session', { name, password: PASSWORD });
  return client;
}

/** Times the requests of ten students who read pages and submit for as long as the work takes. */
async function studentsDuring(server: Server, name: string, work: () => Promise<unknown>): Promise<Figure> {
  const students: Client[] = [];
  while (students.length < 10) students.push(await signedIn(server, `s${students.length}`));
  const visit = async (turn: number): Promise<number[]> => {
    const student = students[turn % students.length];
    const paths = ['problems', 'problems/p0', 'submissions'];
    if (turn % 11 > 0) return [await timed(() => student.download(paths[turn % paths.length]))];
    let id = 0;
    const sent = { problem: 'p0', language: 'c', source: `${WRONG}// visit ${turn}` };
    const submit = async (): Promise<unknown> => ({ id } = await student.call<{ id: number }>('submissions', sent));
    return [await timed(submit), await timed(() => student.download(`submissions/${id}`))];
  };
  for (const turn of [0, 1, 2, 3]) await visit(turn);
  process.kill(server.pid, 'SIGUSR2');
  const visits: Promise<number[]>[] = [];
  const timer = setInterval(() => visits.push(visit(visits.length + 1)), 50);
  await work().finally(() => clearInterval(timer));
  const times = (await Promise.all(visits)).flat();
  const stall = Number(readFileSync(join(server.dir, 'stall'), 'utf8'));
  return {
    name,
    value: Math.max(...times),
    unit: ' ms at most',
    atMost: 250,
    detail: `${times.length} requests, median ${shownMs(median(times))}; the event loop’s longest stretch took ${shownMs(stall)} of CPU time`,
  };
}

function peakMegabytes({ pid }: Server): number {
  return Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1024;
}

export async function wholeTerm(): Promise<Figure[]> {
  const { dir, database, userIds } = await course(STUDENTS);
  const resultBytes = await seed(dir, database, userIds);
  return withServer(dir, async (server) => {
    const teacher = await signedIn(server, 'teacher');
    const [opensAt, deadline] = [120, 1].map((days) => new Date(Date.now() - days * DAY_MS).toISOString());
    const { id } = await teacher.call<{ id: number }>('assignments', {
      title: 'Term',
      problems: PROBLEMS,
      opensAt,
      deadline,
    });
    const gridTimes: number[] = [];
    const notes: string[] = [];
    const waits = await studentsDuring(server, 'Term, a student’s request', async () => {
      await teacher.call('problems/p0/rejudge', {});
      let isExporting = true;
      const exportAll = async (): Promise<void> => {
        for (const name of EXPORTS) {
          let bytes = 0;
          const ms = await timed(async () => (bytes = await teacher.download(`assignments/${id}/${name}`)));
          notes.push(`${name} of ${(bytes / 2 ** 20).toFixed(1)} MB in ${shownMs(ms)}`);
        }
      };
      const watchGrid = async (): Promise<void> => {
        for (; isExporting || gridTimes.length < 5; await sleep(2000))
          gridTimes.push(await timed(() => teacher.download(`assignments/${id}/standings`)));
      };
      await Promise.all([exportAll().finally(() => (isExporting = false)), watchGrid()]);
      const { rejudge } = await teacher.call<{ rejudge: Record<string, unknown> }>('problems/p0/rejudge');
      if (rejudge.state !== 'running' || rejudge.judged === 0) throw new Error('the rejudge did not run throughout');
      notes.push(`${rejudge.judged} of ${rejudge.submissions} rejudged meanwhile`);
    });
    return [
      waits,
      {
        name: 'Term, the grid',
        value: Math.max(...gridTimes),
        unit: ' ms at most',
        atMost: 1000,
        detail: `median ${shownMs(median(gridTimes))}; ${STUDENTS} students, ${STUDENTS * ATTEMPTS.length} submissions, results of ${Math.round(resultBytes / 1024)} KB`,
      },
      {
        name: 'Term, the server’s memory',
        value: peakMegabytes(server),
        unit: ' MB',
        atMost: 500,
        detail: notes.join('; '),
      },
    ];
  });
}

export async function signInRush(): Promise<Figure[]> {
  return withServer((await course(SIGN_INS)).dir, async (server) => {
    let [rushMs, toldToWait] = [0, 0];
    /** It tries again when it is told to, as the page does. */
    const signIn = async (_: unknown, at: number): Promise<void> => {
      for (; ; toldToWait++) {
        const response = await new Client(server.url).send('session', { name: `s${at}`, password: PASSWORD });
        const [text, seconds] = [await response.text(), response.headers.get('retry-after')];
        if (response.ok) return;
        if (!seconds) throw new Error(text);
        await sleep(1000 * Number(seconds));
      }
    };
    const waits = await studentsDuring(server, 'Sign-ins, a student’s request', async () => {
      rushMs = await timed(() => Promise.all(Array.from({ length: SIGN_INS }, signIn)));
    });
    const detail = `with chosen passwords; told to wait ${toldToWait} times; the server held ${Math.round(peakMegabytes(server))} MB`;
    return [{ name: `Sign-ins, ${SIGN_INS} at once`, value: rushMs / 1000, unit: ' s', detail }, waits];
  });
}
