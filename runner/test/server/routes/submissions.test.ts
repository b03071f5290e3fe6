import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { courseWithUsers, startServer } from '../../support/server.ts';
import { SUM_C, until, write } from '../../support/umpire.ts';

const EXAMPLES = join(import.meta.dirname, '../../../../examples/problems');
const example = (path) => readFileSync(join(EXAMPLES, path), 'utf8');
const filesOf = (texts) => Object.entries(texts).map(([name, text]) => ({ name, text }));

let dir, teacher, one, two, server, call;
const view = async (id) => (await call(one.token, 'GET', `/api/problems/${id}`)).json;
const send = (route, problem, language, texts, more = {}) =>
  call(one.token, 'POST', `/api/${route}`, { problem, language, files: filesOf(texts), ...more });
const judged = async (...given) => server.verdict(one.token, (await send(...given)).json.id);

beforeAll(async () => {
  ({ dir, teacher, one, two } = await courseWithUsers({
    'problems/sum/starter/c/add.c': '// Add here.\n',
    'problems/calls/cases.yaml':
      'samples: [{ code: { python: print(f()), javascript: console.log(f()) }, output: 2 }, { code: { python: print(f()) }, output: 2 }]',
    'problems/tested/cases.yaml': 'basics: [{ suite: tests/test_f.py }]',
    'problems/tested/problem.yaml': 'reference: solutions/f.py',
    'problems/tested/solutions/f.py': 'def f(): return 2',
    'problems/tested/provided/notes.txt': 'Read me.',
    'problems/tested/tests/test_f.py':
      'import unittest, f\nclass T(unittest.TestCase):\n  def test_f(self): self.assertEqual(f.f(), 2) # TEST-SECRET',
    'problems/twice/problem.yaml': 'function: { name: twice, parameters: { n: int }, returns: int }',
    'problems/twice/cases.yaml': 'samples: [{ input: { n: 4 }, output: 8 }]',
    'problems/lines/cases.yaml': 'samples: [{ arguments: [a, b], files: { a: x }, writes: { b: x } }]',
    'problems/stack/cases.yaml': 'samples: [{ arguments: [order], output: ok }]',
    'problems/stack/problem.yaml': 'main: test.c',
  }));
  cpSync(join(EXAMPLES, 'string-stack/provided'), join(dir, 'problems/stack/provided'), { recursive: true });
  server = await startServer(dir);
  call = server.call;
});
afterAll(() => server.stop());

test('several files are built together, whatever their order, and are read back with the program first', async () => {
  const texts = {
    'lib/add.py': 'def add(a, b): return a + b + int(open("zero.txt").read())',
    'zero.txt': '0',
    'run.py': 'from lib.add import add\nprint(add(*map(int, input().split())))',
  };
  const { id } = (await send('submissions', 'sum', 'python', texts)).json;
  expect(await server.verdict(one.token, id)).toMatchObject({ verdict: 'AC', score: 100 });
  const { source, files, trial } = (await call(one.token, 'GET', `/api/submissions/${id}`)).json;
  expect([source, files.map(({ name }) => name), trial]).toEqual([
    texts['run.py'],
    ['run.py', 'lib/add.py', 'zero.txt'],
    null,
  ]);
});

