import { cpSync, existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { FIXTURES, folder, ROOT, report, umpire, under, write } from '../support/umpire.ts';

function contentsOf(dir) {
  const names = readdirSync(dir, { recursive: true }).filter((name) => statSync(join(dir, name)).isFile());
  return Object.fromEntries(names.sort().map((name) => [name, readFileSync(join(dir, name), 'latin1')]));
}

async function exported(dir, id = 'p') {
  const out = join(folder(), 'handout');
  const { exitCode, stderr } = await umpire(dir, ['export', id, '--format', 'student', '--out', out]);
  const files = existsSync(out) ? contentsOf(out) : undefined;
  return {
    out,
    exitCode,
    stderr,
    files,
    names: Object.keys(files ?? {}).map((name) => name.replace(`problems/${id}/`, '')),
  };
}

/** Everything that students must not see is marked SECRET, in its name or its text. */
function expectNoSecret({ files, exitCode, stderr }) {
  expect(exitCode, stderr).toBe(0);
  expect(Object.entries(files).filter((entry) => /secret/i.test(entry.join()))).toEqual([]);
}

/** Gives the verdicts, which must be the teacher's on the public cases, with the same evidence. */
async function verdictsOf(dir, out, name, source, id = 'p') {
  const facts = ({ results: [{ cases }] }) =>
    cases.map(({ group, name, verdict, message, hint, expected }) => ({
      group,
      name,
      verdict,
      message,
      hint,
      expected,
    }));
  const own = join(folder({ [name]: source }), name);
  const teachers = facts(await report(dir, ['run', own, '--problem', id]));
  const students = facts(await report(write(out, { [name]: source }), ['run']));
  expect(students).toEqual(teachers.filter(({ group, name }) => !/secret/i.test(group + name)));
  return students.map(({ verdict }) => verdict);
}

const COPY = `import sys, helper
data = sys.stdin.buffer.read()
sys.stdout.buffer.write(helper.loud(data))
if len(sys.argv) > 1:
    open("out.bin", "wb").write(open(sys.argv[1], "rb").read()[::-1])
    sys.exit(3)
`;
const PROGRAM = under('problems/p', {
  'problem.yaml': `# SECRET remark
checker: exact
languages: [python]
limits: { time: 1500ms }
solutions: { secret-wrong.py: WA }
groups:
  secret: { points: 70 }
  open: { points: 20, public: true, checker: contains }
  secret-feedback: { points: 10, public: true, sample: false }
`,
  'cases.yaml': `samples:
  - { input: "a: #1", hint: "Mind the #" } # SECRET remark
  - { input: " lead\\n\\n# x\\t\\n" }
  - { name: crlf, generate: { text: "a\\r\\nb\\r\\n" } }
  - { name: bytes, command: secret-gen.py }
  - arguments: [in.bin, 007, "", "true", "null"]
    files: { in.bin: { file: secret-data/open.bin } }
    writes: { from: reference }
    exit: { from: reference }
secret:
  - { input: SECRET input, hint: SECRET hint }
  - { input: { file: secret-data/1.in } }
open:
  - { input: one two, output: TWO, weight: 3 }
  - { input: b, output: '^B$', checker: regex }
secret-feedback: [{ input: SECRET }]
`,
  'secret-data/open.bin': Buffer.from([0, 255, 13, 10]),
  'secret-data/1.in': 'SECRET file\n',
  'secret-gen.py': 'import sys # SECRET\nsys.stdout.buffer.write(b"\\xef\\xbb\\xbfcaf\\xe9")',
  'generate.ts': 'export default (_, { text }) => text; // SECRET',
  'statement.md': 'Shout. ![how](pictures/a%20b.png)',
  'pictures/a b.png': 'picture',
  'pictures/secret.png': 'SECRET',
  'notes.md': 'SECRET',
  'provided/helper.py': 'loud = bytes.upper',
  'starter/shout.py': 'import helper',
  'solutions/reference.py': `${COPY}# SECRET`,
  'solutions/secret-wrong.py': '# SECRET',
});

test('a student gets the public cases byte for byte, and nothing hidden', async () => {
  const dir = folder(PROGRAM);
  const handout = await exported(dir);
  expectNoSecret(handout);
  expect(handout.names.filter((name) => !name.startsWith('data/'))).toEqual([
    'cases.yaml',
    'pictures/a b.png',
    'problem.yaml',
    'provided/helper.py',
    'starter/shout.py',
    'statement.md',
    'umpire.yaml',
  ]);
  expect(Object.values(handout.files)).toEqual(expect.arrayContaining(['A\r\nB\r\n', '\xef\xbb\xbfCAF\xe9']));
  expect((await umpire(handout.out, ['run'])).stderr).toMatch(/put your solution beside/);
  const verdicts = (source) => verdictsOf(dir, handout.out, 'mine.py', source);
  expect(await verdicts(COPY)).toEqual(Array(7).fill('AC'));
  const careless = COPY.replace('read()', 'read().replace(b"\\r", b"").replace(b"two", b"")').replace('(3)', '(0)');
  expect(await verdicts(careless)).toEqual(['AC', 'AC', 'WA', 'AC', 'WA', 'WA', 'AC']);
});

test('a function problem comes with starter code, through the library too', async () => {
  const dir = folder(
    under('problems/p', {
      'problem.yaml':
        'function: { name: f, parameters: { n: long }, returns: "long[]" }\nchecker: { anyOrder: true }\nlanguages: [python]',
      'cases.yaml': 'samples: [{ input: { n: 9007199254740993 } }]\nsecret: [{ input: { n: 5 } }]',
      'validate.ts': 'export default () => {}; // SECRET',
      'solutions/reference.py': 'def f(n): return [n, 1] # SECRET',
    }),
  );
  const script = `import { exportProblem, loadProblem } from '${ROOT}/runner/dist/index.js';
console.log((await exportProblem(await loadProblem('p'), { format: 'student', out: 'out' })).cases);`;
  expect((await execa(process.execPath, ['--input-type=module', '-e', script], { cwd: dir })).stdout).toBe('1');
  const out = join(dir, 'out');
  expectNoSecret({ files: contentsOf(out), exitCode: 0 });
  const starter = contentsOf(out)['problems/p/starter/solution.py'];
  expect(await verdictsOf(dir, out, 'a.py', starter)).toEqual(['WA']);
  expect(await verdictsOf(dir, out, 'a.py', 'def f(n): return [1, n]')).toEqual(['AC']);
});

test.each(['checker-module', 'checker-testlib', 'guess-module', 'guess-kattis'])(
  'a program that the public cases need is included, with a warning: %s',
  async (id) => {
    const dir = folder();
    cpSync(join(FIXTURES, 'kinds/problems', id), join(dir, 'problems', id), { recursive: true });
    const cases = readFileSync(join(dir, 'problems', id, 'cases.yaml'), 'utf8');
    write(dir, { [`problems/${id}/cases.yaml`]: cases.replace(/^\w+:/, 'samples:') });
    const { exitCode, stderr, files } = await exported(dir, id);
    expect([exitCode, stderr]).toEqual([0, expect.stringContaining('check that students may read it')]);
    expect(Object.values(files).join()).not.toContain(dir);
  },
);

test('a checker is kept back where it is not needed, and refused where it would bring a secret', async () => {
  const files = {
    'problem.yaml': 'checker: { program: check.ts }',
    'cases.yaml': 'samples: [{ input: 1 }]\nsecret: [{ input: 2, output: { file: 2.txt } }]',
    '2.txt': 'SECRET',
    'check.ts': 'import key from "./2.txt";\nexport default ({ output }) => ({ ok: output !== key });',
    'solutions/reference.py': 'print(1)',
  };
  const refused = await exported(folder(under('problems/p', files)));
  expect(refused).toMatchObject({ exitCode: 2, files: undefined, stderr: expect.stringContaining('uses 2.txt') });
  files['problem.yaml'] += '\ngroups: { samples: { checker: tokens } }';
  expectNoSecret(await exported(folder(under('problems/p', files))));
});

const suite = (body) => `import unittest
from gradescope_utils.autograder_utils.decorators import visibility
from maths import double
class Tests(unittest.TestCase):
${body}`;
const SUITES = under('problems/p', {
  'problem.yaml': 'reference: solutions/maths.py\ngroups: { open: { public: true } }',
  'cases.yaml':
    'open: [{ suite: tests/test_open.py }, { suite: tests/test_mixed.py }]\nsecret: [{ suite: tests/test_more.py }]',
  'solutions/maths.py': 'def double(n): return 2 * n # SECRET',
  'tests/test_open.py': `from tests.values import TWO\n${suite(`    def test_zero(self): self.assertEqual(double(0), 0)
    def test_two(self): self.assertEqual(double(TWO), int(open("tests/four.txt").read()))`)}`,
  'tests/values.py': 'TWO = 2',
  'tests/four.txt': '4',
  'tests/our.txt': 'SECRET',
  'tests/test_unused.py': suite('    def test_secret(self): pass'),
  'tests/test_more.py': suite('    def test_secret(self): pass'),
  'tests/test_mixed.py': suite(
    '    def test_beside_a_secret(self): pass\n    @visibility("hidden")\n    def test_secret(self): pass',
  ),
});

test('public suites run without the reference, and a file with a hidden test stays behind', async () => {
  const dir = folder(SUITES);
  const handout = await exported(dir);
  expectNoSecret(handout);
  expect(handout.stderr).toMatch(/test_mixed.py is left out/);
  const verdicts = await verdictsOf(dir, handout.out, 'mine.py', 'def double(n): return n');
  expect(verdicts.sort()).toEqual(['AC', 'WA']);
});

test('nothing is written where the copy would be wrong, empty or mixed with other files', async () => {
  const open = SUITES['problems/p/tests/test_open.py'];
  const failures = [
    [{ 'tests/test_open.py': open.replace('four.txt', 'fo" + "ur.txt') }, /reference gets RE/],
    [
      { 'cases.yaml': 'open: [{ suite: tests/test_open.py, only: [test_two] }]' },
      /no public cases.*not all its tests/s,
    ],
  ];
  for (const [changes, cause] of failures)
    expect(await exported(folder({ ...SUITES, ...under('problems/p', changes) }))).toMatchObject({
      exitCode: 2,
      files: undefined,
      stderr: expect.stringMatching(cause),
    });
  const dir = folder({ ...SUITES, 'out/mine.txt': 'kept' });
  const { stderr } = await umpire(dir, ['export', 'p', '--format', 'student', '--out', 'out']);
  expect([stderr, contentsOf(join(dir, 'out'))]).toEqual([
    expect.stringContaining('exists already'),
    { 'mine.txt': 'kept' },
  ]);
});
