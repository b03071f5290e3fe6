import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withPyPyRetry } from '../../../src/judge/pypy-retry.ts';
import { Languages } from '../../../src/languages/languages.ts';
import { BUILT_IN_LANGUAGES } from '../../../src/languages/registry.ts';
import { RUN_VERDICTS } from '../../../src/model/jury.ts';
import { loadProblem } from '../../../src/problems/load.ts';
import { withPythonAtHand } from '../../../src/problems/pypy.ts';
import { need } from '../../support/toolchains.ts';
import { folder, report, under } from '../../support/umpire.ts';

const languages = new Languages(BUILT_IN_LANGUAGES);
const DATA = Object.fromEntries(
  ['sample/1', 'secret/g2/1-easy', 'secret/g2/2-hard', 'secret/g10/1-easy'].flatMap((path) =>
    ['in', 'ans'].map((end) => [`data/${path}.${end}`, '1\n']),
  ),
);
const NEW = { 'problem.yaml': 'problem_format_version: 2025-09\nname: P\nlimits: { time_limit: 1 }' };
const LEGACY = { 'problem.yaml': 'name: P', '.timelimit': '1' };
const make = (own, submissions, beside = {}) =>
  folder({ ...under('p', { ...DATA, ...own, ...under('submissions', submissions) }), ...beside });

function read(...parts) {
  const problem = loadProblem(join(make(...parts), 'p'), languages);
  const jury = Object.fromEntries(problem.solutions.map(({ path, ...rest }) => [path.split('/').at(-1), rest]));
  return { problem, jury, notes: problem.notes.join('\n') };
}

test('a folder speaks of the whole in the legacy dialect, and of every case later', () => {
  const files = { 'wrong_answer/w.c': '', 'time_limit_exceeded/t.c': '', 'other/o.c': '' };
  expect(read(LEGACY, files).jury).toEqual({ 'w.c': { expected: ['WA'] }, 't.c': { expected: ['TLE'] } });
  expect(read(NEW, files).jury).toEqual({
    'w.c': { expected: ['WA'], rules: [{ permitted: ['AC', 'WA'] }], timed: true },
    't.c': { expected: ['TLE'], rules: [{ permitted: ['AC', 'TLE'] }] },
    'o.c': { expected: RUN_VERDICTS },
  });
});

test('submissions.yaml replaces a folder’s defaults, and adds to them by glob', () => {
  const { jury, notes } = read(NEW, {
    'accepted/a.c': '',
    'time_limit_exceeded/t.c': '',
    'other/x.c': '',
    'other/two/main.py': '',
    'other/two/b.py': '',
    'submissions.yaml': `accepted: { use_for_time_limit: false, authors: A, permited: [AC] }
time_limit_exceeded: { permitted: [AC, WA, TLE] }
"*/{t, x}.c": { "secret/*/*-easy": { permitted: [AC] }, secret/none: { required: [WA] } }
other/x.c: { score: [0, 50], message: odd, required: [XX] }
other/two: { language: python3, entrypoint: b.py }`,
  });
  const easy = { in: ['secret/g10-1-easy', 'secret/g2-1-easy'], permitted: ['AC'] };
  expect(jury).toEqual({
    'a.c': { expected: ['AC'], timed: false },
    't.c': {
      expected: ['WA', 'TLE'],
      rules: [{ permitted: ['AC', 'WA', 'TLE'], required: ['TLE'] }, easy],
      timed: easy.in,
    },
    'x.c': { expected: RUN_VERDICTS, score: [0, 50], rules: [easy, { message: 'odd' }], timed: easy.in },
    two: { expected: RUN_VERDICTS, language: 'pypy', entry: 'b.py' },
  });
  for (const part of ['"permited" of "accepted"', 'required of "other/x.c"', '"secret/none" matches no'])
    expect(notes).toContain(part);
});

