import { chmodSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { handOver, IS_ROOT, umpireAsOrdinaryUser } from '../support/ordinary-user.ts';
import { background, folder, read, SUM_C, SUM_CASES, umpire, until, write } from '../support/umpire.ts';
import { inC, mutated } from './attempts.ts';

const WORDS = ['run', 'upload', '--sandbox', 'required', '--gradescope', 'results.json'];
const NO_LANDLOCK = { UMPIRE_MAX_LANDLOCK: '0' };
const resultsIn = (dir) => JSON.parse(read(dir, 'results.json'));

async function grade(files, env = {}) {
  const dir = folder({ 'problems/sum/cases.yaml': SUM_CASES, 'upload/sum.c': SUM_C, ...files });
  await umpire(dir, WORDS, { env });
  return resultsIn(dir);
}

test.each([
  [
    'the language is not installed',
    { 'umpire.yaml': 'languages: { c: { program: no-such-cc } }' },
    {},
    /no no-such-cc/,
  ],
  ['nothing can build the supervisor', {}, { UMPIRE_SUPERVISOR_FLAGS: '-DA -DB', PATH: '' }, /no C compiler/],
])('when %s, results.json says so and has no score', async (_, files, env, cause) => {
  const results = await grade(files, env);
  expect([results.score, results.tests, results.output]).toEqual([undefined, undefined, expect.stringMatching(cause)]);
});

test('a mistake in a problem file is kept for the teacher, since it may quote a hidden case', async () => {
  const results = await grade({ 'problems/sum/cases.yaml': `${SUM_CASES}  - { input: 1, secret987: 2 }\n` });
  expect(results).toMatchObject({
    output: expect.stringContaining('has a mistake'),
    extra_data: { causes: [expect.stringMatching(/cases\.yaml.*secret987/s)] },
  });
  expect([results.score, results.output.includes('secret987')]).toEqual([undefined, false]);
});

test('a source that matches no problem leaves the mark open', async () => {
  const dir = folder({
    'problems/sum/cases.yaml': SUM_CASES,
    'problems/max/cases.yaml': SUM_CASES,
    'upload/work.c': SUM_C,
  });
  await umpire(dir, WORDS);
  expect([resultsIn(dir).score, resultsIn(dir).output]).toEqual([
    undefined,
    expect.stringContaining('work.c was not judged'),
  ]);
});

test('a run that is killed leaves results that say so, in place of earlier ones', async () => {
  const source = '#include <unistd.h>\nint main(void) { sleep(4); }';
  const dir = folder({ 'problems/sum/cases.yaml': SUM_CASES, 'upload/sum.c': source, 'results.json': '{"score":1}' });
  const running = background(dir, WORDS);
  await until(() => resultsIn(dir).output);
  await running.stop('SIGKILL');
  expect([resultsIn(dir).score, resultsIn(dir).output]).toEqual([undefined, expect.stringContaining('was stopped')]);
});

test('without Landlock or root, results.json says that nothing could be contained', async () => {
  const dir = folder({ 'problems/sum/cases.yaml': SUM_CASES, 'upload/sum.c': SUM_C });
  handOver(dir);
  await umpireAsOrdinaryUser(dir, WORDS, { env: { ...NO_LANDLOCK, UMPIRE_CACHE_DIR: join(dir, 'cache') } });
  expect([resultsIn(dir).score, resultsIn(dir).output]).toEqual([undefined, expect.stringContaining('no Landlock')]);
});

describe.skipIf(!IS_ROOT).each([
  ['Landlock', NO_LANDLOCK],
  ['Landlock or seccomp', { ...NO_LANDLOCK, ...mutated('ABSENT_seccomp') }],
])('as root without %s', (_, absent) => {
  /** Every folder is open to all, as an unpacked autograder's are. */
  function autograder(filesIn) {
    const [dir, temporary] = [folder(), folder()];
    for (const path of [dir, temporary]) chmodSync(path, 0o755);
    write(dir, filesIn(dir, temporary));
    return { dir, temporary, env: { ...absent, TMPDIR: temporary, PATH: '/usr/bin:/bin' } };
  }

  test('right solutions get their marks, and the results say how they ran', async () => {
    const large = `samples: [{ input: "1 2${' '.repeat(200_000)}", output: 3 }]`;
    const { dir, temporary, env } = autograder(() => ({
      'problems/sum/cases.yaml': SUM_CASES,
      'problems/large/cases.yaml': large,
      'problems/talk/cases.yaml': 'samples: [{ input: 1 }]',
      'problems/talk/problem.yaml': 'interactor: { program: talk.ts }',
      'problems/talk/talk.ts': "export default ({ write, readLine }) => (write('1 2'), { ok: readLine() === '3' });",
      'upload/talk.c': SUM_C,
      'upload/sum.c': SUM_C,
      'upload/large.py': 'print(sum(map(int, open("/dev/stdin").read().split())), file=open("/dev/stdout", "w"))',
    }));
    const { exitCode, stdout } = await umpire(dir, [...WORDS, '--json'], { env });
    expect(resultsIn(dir), stdout).toMatchObject({ score: 300, output: expect.stringContaining('unprivileged user') });
    expect([exitCode, JSON.parse(stdout).sandbox]).toMatchObject([
      0,
      { contained: false, protections: expect.arrayContaining(['unprivileged-user']) },
    ]);
    expect([statSync(dir).mode & 0o777, readdirSync(temporary)]).toEqual([0o755, []]);
  });

  test('no solution or build reaches the answers, the results or the cache', async () => {
    const attempts = (dir) => ({
      root: 'return !getuid() || !getgid() || getgroups(0, NULL) || !setuid(0);',
      answers: `return can_open("${dir}/problems/root/cases.yaml", O_RDONLY);`,
      results: `return can_open("${dir}/results.json", O_WRONLY);`,
      cache: 'return opendir("..") || opendir("../../contents") || opendir("../../cases") || opendir("../../scratch");',
      folder: 'return can_open("note", O_WRONLY | O_CREAT);',
      build: `__asm__(".pushsection .rodata\\n.incbin \\"${dir}/problems/root/cases.yaml\\"\\n.popsection"); return 1;`,
    });
    const { dir, env } = autograder((path) =>
      Object.fromEntries(
        Object.entries(attempts(path)).flatMap(([name, body]) => [
          [`problems/${name}/cases.yaml`, 'samples: [{ input: "", output: refused }]'],
          [`upload/${name}.c`, inC(body)],
        ]),
      ),
    );
    const verdicts = async (...words) => {
      const { results } = JSON.parse((await umpire(dir, [...WORDS, '--json', ...words], { env })).stdout);
      return Object.fromEntries(results.map(({ problem, verdict }) => [problem, verdict]));
    };
    expect(await verdicts()).toEqual({
      root: 'AC',
      answers: 'AC',
      results: 'AC',
      cache: 'AC',
      folder: 'AC',
      build: 'CE',
    });
    expect(new Set(Object.values(await verdicts('--sandbox', 'off')))).toEqual(new Set(['WA']));
  });
});