test('files with unsafe names, too many, or with no one program are refused with the cause', async () => {
  const refusal = async (texts, more) => {
    const { status, json } = await send('submissions', 'sum', 'c', texts, more);
    return `${status} ${json.error}`;
  };
  for (const name of ['../a.c', '/a.c', 'a//b.c', '-o.c', '@a.c', '.a.c', 'a\\b.c', 'a\0.c', 'a\n.c', 'a/..', ''])
    expect(await refusal({ [name]: SUM_C })).toMatch(/^400 .*cannot be a file’s name/);
  expect(await refusal({ [`${'가'.repeat(70)}.c`]: SUM_C })).toMatch(/^400 .*200 bytes/);
  expect(await refusal({ 'a.c': SUM_C, 'A.c': '' })).toMatch(/^400 .*cannot both/);
  expect(await refusal({ 'a.c': SUM_C, 'a.c/b.c': '' })).toMatch(/^400 .*cannot both/);
  expect(await refusal(Object.fromEntries(Array.from({ length: 51 }, (_, at) => [`${at}.h`, 'x'])))).toMatch(
    /at most 50/,
  );
  expect(await refusal({ 'a.c': 'x'.repeat(140_000), 'b.c': 'x'.repeat(140_000) })).toMatch(/^413/);
  expect(await refusal({ 'a.c': SUM_C }, { source: SUM_C })).toBe('400 send either source or files');
  expect(await refusal({ 'a.c': '' })).toBe('400 there is no code to send yet');
  expect(await refusal({ 'a.py': 'print(1)' })).toMatch(/^400 none of these files is a solution in C/);
  expect(await refusal({ 'a.c': SUM_C, 'b.c': `${SUM_C}// b` })).toMatch(/^400 nothing tells whether a.c or b.c/);
});

test('a problem offers only the languages that all its cases can run in, and no finished program', async () => {
  for (const id of ['calls', 'tested'])
    expect((await view(id)).languages.map((language) => language.id).filter((one) => one !== 'pypy')).toEqual([
      'python',
    ]);
  expect((await send('submissions', 'calls', 'javascript', { 'f.js': 'x' })).status).toBe(400);
  expect((await view('tested')).languages[0].files).toEqual([{ name: 'f.py', text: '' }]);
  const started = (await view('sum')).languages.filter(({ starter }) => starter !== '');
  expect(started).toMatchObject([{ id: 'c', files: [{ name: 'add.c', text: '// Add here.\n' }] }]);
  expect(
    await judged('submissions', 'tested', 'python', { 'f.py': 'from g import f', 'g.py': 'f = lambda: 2' }),
  ).toMatchObject({ verdict: 'AC' });
  expect(await judged('submissions', 'calls', 'python', { 'solution.py': 'f = lambda: 2' })).toMatchObject({
    verdict: 'AC',
  });
});

test('provided files can be read and win over a copy, and tests cannot be read', async () => {
  const { provided, languages } = await view('stack');
  expect(provided).toContainEqual(
    expect.objectContaining({ path: 'stack.h', text: example('string-stack/provided/stack.h') }),
  );
  expect(languages.map(({ id }) => id)).toEqual(['c']);
  const texts = { 'stack.c': example('string-stack/solutions/reference.c'), 'test.c': 'broken', 'stack.h': 'broken' };
  expect(await judged('submissions', 'stack', 'c', texts)).toMatchObject({ verdict: 'AC' });
  const read = (name) => call(one.token, 'GET', `/api/problems/tested/provided/${encodeURIComponent(name)}`);
  expect((await read('notes.txt')).text).toBe('Read me.');
  for (const name of ['../tests/test_f.py', 'tests/test_f.py', '../solutions/f.py'])
    expect((await read(name)).status).toBe(404);
  expect(JSON.stringify(await view('tested'))).not.toMatch(/SECRET|test_f/);
});

test('a trial takes arguments, and shows standard error and written files even where it passes', async () => {
  const texts = {
    'a.py': 'import sys\nopen(sys.argv[2], "w").write(open(sys.argv[1]).read())\nprint(sys.argv[1:], file=sys.stderr)',
  };
  expect((await judged('submissions', 'lines', 'python', texts)).cases[0].stderr).toBeUndefined();
  expect((await judged('trials', 'lines', 'python', texts)).cases).toMatchObject([
    { verdict: 'AC', stderr: "['a', 'b']\n" },
  ]);
  expect((await judged('trials', 'lines', 'python', texts, { arguments: ['a', 'my copy'] })).cases).toMatchObject([
    { stderr: "['a', 'my copy']\n", written: { 'my copy': 'x\n' } },
  ]);
  expect((await send('trials', 'lines', 'python', texts, { arguments: ['\0'] })).status).toBe(400);
  expect((await send('trials', 'sum', 'python', texts, { arguments: ['a'] })).status).toBe(400);
});