test('comments give grades by group, and DOMjudge’s verdicts', () => {
  const scoring = {
    ...LEGACY,
    'problem.yaml': 'name: P\ntype: scoring',
    'data/testdata.yaml': 'on_reject: continue\ngrader_flags: ignore_sample',
    'data/secret/testdata.yaml': 'grader_flags: first_error accept_if_any_accepted',
    'data/secret/g2/testdata.yaml': 'on_reject: break\ngrader_flags: min',
    'data/secret/g10/testdata.yaml': 'on_reject: break\ngrader_flags: min',
  };
  const { jury, notes } = read(scoring, {
    'partially_accepted/g.c': '/* @EXPECTED_GRADES@ AC RTE */\r\n',
    'partially_accepted/stale.c': '// @EXPECTED_GRADES@ AC',
    'mixed/r.c': '// @EXPECTED_RESULTS@: correct, NO-OUTPUT',
    'wrong_answer/w.c': '// @EXPECTED_RESULTS@: CORRECT',
  });
  expect(jury).toEqual({
    'g.c': { expected: RUN_VERDICTS, groups: { g2: ['AC'], g10: ['RE', 'MLE'] } },
    'stale.c': { expected: RUN_VERDICTS, partial: true },
    'r.c': { expected: ['AC', 'WA'] },
    'w.c': { expected: ['WA'] },
  });
  expect(notes).toMatch(/stale\.c: its @EXPECTED_GRADES@ is skipped/);
});

test('a solution has the language that the format’s tools would choose', () => {
  const files = under('accepted', {
    'a.py': '#!/usr/bin/python3',
    'b.py3': '',
    'c.cpy': '',
    'd.py': 'import numpy',
    'e.py': '#!/usr/bin/env python2',
    'f.C': '',
    'mixed/a.cpp': 'int main() {}',
    'mixed/gen.py': '',
  });
  const chosen = (beside) =>
    Object.entries(read(LEGACY, files, beside).jury).map(([name, one]) => `${name} ${one.language}`);
  expect(chosen({}).sort()).toEqual([
    'a.py pypy',
    'b.py3 pypy',
    'c.cpy python',
    'd.py undefined',
    'f.C cpp',
    'mixed cpp',
  ]);
  expect(chosen({ 'languages.yaml': 'python3: { run: "python3 {mainfile}" }' })).toContain('a.py undefined');
});

test('without PyPy, CPython runs the jury’s Python, with one warning', () => {
  const { problem } = read(LEGACY, { 'accepted/a.py': '', 'accepted/b.py': '' });
  const lacking = new Languages([{ ...languages.get('pypy'), programs: ['no-such-pypy'] }]);
  const { solutions, notes, isForPyPy } = withPythonAtHand(problem, lacking);
  expect(solutions.map(({ language }) => language)).toEqual(['python', 'python']);
  expect(notes.filter((note) => note.includes('PyPy'))).toHaveLength(1);
  expect(isForPyPy).toBeUndefined();
});

test('a student’s slow Python keeps the better of two results', async () => {
  const slow = { language: 'python', verdict: 'TLE', score: 20, cases: [{ verdict: 'TLE' }] };
  const kept = async (score, submission = {}, first = slow) =>
    (await withPyPyRetry(first, submission, async ({ language }) => ({ language, score }))).language;
  expect(await Promise.all([kept(50), kept(20), kept(null), kept(50, { isJury: true })])).toEqual([
    'pypy',
    'python',
    'pypy',
    'python',
  ]);
  expect(await kept(50, {}, { ...slow, cases: [{ verdict: 'WA' }] })).toBe('python');
});

test('PyPy runs the jury’s Python, and a student’s that is too slow without it', async (context) => {
  need(context, 'pypy');
  const source = 'import sys, time\nwhile "PyPy" not in sys.version and time.process_time() < 5: pass\nprint(1)\n';
  const dir = folder({
    'p/problem.yaml': 'limits: { time: 500ms }\nsolutions: { reference.py: { language: pypy } }',
    'p/cases.yaml': 'all: [{ input: 1 }]',
    'p/solutions/reference.py': source,
    'mine.py': source,
  });
  const { results } = await report(dir, ['run', 'mine.py', 'p/solutions/reference.py', '--problem', './p']);
  expect(results.map(({ verdict, language }) => `${verdict} ${language}`)).toEqual(['AC pypy', 'AC pypy']);
});

test('a validator’s message counts on a case that is accepted', async () => {
  const validator =
    'import sys\nopen(sys.argv[3] + "judgemessage.txt", "w").write("well done")\nsys.exit(42 if sys.stdin.read() == "1\\n" else 43)';
  const dir = make(
    { ...NEW, 'output_validator/v.py': `import sys\nsys.stdin.reconfigure(errors="replace")\n${validator}` },
    {
      'accepted/a.cpy': 'print(1)',
      'submissions.yaml': 'accepted: { sample: { message: done }, secret/g10: { message: badly } }',
    },
  );
  const [{ surprises }] = (await report(dir, ['verify', './p'])).problems[0].solutions;
  expect(surprises.map(({ message }) => message)).toEqual(['got the expected message on no case of secret/g10-1-easy']);
});
