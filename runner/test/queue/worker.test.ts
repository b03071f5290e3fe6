import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { connect } from '../../src/queue/messages.ts';
import { processesUnder } from '../support/processes.ts';
import { courseWithUsers, startServer, WRONG } from '../support/server.ts';
import { need } from '../support/toolchains.ts';
import { background, folder, report, SUM_C, SUM_JS, under, until } from '../support/umpire.ts';

async function freePort() {
  const listener = createServer().listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const { port } = listener.address();
  await once(listener.close(), 'close');
  return port;
}

const withoutMeasurements = ({ results }) =>
  results.map(({ cases, ...rest }) => ({
    ...rest,
    cases: cases.map(({ cpuMs, wallMs, memoryKb, reused, ...kept }) => kept),
  }));

test.each([':p%w@127.0.0.1:1', ':p#w@127.0.0.1:1', '127.0.0.1:1/first'])('the address %s is refused', (rest) => {
  expect(() => connect(`redis://${rest}`, () => {})).toThrow('--queue takes an address');
});

test('workers with no shared disk give a local run’s results, though one is killed and Redis restarts', async (context) => {
  need(context, 'redis-server');
  const port = await freePort();
  const queue = ['--queue', `redis://:p%40ss@127.0.0.1:${port}/3`];
  const startRedis = () =>
    execa('redis-server', ['--port', String(port), '--bind', '127.0.0.1', '--save', '', '--requirepass', 'p@ss'], {
      cwd: folder(),
      reject: false,
    });
  const slow = SUM_C.replace('stdio.h', 'large.h').replace('printf', 'usleep(300000); printf');
  const { dir, one } = await courseWithUsers({
    'problems/sum/cases.yaml': `samples: [{ input: 1 2, output: 3 }]\nhidden: [{ input: 987654 1 }, { input: 5 5${' 0'.repeat(5000)} }, { input: 2 2, arguments: [a], files: { a: ${'x'.repeat(5000)} } }]`,
    'problems/sum/provided/large.h': `#include <stdio.h>\n${' '.repeat(5000)}`,
    'problems/sum/problem.yaml': 'checker: { program: check.ts }\nforbid: { syntax: [goto] }',
    'problems/sum/check.ts': 'export default ({ output, answer }) => ({ ok: output === answer })',
    ...Object.fromEntries(
      [slow, WRONG, 'int main(', slow, slow, slow, 'int main() { goto end; end:; }'].map((source, at) => [
        `submissions/s${at}/sum.c`,
        `${source}// ${at}`,
      ]),
    ),
    'submissions/script/sum.js': SUM_JS,
  });
  const caches = [folder(), folder()];
  const workers = ['c', 'c,javascript'].map((languages, at) =>
    background(folder(), ['worker', ...queue, '--languages', languages, '--jobs', '1'], {
      env: { UMPIRE_CACHE_DIR: caches[at] },
    }),
  );
  let redis = startRedis();
  let server;
  try {
    await until(() => workers.every(({ log }) => log.includes('Taking c.')), 'the workers');
    const grading = report(dir, ['grade', ...queue]);
    await until(
      () => /^\w+ \d+\/100/m.test(workers[1].log) && processesUnder(join(caches[0], 'builds')).length > 0,
      'the first worker to be in mid-run',
    );
    await workers[0].stop('SIGKILL');
    const [remote, local] = [await grading, await report(dir, ['grade'])];
    expect(withoutMeasurements(remote)).toEqual(withoutMeasurements(local));
    expect(remote.results.map(({ verdict }) => verdict).join(' ')).toBe('AC AC WA CE AC AC AC CE AC');

    server = await startServer(dir, queue);
    // No worker has this language, which must not cost the student their turn.
    expect((await server.submit(one.token, 'print(3)', { language: 'python' })).status).toBe(202);
    const { id } = (await server.submit(one.token, `${slow}// in flight`)).json;
    await until(
      async () => (await server.call(one.token, 'GET', `/api/submissions/${id}`)).json.progress?.cases.length > 0,
      'progress',
    );
    redis.kill('SIGKILL');
    await redis;
    const during = await server.submit(one.token, `${WRONG}// while Redis is away`);
    redis = startRedis();
    expect([
      during.status,
      (await server.verdict(one.token, id)).verdict,
      (await server.verdict(one.token, during.json.id)).verdict,
    ]).toEqual([202, 'AC', 'WA']);
  } finally {
    await Promise.all([server?.stop(), ...workers.map(({ stop }) => stop())]);
    redis.kill('SIGKILL');
  }
});

