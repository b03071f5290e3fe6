import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { courseWithUsers, startServer } from '../../support/server.ts';
import { SUM_C } from '../../support/umpire.ts';

test('saved samples are shown as programs get them, in any encoding and of any length', async () => {
  const long = '가나다\r\n'.repeat(20_000);
  const { dir, teacher } = await courseWithUsers({
    'problems/hi/cases.yaml': `samples:
  - { input: { file: a.txt }, output: { file: b.txt } }
  - { input: { file: c.txt }, output: { file: d.txt } }`,
    'problems/hi/a.txt': iconv.encode('你好，世界\r\n', 'gbk'),
    'problems/hi/b.txt': iconv.encode('こんにちは\r\n', 'utf-16'),
    'problems/hi/c.txt': long,
    'problems/hi/d.txt': iconv.encode(long, 'cp949'),
  });
  const server = await startServer(dir);
  try {
    const start = expect.stringMatching(/^(가나다\n){200}\n… \(\d.* in all\)$/);
    expect((await server.call(teacher.token, 'GET', '/api/problems/hi')).json.samples).toEqual([
      { input: '你好，世界\n', output: 'こんにちは\n' },
      { input: start, output: start },
    ]);
  } finally {
    await server.stop();
  }
});

test('a public group with "sample: false" is off the page and out of trial runs, but whole in feedback', async () => {
  const { dir, one } = await courseWithUsers({
    'problems/sum/cases.yaml': 'samples: [{ input: 1 2, output: 3 }]\nfeedback: [{ input: 20 22, output: 42 }]',
    'problems/sum/problem.yaml': 'groups: { feedback: { public: true, sample: false } }',
  });
  const source = SUM_C.replace('a + b', 'a == 20 ? 0 : a + b');
  const server = await startServer(dir);
  try {
    expect((await server.call(one.token, 'GET', '/api/problems/sum')).json.samples).toEqual([
      { input: '1 2\n', output: '3\n' },
    ]);
    const trial = await server.call(one.token, 'POST', '/api/trials', { problem: 'sum', language: 'c', source });
    expect((await server.verdict(one.token, trial.json.id)).cases).toMatchObject([{ group: 'samples', verdict: 'AC' }]);
    expect((await server.verdict(one.token, (await server.submit(one.token, source)).json.id)).cases).toMatchObject([
      { group: 'samples', verdict: 'AC' },
      { group: 'feedback', verdict: 'WA', input: '20 22\n', expected: '42\n', actual: '0\n' },
    ]);
  } finally {
    await server.stop();
  }
});

test('an interactive problem shows its dialogues, in their order, and not its samples’ data', async () => {
  const { dir, one } = await courseWithUsers({
    'problems/guess/cases.yaml': 'samples: [{ input: 987654 }]',
    'problems/guess/problem.yaml': 'interactor: { program: interact.ts }\ninteractions: [b.txt, a.txt]',
    'problems/guess/interact.ts': 'export default () => ({ ok: true })',
    'problems/guess/a.txt': '>7\r\n<right\r\n',
    'problems/guess/b.txt': '>5\n<higher\n',
  });
  const server = await startServer(dir);
  try {
    const { json, text } = await server.call(one.token, 'GET', '/api/problems/guess');
    expect(json.samples).toEqual([
      { input: '', output: '', interaction: '>5\n<higher\n' },
      { input: '', output: '', interaction: '>7\n<right\n' },
    ]);
    expect(text).not.toContain('987654');
  } finally {
    await server.stop();
  }
});

test('a problem shows its rules, and a submission or a trial that breaks one is CE', async () => {
  const { dir, one } = await courseWithUsers({ 'problems/sum/problem.yaml': 'forbid: { syntax: [goto] }' });
  const source = 'int main() { goto end; end:; }';
  const server = await startServer(dir);
  try {
    const rule = 'This problem forbids "goto".';
    expect((await server.call(one.token, 'GET', '/api/problems/sum')).json.rules).toEqual([rule]);
    const trial = await server.call(one.token, 'POST', '/api/trials', { problem: 'sum', language: 'c', source });
    const breach = { verdict: 'CE', message: expect.stringContaining(rule) };
    expect(await server.verdict(one.token, trial.json.id)).toMatchObject(breach);
    expect(await server.verdict(one.token, (await server.submit(one.token, source)).json.id)).toMatchObject(breach);
  } finally {
    await server.stop();
  }
});

test('a sample says when its answer is a pattern or a part, and code cases start from no program', async () => {
  const { dir, one } = await courseWithUsers({
    'problems/talk/problem.yaml': 'checker: contains',
    'problems/talk/cases.yaml':
      'samples: [{ input: 1, output: 2 }, { input: 1, output: a+, checker: regex }, { input: 1, output: 2, checker: lines }]',
    'problems/call/problem.yaml': 'languages: [python]',
    'problems/call/cases.yaml': 'samples: [{ code: print(f()), output: 2, checker: numbers }]',
  });
  const server = await startServer(dir);
  try {
    const view = async (id) => (await server.call(one.token, 'GET', `/api/problems/${id}`)).json;
    expect((await view('talk')).samples.map(({ comparison }) => comparison)).toEqual(['contains', 'regex', undefined]);
    expect(await view('call')).toMatchObject({ samples: [{ comparison: 'numbers' }], languages: [{ starter: '' }] });
  } finally {
    await server.stop();
  }
});
