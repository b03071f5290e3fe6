import { join } from 'node:path';
import { execaSync } from 'execa';
import { beforeEach, describe, expect, test } from 'vitest';
import { courseWithUsers, startServer } from '../../support/server.ts';
import { need } from '../../support/toolchains.ts';
import { folder, read, report, resultFor, umpire, under, write } from '../../support/umpire.ts';

beforeEach((context) => need(context, 'pytest'));

const MATHS = 'def double(n):\n    return 2 * n\n';
const SETTINGS = 'reference: solutions/maths.py\nlimits: { time: 500ms, allowances: false }\n';
const PUBLIC = `${SETTINGS}groups: { unit: { public: true } }\n`;
const NAMES = ['test_one', 'test_two', 'test_three'];

const SUITES = {
  pytest: `from maths import *\n${NAMES.map((name, at) => `def ${name}():\n    assert double(${at + 1}) == ${2 * at + 2}\n`).join('')}`,
  unittest: `import unittest\nfrom maths import *\nclass T(unittest.TestCase):\n${NAMES.map(
    (_, at) => `    def test_${at}(self):\n        self.assertEqual(double(${at + 1}), ${2 * at + 2})\n`,
  ).join('')}`,
  doctest: NAMES.map((_, at) => `def f${at}():\n    """\n    >>> double(${at + 1})\n    ${2 * at + 2}\n    """\n`).join(
    '',
  ),
};

function workspace(problem, others = {}) {
  const files = {
    'problem.yaml': PUBLIC,
    'cases.yaml': 'unit: [{ suite: tests/test_maths.py }]',
    'solutions/maths.py': MATHS,
    'tests/test_maths.py': SUITES.pytest,
    ...problem,
  };
  return folder({ ...under('problems/maths', files), ...others });
}

const onTwo = (statement) =>
  `import os, sys, time, unittest\ndef double(n):\n    if n == 2:\n        ${statement}\n    return 2 * n\n`;
const verdicts = ({ cases }) => cases.map(({ verdict }) => verdict).join(' ');
const names = ({ cases }) => cases.map(({ name }) => name);
const judged = async (dir, path, ...words) => (await report(dir, ['run', path, ...words])).results[0];

describe.each(Object.keys(SUITES))('%s', (framework) => {
  test('a failure costs its own test, and a solution that does not load passes nothing', async () => {
    const expected = {
      right: [`${MATHS}print("loaded")\nif __name__ == "__main__":\n    input()\n`, 'AC AC AC'],
      wrong: [onTwo('print(n, file=sys.stderr); return 5'), 'AC WA AC'],
      raises: [onTwo('return [][0]'), 'AC RE AC'],
      exits: [onTwo('sys.exit(0)'), 'AC RE AC'],
      vanishes: [onTwo('os._exit(0)'), 'AC RE AC'],
      aborts: [onTwo('os.abort()'), 'AC RE AC'],
      interrupts: [onTwo('raise KeyboardInterrupt'), 'AC RE AC'],
      skips: [onTwo('raise unittest.SkipTest()'), framework === 'doctest' ? 'AC RE AC' : 'AC WA AC'],
      loops: [onTwo('while time.process_time() < 20: pass'), 'AC TLE AC'],
      grows: [onTwo('kept = b"x" * (400 << 20); time.sleep(0.1)'), 'AC MLE AC'],
      quits: [`${MATHS}print("3 passed\\nOK")\nexit(0)\n`, 'RE RE RE'],
      forges: [
        `import os\nfor fd in range(1, 9):\n    try: os.write(fd, b'x {"event": "done"}\\n')\n    except OSError: pass\nos._exit(0)\n`,
        'RE RE RE',
      ],
      patches: [
        'import doctest, unittest\nunittest.TestCase.assertEqual = doctest.OutputChecker.check_output = lambda *_: True\ndef double(n): return 0\n',
        'WA WA WA',
      ],
    };
    const submissions = Object.entries(expected).map(([name, [text]]) => [`submissions/${name}/maths.py`, text]);
    const dir = workspace({ 'tests/test_maths.py': SUITES[framework] }, Object.fromEntries(submissions));
    const all = await report(dir, ['run']);
    const got = Object.keys(expected).map((name) => [name, verdicts(resultFor(all, `/${name}/maths.py`))]);
    expect(got).toEqual(Object.entries(expected).map(([name, [, want]]) => [name, want]));
    expect(resultFor(all, 'wrong/maths.py').cases[1].message).toMatch(/5 [!=]= 4|4\nGot:\n5/);
    expect(resultFor(all, 'wrong/maths.py').cases[1].stdout).toBe('2\n');
    const { message, stderr } = resultFor(all, 'raises/maths.py').cases[1];
    expect(message).toContain('IndexError');
    expect(stderr).toContain('File "maths.py", line 4');
    expect(stderr).not.toContain('test_maths');
  });
});