test('a worker checks memory for the server', async (context) => {
  need(context, 'redis-server');
  const port = await freePort();
  const queue = ['--queue', `redis://127.0.0.1:${port}`];
  const redis = execa('redis-server', ['--port', String(port), '--bind', '127.0.0.1', '--save', ''], {
    cwd: folder(),
    reject: false,
  });
  const worker = background(folder(), ['worker', ...queue, '--languages', 'c'], {
    env: { UMPIRE_CACHE_DIR: folder() },
  });
  let server;
  try {
    const { dir, one } = await courseWithUsers({
      'problems/sum/problem.yaml': 'groups: { samples: { sanitize: true } }',
    });
    await until(() => worker.log.includes('Taking c.'), 'the worker');
    server = await startServer(dir, queue);
    const { json } = await server.submit(
      one.token,
      `#include <stdlib.h>\n${SUM_C.replace('scanf', 'malloc(7); scanf')}`,
    );
    const { cases } = await server.verdict(one.token, json.id);
    expect(cases[0].message).toMatch(/^memory leak: 7 bytes .* at \w+\.c:3$/);
  } finally {
    await Promise.all([server?.stop(), worker.stop()]);
    redis.kill('SIGKILL');
  }
});

test('a worker runs cases that are code, and has included files, constants and scripts', async (context) => {
  need(context, 'redis-server');
  const port = await freePort();
  const queue = ['--queue', `redis://127.0.0.1:${port}`];
  const redis = execa('redis-server', ['--port', String(port), '--bind', '127.0.0.1', '--save', ''], {
    cwd: folder(),
    reject: false,
  });
  const worker = background(folder(), ['worker', ...queue, '--languages', 'c'], {
    env: { UMPIRE_CACHE_DIR: folder() },
  });
  let server;
  try {
    const { dir, one } = await courseWithUsers({
      'problems/sum/solutions/reference.c': 'int add(int a, int b) { return a + b; }\nint absent(void) { return 3; }',
      'problems/sum/cases.yaml': `samples: [{ code: 'printf("%d", add(1, 2));', output: 3 }]
rest: [{ code: 'printf("%d", absent());', output: 3 }]`,
    });
    await until(() => worker.log.includes('Taking c.'), 'the worker');
    server = await startServer(dir, queue);
    const { json } = await server.submit(one.token, 'int add(int a, int b) { return a - b; }');
    const { cases } = await server.verdict(one.token, json.id);
    expect(cases).toMatchObject([{ verdict: 'WA', code: 'printf("%d", add(1, 2));\n' }, { verdict: 'CE' }]);
    expect(JSON.stringify(cases)).not.toContain('absent');

    const contest = folder({
      ...under('problems/times', {
        'problem.yaml': `{ include: { c: hidden }, main: main.c, constants: { k: 3 }, processes: true,
          checker: { program: check, protocol: kattis } }`,
        'cases.yaml': 'all: [{ input: 2, output: 6 }]',
        'hidden/main.c': `#include <stdio.h>\n#include <unistd.h>\n#include <sys/wait.h>\nint times(int, int);${' '.repeat(5000)}
          int main(void) { int n; if (fork()) return wait(0) < 0; scanf("%d", &n); printf("%d\\n", times(n, {{k}})); }`,
        'check/build': 'cp compare run',
        'check/compare': '#!/bin/sh\nread got; [ "$got" = "$(cat "$2")" ] && exit 42; exit 4{{k}}',
      }),
      'submissions/a/times.c': 'int times(int a, int b) { return a * b; }',
      'submissions/b/times.c': 'int times(int a, int b) { return a + b; }',
    });
    const { results } = await report(contest, ['grade', ...queue]);
    expect(results.map(({ verdict }) => verdict)).toEqual(['AC', 'WA']);
  } finally {
    await Promise.all([server?.stop(), worker.stop()]);
    redis.kill('SIGKILL');
  }
});

test('a case above Redis’s value limit is judged, and a full Redis is named', async (context) => {
  need(context, 'redis-server');
  const port = await freePort();
  const url = `redis://127.0.0.1:${port}`;
  const limits = ['--proto-max-bulk-len', '1mb', '--client-query-buffer-limit', '1mb', '--maxmemory', '12mb'];
  const redis = execa('redis-server', ['--port', String(port), '--bind', '127.0.0.1', '--save', '', ...limits], {
    cwd: folder(),
    reject: false,
  });
  const worker = background(folder(), ['worker', '--queue', url, '--languages', 'c'], {
    env: { UMPIRE_CACHE_DIR: folder() },
  });
  const judge = async (megabytes) => {
    const dir = folder({
      'problems/sum/cases.yaml': 'samples: [{ input: { file: big.in }, output: 3 }]',
      'problems/sum/big.in': `1 ${' '.repeat(megabytes << 20)}2\n`,
      'submissions/a/sum.c': SUM_C,
    });
    return (await report(dir, ['grade', '--queue', url])).results;
  };
  try {
    await until(() => worker.log.includes('Taking c.'), 'the worker');
    expect(await judge(3)).toMatchObject([{ verdict: 'AC' }]);
    expect(await judge(14)).toMatchObject([
      { verdict: 'JE', score: null, message: expect.stringContaining('Redis is full: raise its maxmemory') },
    ]);
  } finally {
    await worker.stop();
    redis.kill('SIGKILL');
  }
});
