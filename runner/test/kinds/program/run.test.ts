/** Cases with arguments, files and exit codes, through the real command. */
import { expect, test } from 'vitest';
import { folder, read, report, umpire, write } from '../../support/umpire.ts';

const UPPER = `import sys
if len(sys.argv) < 3:
    print("Usage")
    sys.exit(1)
open(sys.argv[2], "wb").write(open(sys.argv[1], "rb").read().upper())
print("done", *sys.argv[3:])
`;
const BINARY = Buffer.from([0, 0x61, 13, 10, 0xff, 0x62]);
const PROBLEM = {
  'problems/up/cases.yaml': `all:
  - name: text
    arguments: [in.txt, out/a.txt, 007, 1.50, "", -h]
    files: { in.txt: some text }
    output: done 007 1.50  -h
    writes: { out/a.txt: SOME TEXT }
  - name: binary
    arguments: [data/a.bin, b.bin]
    files: { data/a.bin: { file: a.bin } }
    writes: { b.bin: { file: b.bin } }
  - { name: usage, arguments: [], output: usage, exit: 1, checker: { ignoreCase: true }, weight: 2 }
`,
  'problems/up/a.bin': BINARY,
  'problems/up/b.bin': Buffer.from([0, 0x41, 13, 10, 0xff, 0x42]),
};

async function judged(source, files = PROBLEM) {
  const { results, stderr } = await report(folder({ ...files, 'up.py': source }), ['run', 'up.py']);
  return { ...results[0], stderr, byName: Object.fromEntries(results[0].cases.map((item) => [item.name, item])) };
}

test('a right program passes on every channel', async () => {
  expect(await judged(UPPER)).toMatchObject({ verdict: 'AC', score: 100 });
});

test('a wrong exit code is WA where the case names one, and RE where it does not', async () => {
  const { byName, score } = await judged(`${UPPER.replace('exit(1)', 'exit(0)')}sys.exit(3)`);
  expect(byName.usage).toMatchObject({ verdict: 'WA', channel: 'exit', message: 'exit code: expected 1, got 0' });
  expect([byName.text.verdict, score]).toEqual(['RE', 0]);
});

test('a crash is not an exit code', async () => {
  const cases = {
    'problems/up/cases.yaml': 'all: [{ name: a, input: "", exit: any }, { name: b, input: "", exit: nonzero }]',
  };
  const verdicts = async (source) => (await judged(source, cases)).cases.map(({ verdict }) => verdict);
  expect(await verdicts('import os\nos.abort()')).toEqual(['RE', 'RE']);
  expect(await verdicts('print("anything")')).toEqual(['AC', 'WA']);
  expect(await verdicts('raise SystemExit(9)')).toEqual(['AC', 'AC']);
});

test('a failure shows the command, the files given and the channel that differed', async () => {
  const { byName, score } = await judged(UPPER.replace('.upper()', ''));
  expect(byName.text).toMatchObject({
    channel: 'file',
    file: 'out/a.txt',
    command: "up.py in.txt out/a.txt 007 1.50 '' -h",
    files: { 'in.txt': 'some text\n' },
    expected: 'SOME TEXT\n',
    actual: 'some text\n',
  });
  expect(byName.binary.message).toBe(
    'b.bin: the first byte that differs is at offset 1: expected 0x41, got 0x61 (it has 6 bytes)',
  );
  // The one case that passes has half of the weight.
  expect(score).toBe(50);
});

test('a file that was not written is missing, beside the names that were', async () => {
  const { byName } = await judged(UPPER.replace('sys.argv[2], "wb"', '"result.txt", "wb"'));
  expect(byName.binary.message).toBe('b.bin: it is missing; the program wrote result.txt');
});

test('a hidden case shows a student none of its arguments or files', async () => {
  const dir = folder({ ...PROBLEM, 'submissions/a/up.py': UPPER.replace('.upper()', '') });
  await umpire(dir, ['grade', '--public-only']);
  for (const name of ['feedback/a.html', 'report.json', 'junit.xml'])
    expect(read(dir, 'reports', name)).not.toMatch(/out\/a\.txt|some text|007/);
});

test('the reference supplies what a case asks it for', async () => {
  const files = {
    'problems/up/solutions/reference.py': UPPER,
    'problems/up/cases.yaml': `all:
  - { name: unnamed, arguments: [a, b], files: { a: x } }
  - { name: file, arguments: [a, b], files: { a: x }, writes: { b: { from: reference } } }
  - { name: files, arguments: [a, a], files: { a: x }, writes: { from: reference } }
  - { name: code, arguments: [], exit: { from: reference } }
`,
  };
  const verdicts = async (source) => (await judged(source, files)).cases.map(({ verdict }) => verdict).join(' ');
  expect(await verdicts(UPPER.replace('"done"', '"other"'))).toBe('WA AC AC AC');
  expect(await verdicts(UPPER.replace('exit(1)', 'exit(2)').replace('upper()', 'upper() + b"!"'))).toBe('AC WA WA WA');
});

