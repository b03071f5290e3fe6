/** The server at the end of a large course, and at the start of its exam. */
import { strict as assert } from 'node:assert';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execaNode } from 'execa';
import { type Figure, median, ROOT, shownMs } from './harness.ts';
import { Client, timed } from './server-client.ts';
import {
  ATTEMPTS,
  course,
  MARKS,
  PASSWORD,
  PROBLEMS,
  peakMegabytes,
  type Server,
  seed,
  teacherOf,
  WRONG,
  withServer,
} from './server-course.ts';
import type { Visits } from './server-students.ts';

const STUDENTS = 1000;
const SIGN_INS = 300;
/** Each export, with a text that it has once for each student and problem, and its ending. */
const EXPORTS: [name: string, each: string, end: RegExp][] = [
  ['report.json', '"cases":[{', /]}\n$/],
  ['report.html', ' id="result-', /<\/html>\s*$/],
];

interface Grid {
  students: { cells: { score: number }[] }[];
}

async function studentsDuring(server: Server, name: string, work: () => Promise<unknown>): Promise<Figure> {
  const ipcInput: Visits = { url: server.url, password: PASSWORD, problems: PROBLEMS, source: WRONG };
  const students = execaNode(join(ROOT, 'runner/scripts/run.js'), ['runner/bench/server-students.ts'], { ipcInput });
  const measure = async (): Promise<void> => {
    await students.getOneMessage();
    process.kill(server.pid, 'SIGUSR2');
    await work().finally(() => students.sendMessage('stop'));
  };
  // The students' failure says more than the broken channel that it leaves.
  const [visited, measured] = await Promise.allSettled([students, measure()]);
  if (visited.status === 'rejected') throw visited.reason;
  if (measured.status === 'rejected') throw measured.reason;
  const times = visited.value.ipcOutput.at(-1) as number[];
  const stall = Number(readFileSync(join(server.dir, 'stall'), 'utf8'));
  return {
    name,
    value: Math.max(...times),
    unit: ' ms at most',
    atMost: 250,
    detail: `${times.length} requests, median ${shownMs(median(times))}; the event loop’s longest stretch took ${shownMs(stall)} of CPU time`,
  };
}

/** Gives a note on each. */
async function exportAll(teacher: Client): Promise<string[]> {
  const notes: string[] = [];
  const csv = await (await teacher.send('assignments/1/grades.csv')).text();
  assert.equal(csv.split('\n').filter((row) => row.includes(MARKS.join(','))).length, STUDENTS);
  for (const [name, each, ending] of EXPORTS) {
    const started = performance.now();
    const { bytes, count, end } = await teacher.download(`assignments/1/${name}`, each);
    assert.equal(count, STUDENTS * PROBLEMS.length, name);
    assert.match(end, ending);
    notes.push(`${name} of ${(bytes / 2 ** 20).toFixed(1)} MB in ${shownMs(performance.now() - started)}`);
  }
  return notes;
}

async function timeOfGrid(teacher: Client): Promise<number> {
  let text = '';
  const ms = await timed(async () => (text = await (await teacher.send('assignments/1/standings')).text()));
  const { students }: Grid = JSON.parse(text);
  assert.equal(students.length, STUDENTS);
  for (const { cells } of students)
    assert.deepEqual(
      cells.map(({ score }) => score),
      MARKS,
    );
  return ms;
}

export async function wholeTerm(): Promise<Figure[]> {
  const { dir, database } = await course(STUDENTS);
  const resultBytes = await seed(dir, database);
  return withServer(dir, async (server) => {
    const teacher = await teacherOf(server);
    const firstMs = await timeOfGrid(teacher);
    const gridTimes: number[] = [];
    const notes: string[] = [];
    const waits = await studentsDuring(server, 'Term, a student’s request', async () => {
      await teacher.call('problems/p0/rejudge', {});
      let isExporting = true;
      const watchGrid = async (): Promise<void> => {
        for (; isExporting || gridTimes.length < 5; await sleep(5000)) gridTimes.push(await timeOfGrid(teacher));
      };
      const [exported] = await Promise.all([exportAll(teacher).finally(() => (isExporting = false)), watchGrid()]);
      const { rejudge } = await teacher.call<{ rejudge: Record<string, unknown> }>('problems/p0/rejudge');
      if (rejudge.state !== 'running' || rejudge.judged === 0) throw new Error('the rejudge did not run throughout');
      notes.push(...exported, `${rejudge.judged} of ${rejudge.submissions} rejudged meanwhile`);
    });
    return [
      waits,
      {
        name: 'Term, the grid',
        value: Math.max(...gridTimes),
        unit: ' ms at most',
        atMost: 1000,
        detail: `median ${shownMs(median(gridTimes))} of ${gridTimes.length}, and ${shownMs(firstMs)} for the first after a start; ${STUDENTS} students, ${STUDENTS * ATTEMPTS.length} submissions, results of ${Math.round(resultBytes / 1024)} KB`,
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
    await teacherOf(server);
    let [rushMs, toldToWait] = [0, 0];
    /** It tries again when it is told to, as the page does. */
    const signIn = async (_: unknown, at: number): Promise<void> => {
      for (; ; toldToWait++) {
        const response = await new Client(server.url).send('session', { name: `s${at}`, password: PASSWORD });
        const [text, seconds] = [await response.text(), response.headers.get('retry-after')];
        if (response.ok) return assert.equal(JSON.parse(text).name, `s${at}`);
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