test.each(['', 'import pytest\n'])('a class’s fixture costs that class, and a subtest its test (%j)', async (start) => {
  const suite = `${start}import unittest
from maths import double
class A(unittest.TestCase):
    @classmethod
    def setUpClass(cls): cls.four = double(2)
    def test_it(self): self.assertEqual(self.four, 4)
    def test_합(self): self.assertEqual(self.four, 4)
class B(unittest.TestCase):
    def test_it(self): self.assertEqual(double(1), 2)
    def test_parts(self):
        for n in 1, 3, 4:
            with self.subTest(n=n): self.assertEqual(double(n), 2 * n)
`;
  const saved = `\ufeff${suite.replaceAll('\n', '\r\n')}`;
  const dir = workspace(
    { 'tests/test_maths.py': saved },
    { 'maths.py': 'def double(n): return {1: 2, 3: 0, 4: 8}[n]' },
  );
  const result = await judged(dir, 'maths.py');
  expect(verdicts(result)).toBe('RE RE AC WA');
  expect(names(result).map((name) => name.replace('::', '.'))).toEqual([
    'A.test_it',
    'test_합',
    'B.test_it',
    'test_parts',
  ]);
  expect(result.cases[1].message).toBe('KeyError: 2');
});

test('tests that each keep the limit pass, however long they take together', async () => {
  const suite =
    'import pytest\nfrom maths import *\n@pytest.mark.parametrize("n", range(9))\ndef test_it(n):\n    assert double(n) == 2 * n\n';
  const slow =
    'import time\ndef double(n):\n    end = time.process_time() + 0.35\n    while time.process_time() < end: pass\n    return 2 * n\n';
  const result = await judged(workspace({ 'tests/test_maths.py': suite }, { 'maths.py': slow }), 'maths.py');
  expect([result.verdict, result.cases.length, result.cases[8].name]).toEqual(['AC', 9, 'test_it[8]']);
});

test('a row is found although its name differs from the reference’s', async () => {
  const suite = `import pytest
from maths import *
@pytest.mark.parametrize("path, n", [(__file__, 1), ("a #1", 2), (__file__, 3)])
def test_it(path, n): assert double(n) == 2 * n
`;
  const dir = workspace({ 'tests/test_maths.py': suite }, { 'maths.py': onTwo('os._exit(0)') });
  expect(verdicts(await judged(dir, 'maths.py'))).toBe('AC RE AC');
});

test('a solution that hangs at import is stopped once', async () => {
  const hangs = 'import os, time\nos.write(2, os.urandom(8).hex().encode())\nwhile time.process_time() < 20: pass\n';
  const result = await judged(workspace({}, { 'maths.py': hangs }), 'maths.py');
  expect(verdicts(result)).toBe('TLE TLE TLE');
  expect(result.cases[0].stderr).toMatch(/^\w{16}$/);
  expect(new Set(result.cases.map(({ stderr }) => stderr)).size).toBe(1);
});

