import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import type { Credentials } from '../src/server/routes/people-shapes.ts';
import { environment, type Figure, median, SUM_C, shownMs, umpire, workspace } from './harness.ts';
import { sumProblem } from './rivals.ts';
import { Client, timed } from './server-client.ts';

const STUDENTS = 300;
const RUSH_MS = 10_000;

async function measure(url: string, key: string): Promise<Figure[]> {
  const teacher = new Client(url);
  await teacher.call('setup', { key, name: 'teacher', password: 'a long password' });
  const roster = btoa(`id\n${Array.from({ length: STUDENTS }, (_, at) => `s${at}\n`).join('')}`);
  const accounts = await teacher.call<Credentials[]>('users', { roster });
  const students = accounts.map(() => new Client(url));
  for (const [at, student] of students.entries()) await student.call('session', accounts[at]);

  const idle: number[] = [];
  while (idle.length < 9) idle.push(await timed(() => teacher.submit(`${SUM_C}// idle ${idle.length}`, 0)));

  const started = performance.now();
  let rushMs: number | undefined;
  const rush = Promise.all(
    students.map((student, at) => sleep((RUSH_MS * at) / STUDENTS).then(() => student.submit(`${SUM_C}// ${at}`, 100))),
  ).finally(() => {
    rushMs = performance.now() - started;
  });
  const pages: Promise<number>[] = [];
  for (; rushMs === undefined; await sleep(50)) {
    const visitor = students[pages.length % STUDENTS];
    pages.push(
      timed(() =>
        Promise.all([
          fetch(url).then((page) => page.text()),
          ...['session', 'problems/sum', 'submissions'].map((path) => visitor.call(path)),
        ]),
      ),
    );
  }
  const times = (await Promise.all(pages)).sort((a, b) => a - b);
  const accepted = (await rush).filter(({ verdict }) => verdict === 'AC').length;
  return [
    {
      name: 'Server, a rush of submissions',
      value: accepted,
      unit: ` AC of ${STUDENTS}`,
      atLeast: STUDENTS,
      detail: `sent within 10 s, all judged after ${shownMs(rushMs)}`,
    },
    {
      name: 'Server, a page in that rush',
      value: times[Math.floor(0.95 * times.length)],
      unit: ' ms at p95',
      atMost: 200,
      detail: `${times.length} pages of four requests`,
    },
    {
      name: 'Server, submit to verdict',
      value: median(idle),
      unit: ' ms',
      atMost: 200,
      detail: 'idle, with the build and the ten runs included',
    },
  ];
}

export async function serverLoad(): Promise<Figure[]> {
  const [node, ...words] = umpire('serve', '--port', '0');
  const files = { ...sumProblem(10), 'problems/sum/statement.md': '# Sum\n\nPrint $a + b$.' };
  const server = execa(node, words, { cwd: workspace(files), env: environment(), extendEnv: false, reject: false });
  try {
    for await (const line of server) {
      const [, url, key] = /^(http\S+)\/#setup\/(\S+)$/.exec(line) ?? [];
      if (url) return await measure(url, key).finally(() => server.kill('SIGINT'));
    }
    throw new Error((await server).stderr);
  } finally {
    server.kill('SIGINT');
  }
}
