import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { type Figure, median, shownMs, time, umpire, workspace } from './harness.ts';

const ROUNDS = 7;
const SOLUTION = 'def square(n):\n    return n * n\n';
const TESTS = Array.from({ length: 20 }, (_, n) => `def test_${n}():\n    assert square(${n}) == ${n * n}\n`);

/** Each round has a new solution, so Umpire builds it and runs every test. */
export async function pytestSuite(): Promise<Figure[]> {
  const suite = `from maths import square\n\n${TESTS.join('\n')}`;
  const dir = workspace({
    'problems/maths/problem.yaml': 'reference: solutions/maths.py',
    'problems/maths/cases.yaml': 'unit: [{ suite: tests/test_maths.py }]',
    'problems/maths/solutions/maths.py': SOLUTION,
    'problems/maths/tests/test_maths.py': suite,
    'test_maths.py': suite,
  });
  // Neither a version manager's shim nor this machine's plugins may slow the run by hand.
  const { stdout: python } = await execa('python3', ['-c', 'import sys; print(sys.executable)']);
  const byHand = ['env', 'PYTEST_DISABLE_PLUGIN_AUTOLOAD=1', python, '-m', 'pytest', '-q', 'test_maths.py'];
  const [plain, judged, again]: number[][] = [[], [], []];
  for (let round = 0; round <= ROUNDS; round++) {
    writeFileSync(join(dir, 'maths.py'), `${SOLUTION}# ${round}\n`);
    plain.push(await time(dir, byHand));
    judged.push(await time(dir, umpire('run', 'maths.py')));
    again.push(await time(dir, umpire('run', 'maths.py')));
  }
  const [plainMs, judgedMs, startMs] = [plain, judged, again].map((times) => median(times.slice(1)));
  const detail = `${shownMs(judgedMs)} against ${shownMs(plainMs)}, of which a run with nothing to do takes ${shownMs(startMs)}; the very first run takes ${shownMs(judged[0])}`;
  return [{ name: 'A pytest suite of 20 tests', value: judgedMs / plainMs, unit: '× by hand', atMost: 1.5, detail }];
}