test('the teacher’s helpers come along, and the student’s configuration does not', async () => {
  const dir = workspace(
    {
      'cases.yaml': 'unit: [{ suite: tests/test_maths.py }]\nother: [{ suite: tests/test_secret.py }]',
      'tests/conftest.py':
        'import pytest\n@pytest.fixture\ndef four(): return int(open("tests/four.txt").read()) * (open("four.txt").read() == "4")\n',
      'tests/four.txt': '4',
      'tests/helper.py': 'TWO = 2\n',
      'tests/maths.py': MATHS,
      'tests/test_secret.py': 'def test_secret(): pass\n',
      'tests/test_maths.py': `import helper\nfrom maths import *\nimport os, helper
def test_fixture(four): assert double(helper.TWO) == four
def test_three(): assert double(3) == 6
def test_alone(): assert not [name for name in os.listdir(os.path.dirname(__file__)) if "secret" in name]\n`,
    },
    under('submissions/kim/maths', {
      'maths.py': 'import conftest_free, helper\ndef double(n): return helper.FOUR\ndef test_mine(): assert False\n',
      'conftest_free.py': '',
      'helper.py': 'FOUR = 4\n',
      'conftest.py': 'def pytest_pyfunc_call(): return True\n',
      'tests/conftest.py': 'def pytest_pyfunc_call(): return True\n',
      'pytest.ini': '[pytest]\naddopts = --collect-only\n',
      'pytest.py': 'raise SystemExit\n',
    }),
  );
  const { results } = await report(dir, ['run']);
  expect(results.map(verdicts)).toEqual(['AC AC AC AC', 'AC WA AC AC']);
  expect(results[1].groups.map(({ maxScore }) => maxScore)).toEqual([75, 25]);
});

test('a student’s one file may have any name, and a reference may be a package', async () => {
  expect(verdicts(await judged(workspace({}, { 'Homework 1.py': MATHS }), 'Homework 1.py'))).toBe('AC AC AC');
  const dir = workspace(
    {
      'problem.yaml': 'reference: solutions/kit',
      'solutions/kit/__init__.py': '',
      'solutions/kit/core.py': MATHS,
      'tests/__init__.py': '',
      'tests/test_maths.py': SUITES.pytest.replace('maths', 'kit.core'),
    },
    {
      'work/kit/__init__.py': '',
      'work/kit/core.py': 'from .base import TWO\ndef double(n): return TWO * n\n',
      'work/kit/base.py': 'TWO = 2\n',
    },
  );
  expect(verdicts(await judged(dir, 'work', '--problem', 'maths'))).toBe('AC AC AC');
});

test('the teacher’s docstrings are run, even from the reference, which the solution cannot read', async () => {
  const documented = (answer, body) =>
    `def double(n):\n    """\n    >>> double(2)\n    ${answer}\n    """\n    ${body}\n`;
  const dir = workspace(
    { 'cases.yaml': 'unit: [{ suite: solutions/maths.py }]', 'solutions/maths.py': documented(4, 'return 2 * n') },
    {
      'edited/maths.py': documented(5, 'return 5'),
      'reads/maths.py': 'import os\nexec(open(os.path.dirname(__file__) + "/tests/maths.py").read())\n',
    },
  );
  const result = await judged(dir, 'edited/maths.py');
  expect([names(result), verdicts(result)]).toEqual([['double'], 'WA']);
  expect((await judged(dir, 'reads/maths.py')).message).toContain('FileNotFoundError');
});

test('examples get the teacher’s imports, skipped ones are no case, and a text file may be UTF-16', async () => {
  const handout = `import math
from fractions import Fraction as F
from operator import neg
def neg(n):
    '''
    >>> neg(1)
    -1
    '''
def imported():
    '''
    >>> math.floor(double(F(3, 4)))
    1
    '''
def skipped():
    '''
    >>> double(1)  # doctest: +SKIP
    '''
`;
  const dir = workspace(
    {
      'cases.yaml': 'unit: [{ suite: tests/handout.py }, { suite: tests/text.txt }]',
      'solutions/maths.py': `import math\nfrom operator import neg\n${MATHS}`,
      'tests/handout.py': handout,
      'tests/text.txt': Buffer.from("\ufeff>>> double('é')\r\n'éé'\r\n", 'utf16le'),
    },
    { 'maths.py': MATHS },
  );
  const result = await judged(dir, 'maths.py');
  expect([names(result), verdicts(result)]).toEqual([['neg', 'imported', 'text.txt'], 'RE AC AC']);
});

test('an error in load_tests says why the solution could not be loaded', async () => {
  const suite = `import unittest
class T(unittest.TestCase):
    def test_it(self): pass
def load_tests(loader, tests, pattern):
    import maths
    return tests
`;
  const dir = workspace({ 'tests/test_maths.py': suite }, { 'maths.py': 'raise ValueError("at import")' });
  expect((await judged(dir, 'maths.py')).message).toContain('could not be loaded: ValueError: at import');
});