test('the same work under the same key is submitted once, and only for the same user', async () => {
  const keyed = async (user, source, key) => (await server.submit(user.token, source, { key })).json.id;
  const twins = await Promise.all([keyed(one, SUM_C, 'k'), keyed(one, SUM_C, 'k'), keyed(one, SUM_C, 'k')]);
  const others = [await keyed(one, `${SUM_C} `, 'k'), await keyed(one, SUM_C, 'l'), await keyed(two, SUM_C, 'k')];
  expect([new Set(twins).size, new Set([...twins, ...others]).size]).toEqual([1, 4]);
});

test('an uploaded file is read in the encoding that it was saved in', async () => {
  const text = '# 두 수를 더해서 출력한다\nprint("합계")\n';
  const read = (bytes) => call(one.token, 'POST', '/api/texts', { bytes: bytes.toString('base64') });
  for (const encoding of ['utf-8', 'utf-16', 'cp949'])
    expect((await read(iconv.encode(text.replaceAll('\n', '\r\n'), encoding, { addBOM: true }))).json).toEqual({
      text,
    });
  expect((await read(Buffer.alloc(0))).json).toEqual({ text: '' });
  expect((await read(readFileSync(process.execPath).subarray(0, 4000))).status).toBe(400);
});

test('a request that names another account is refused', async () => {
  const { account } = (await call(one.token, 'GET', '/api/session')).json;
  const as = async ({ token }) =>
    (
      await call(
        token,
        'POST',
        '/api/submissions',
        { problem: 'sum', language: 'c', source: SUM_C },
        { 'x-umpire-account': account },
      )
    ).status;
  expect([await as(two), await as(teacher), await as(one)]).toEqual([401, 401, 202]);
});

test('a function may use the other files of its solution', async () => {
  const texts = { 'factor.py': 'TWO = 2', 'solution.py': 'from factor import TWO\ndef twice(n): return TWO * n' };
  expect(await judged('submissions', 'twice', 'python', texts)).toMatchObject({ verdict: 'AC' });
});

test('the history’s filter applies before its limit', async () => {
  const { id } = (await send('submissions', 'twice', 'python', { 'a.py': 'def twice(n): return n + n' })).json;
  await judged('submissions', 'tested', 'python', { 'f.py': 'def f(): return 1 + 1' });
  expect((await call(one.token, 'GET', '/api/submissions?problem=twice&limit=1')).json).toMatchObject([{ id }]);
});

test('own work stays readable when its problem joins a future assignment, without the problem’s cases', async () => {
  const { id } = (await send('submissions', 'calls', 'python', { 'a.py': 'f = lambda: 3' })).json;
  expect(JSON.stringify(await server.verdict(one.token, id))).toContain('print(f())');
  const opensAt = new Date(Date.now() + 3_600_000).toISOString();
  await call(teacher.token, 'POST', '/api/assignments', { title: 'Exam', problems: ['calls'], opensAt });
  const { json, text } = await call(one.token, 'GET', `/api/submissions/${id}`);
  expect(json).toMatchObject({ source: 'f = lambda: 3', verdict: 'WA', problemOpen: false, result: { cases: [] } });
  expect(text).not.toMatch(/print|Exam|samples/);
  expect((await call(one.token, 'GET', '/api/submissions?limit=1')).json).toMatchObject([{ id, problemOpen: false }]);
  expect((await call(one.token, 'GET', '/api/problems/calls')).status).toBe(404);
  expect((await call(two.token, 'GET', `/api/submissions/${id}`)).status).toBe(404);

  const read = async ({ token }) => (await call(token, 'GET', `/api/submissions/${id}`)).json;
  write(dir, { 'problems/calls/cases.yaml': 'hidden: [{ code: { python: print(f()) }, output: 3 }]' });
  await call(teacher.token, 'POST', '/api/problems/calls/rejudge');
  await until(async () => (await read(teacher)).verdict === 'AC', 'the rejudge');
  const withheld = { status: 'done', verdict: null, score: null };
  expect(await read(one)).toMatchObject({ ...withheld, source: 'f = lambda: 3', result: null });
  expect((await call(one.token, 'GET', '/api/submissions?limit=1')).json).toMatchObject([withheld]);
});