test('only a problem with scratch lets a case with no files write, within its disk limit', async () => {
  const cases = { 'problems/up/cases.yaml': 'all: [{ input: 10, output: ok }, { input: 3000000, output: ok }]' };
  const source = 'open("t", "w").write("x" * int(input()))\nprint("ok")';
  const verdicts = async (settings) =>
    (await judged(source, { ...cases, 'problems/up/problem.yaml': settings })).cases.map(({ verdict }) => verdict);
  expect(await verdicts('title: Up')).toEqual(['RE', 'RE']);
  expect(await verdicts('scratch: true\nlimits: { disk: 1MB }')).toEqual(['AC', 'OLE']);
});

test('a generator gives arguments and files, which stress shrinks and saves', async () => {
  const dir = folder({
    'problems/up/solutions/reference.py': UPPER,
    'problems/up/cases.yaml': 'all:\n  - { generate: { n: 1..30 }, seed: 1, writes: { b: { from: reference } } }\n',
    'problems/up/generate.ts':
      "export default (random, { n }) => ({ arguments: ['a', 'b', n], files: { a: random.array(n, () => random.pick('abz')).join('') } });",
    'wrong.py': UPPER.replace('.upper()', '.replace(b"a", b"A").replace(b"b", b"B")'),
  });
  const { failure } = await report(dir, ['stress', 'wrong.py', '--problem', 'up', '--seed', '1', '--save']);
  expect(failure).toMatchObject({ verdict: 'WA', arguments: ['a', 'b', '1'], files: { a: 'z\n' }, file: 'b' });
  const { results } = await report(dir, ['run', 'wrong.py', '--problem', 'up']);
  expect(results[0].cases[1]).toMatchObject({ verdict: 'WA', expected: 'Z\n', files: { a: 'z\n' } });

  write(dir, { 'problems/up/generate.ts': "export default () => ({ files: { '../a': '' } });" });
  expect((await report(dir, ['run', 'wrong.py', '--problem', 'up'])).results[0].message).toContain('leaves the run’s');
});

test.each([
  ['files: { ../x: a }', 'this path leaves the run’s working folder'],
  ['files: { /etc/x: a }', 'this path leaves the run’s working folder'],
  ['writes: { a/../../x: a }', 'this path leaves the run’s working folder'],
  ['files: { a: x, a/b: y }', 'needs it to be a folder'],
  ['files: { a: { file: gone } }', 'there is no file "gone"'],
  ['writes: { a: }', 'this is blank'],
  ['writes: { a: { from: reference } }', 'no solutions/reference'],
  ['exit: 256', 'expected a'],
  ['weight: -1', 'expected a number'],
])('%s is refused at its line', async (line, cause) => {
  const dir = folder({ 'problems/up/cases.yaml': `all:\n  - { input: 1, output: 1,\n      ${line} }\n`, 'up.py': '' });
  const { stderr, exitCode } = await umpire(dir, ['run', 'up.py']);
  expect([exitCode, stderr.replace(/\s+/g, ' ')]).toEqual([2, expect.stringMatching(/cases\.yaml:[23]: /)]);
  expect(stderr.replace(/\s+/g, ' ')).toContain(cause);
});

test('a function problem refuses what only a program can have', async () => {
  const dir = folder({
    'problems/up/problem.yaml': 'function: { parameters: { a: int }, returns: int }',
    'problems/up/cases.yaml': 'all: [{ input: { a: 1 }, output: 1, exit: 1 }]',
    'up.py': '',
  });
  expect((await umpire(dir, ['run', 'up.py'])).stderr).toMatch(
    /exit: a case of a function problem\s+cannot\s+have this/,
  );
});

test('a case file whose encoding was guessed gets a warning', async () => {
  const { verdict, stderr } = await judged('print("Größe")', {
    'problems/up/cases.yaml': 'all: [{ input: "", output: { file: a.out } }]',
    'problems/up/a.out': Buffer.from('Größe\n', 'latin1'),
  });
  expect([verdict, stderr]).toEqual(['AC', expect.stringContaining('a.out is not UTF-8')]);
});

test('inputFile and outputFile take the place of the standard streams, for the reference too', async () => {
  const copy = 'text = open("in.txt").read()\nopen("out.txt", "w").write(text)\n';
  const problem = {
    'problems/up/problem.yaml': 'inputFile: in.txt\noutputFile: out.txt',
    'problems/up/cases.yaml': 'all: [{ input: right }, { input: wrong }, { input: printed }]',
    'problems/up/solutions/reference.py': copy,
  };
  const own = `import sys
text = open("in.txt").read()
print(text)
if text != "printed\\n": open("out.txt", "w").write("right" + sys.stdin.read())
`;
  expect((await judged(own, problem)).cases).toMatchObject([
    { verdict: 'AC' },
    { verdict: 'WA', expected: 'wrong\n', actual: 'right' },
    { verdict: 'WA', message: 'it did not write out.txt' },
  ]);
});