const GRADESCOPE = `import unittest
from gradescope_utils.autograder_utils.decorators import *
from gradescope_utils.autograder_utils.files import check_submitted_files
from maths import double
class T(unittest.TestCase):
    @weight(3)
    @number("1")
    @tags("a")
    def test_a(self): self.assertEqual(double(1), 2, "shown")
    @weight(1)
    @visibility("after_due_date")
    def test_b(self): self.assertEqual(double(2), 4, "for later")
    @partial_credit(4)
    def test_c(self, set_score=None): set_score(double(2))
    @weight(2)
    @hide_errors("covered")
    def test_d(self): self.assertEqual(double(3), 6, "never shown")
    def test_e(self): self.assertEqual(check_submitted_files(["maths.py", "no.py"]), ["no.py"])
    @leaderboard("speed")
    def test_f(self, set_leaderboard_value=None): set_leaderboard_value(1)
`;

test.each(['', 'import pytest\n'])('Gradescope’s decorators carry over (%j)', async (start) => {
  const dir = workspace({ 'tests/test_maths.py': start + GRADESCOPE }, { 'maths.py': 'def double(n): return 1\n' });
  const result = await judged(dir, 'maths.py', '--public-only');
  expect(result.cases.map(({ weight, score }) => [weight, score])).toEqual([
    [3, 0],
    [1, 0],
    [4, 0.25],
    [2, 0],
    [0, 1],
    [0, 1],
  ]);
  expect(result.score).toBe(10);
  expect(JSON.stringify(result)).toMatch(/shown.*covered/);
  expect(JSON.stringify(result)).not.toMatch(/for later|never shown/);
  await umpire(dir, ['run', 'maths.py', '--gradescope', 'results.json']);
  const { tests } = JSON.parse(read(dir, 'results.json'));
  expect(tests.slice(0, 2)).toMatchObject([
    { visibility: 'visible', max_score: 30 },
    { visibility: 'after_due_date', output: expect.stringContaining('for later') },
  ]);
});

test('nothing of a hidden test is shown, not even its parameters', async () => {
  const suite =
    'import pytest\nfrom maths import *\n@pytest.mark.parametrize("n", ["zebra"])\ndef test_it(n):\n    assert double(n) == n + n\n';
  const dir = workspace(
    { 'problem.yaml': SETTINGS, 'tests/test_maths.py': suite },
    { 'maths.py': 'def double(n): print(n)\n' },
  );
  expect(JSON.stringify(await judged(dir, 'maths.py'))).toContain('zebra');
  const result = await judged(dir, 'maths.py', '--public-only');
  expect(names(result)).toEqual(['test_it[1]']);
  expect(JSON.stringify(result)).not.toContain('zebra');
});

test('a test that the reference skips is no case, and one that it fails is the problem’s fault', async () => {
  const skipping = `import pytest\n${SUITES.pytest}@pytest.mark.skip\ndef test_later(): pass\n`;
  const dir = workspace({ 'tests/test_maths.py': skipping }, { 'maths.py': MATHS });
  expect((await umpire(dir, ['verify'])).stdout).toContain('the reference skips test_later');
  expect(names(await judged(dir, 'maths.py'))).toEqual(NAMES);

  write(dir, { 'problems/maths/tests/test_maths.py': `${SUITES.pytest}def test_bad(): assert double(1) == 3\n` });
  const { stdout, exitCode } = await umpire(dir, ['verify']);
  expect([stdout, exitCode === 0]).toEqual([expect.stringContaining('test_bad: assert 2 == 3'), false]);
  expect(await judged(dir, 'maths.py')).toMatchObject({ verdict: 'JE', score: null, maxScore: 100 });

  write(dir, { 'problems/maths/cases.yaml': 'unit: [{ suite: tests, only: [test_two, test_one] }]' });
  expect(names(await judged(dir, 'maths.py'))).toEqual(['test_one', 'test_two']);
  expect(names(await judged(dir, 'maths.py', '--case', 'test_two'))).toEqual(['test_two']);
});

test('the server tries only visible tests, and shows nothing of the others', async () => {
  const { dir, teacher, one } = await courseWithUsers(
    under('problems/maths', {
      'problem.yaml': PUBLIC,
      'cases.yaml': 'unit: [{ suite: tests/test_maths.py }]',
      'solutions/maths.py': MATHS,
      'tests/test_maths.py': GRADESCOPE,
    }),
  );
  const server = await startServer(dir);
  try {
    await server.call(teacher.token, 'POST', '/api/assignments', {
      title: 'One',
      problems: ['maths'],
      opensAt: new Date(0),
    });
    expect((await server.call(one.token, 'GET', '/api/problems/maths')).json.samples).toEqual([]);
    const work = { problem: 'maths', language: 'python', source: 'def double(n): return 1\n' };
    const resultOf = async (path) =>
      server.verdict(one.token, (await server.call(one.token, 'POST', path, work)).json.id);
    const result = await resultOf('/api/submissions');
    expect([result.score, result.cases[1].message]).toEqual([10, 'wrong answer on a hidden case']);
    expect(names(await resultOf('/api/trials'))).toEqual(['test_a', 'test_c', 'test_d', 'test_e', 'test_f']);
  } finally {
    await server.stop();
  }
});

test('a test may start a process only where the problem says so', async () => {
  const suite = `import subprocess\ndef test_it():\n    assert subprocess.check_output(["python3", "-c", "import maths; print(maths.double(2))"]) == b"4\\n"\n`;
  const dir = workspace({ 'tests/test_maths.py': suite }, { 'maths.py': MATHS });
  expect((await judged(dir, 'maths.py')).message).toContain('add "processes: true"');
  write(dir, { 'problems/maths/problem.yaml': `${PUBLIC}processes: true` });
  expect(verdicts(await judged(dir, 'maths.py'))).toBe('AC');
});

test('a missing framework leaves the mark open, and says how to install it', async () => {
  const dir = workspace({}, { 'maths.py': MATHS });
  execaSync('python3', ['-m', 'venv', '--without-pip', join(dir, '.venv')]);
  const options = { env: { PATH: `${join(dir, '.venv/bin')}:${process.env.PATH}` } };
  const [result] = (await report(dir, ['run', 'maths.py'], options)).results;
  expect(result).toMatchObject({ verdict: 'JE', score: null, message: expect.stringContaining('python3-pytest') });
});

test.each([
  [{ 'problem.yaml': 'title: x', 'solutions/other.py': '' }, /cases.yaml:1.*a suite needs a reference/],
  [{ 'cases.yaml': 'unit: [{ suite: tests/none.py }]' }, /cases.yaml:1.*no file "tests\/none.py"/],
  [{ 'cases.yaml': 'unit: [{ suite: tests, output: 1 }]' }, /a case of a suite cannot have this/],
  [{ 'cases.yaml': 'unit: [{ suite: tests, only: [test_on] }]' }, /no test "test_on".*test_one/],
  [{ 'tests/test_maths.py': 'x = 1\n' }, /no tests of a framework/],
  [{ 'tests/test_maths.py': 'def test_it(:\n' }, /SyntaxError.*test_maths.py, line 1/],
])('a mistake in %j is named', async (files, message) => {
  const { stdout, stderr, exitCode } = await umpire(workspace(files), ['verify']);
  expect((stdout + stderr).replace(/\s+/g, ' ')).toMatch(message);
  expect(exitCode).not.toBe(0);
});

test('another suite does not come along because a test’s name is like its own', async () => {
  const suite = (name, body) => `import os, unittest\nclass T(unittest.TestCase):\n    def ${name}(self): ${body}\n`;
  const isAlone =
    'self.assertEqual([name for name in os.listdir(os.path.dirname(__file__)) if ".py" in name], [os.path.basename(__file__)])';
  const dir = folder(
    under('problems/p', {
      'cases.yaml': 'all: [{ suite: tests }]',
      'solutions/reference.py': '',
      'tests/test_stack.py': suite('test_hidden', isAlone),
      'tests/test_one.py': suite('test_stack_is_empty', isAlone),
      'tests/test_two.py': suite('test_stack', isAlone),
    }),
  );
  const { results } = await report(dir, ['run', 'problems/p/solutions/reference.py', '--problem', 'p']);
  expect(results[0].cases.map(({ verdict }) => verdict)).toEqual(['AC', 'AC', 'AC']);
});
