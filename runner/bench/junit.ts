import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { REQUIRED, type Version } from '../src/kinds/suite/junit/jars.ts';
import { type Figure, median, shownMs, time, umpire, workspace } from './harness.ts';

const ROUNDS = 5;
const SOLUTION = 'public class Maths {\n    static int square(int n) { return n * n; }\n}\n';
const VERSIONS: Record<Version, { imports: string; jars: string[]; run: string }> = {
  4: {
    imports: 'import org.junit.Test;\nimport static org.junit.Assert.*;',
    jars: REQUIRED[4],
    run: 'org.junit.runner.JUnitCore MathsTest',
  },
  5: {
    imports: 'import org.junit.jupiter.api.Test;\nimport static org.junit.jupiter.api.Assertions.*;',
    jars: [...REQUIRED[5], '/usr/share/java/junit-platform-console-standalone.jar'],
    run: 'org.junit.platform.console.ConsoleLauncher --include-engine junit-jupiter --select-class MathsTest',
  },
};

async function suiteCost(version: Version): Promise<Figure> {
  const { imports, jars, run } = VERSIONS[version];
  const tests = Array.from(
    { length: 20 },
    (_, n) => `@Test public void of${n}() { assertEquals(${n * n}, Maths.square(${n})); }`,
  );
  const suite = 'problems/maths/tests/MathsTest.java';
  const dir = workspace({
    'problems/maths/problem.yaml': 'reference: solutions/Maths.java',
    'problems/maths/cases.yaml': 'all: [{ suite: tests/MathsTest.java }]',
    'problems/maths/solutions/Maths.java': SOLUTION,
    [suite]: `${imports}\npublic class MathsTest {\n${tests.join('\n')}\n}\n`,
  });
  const path = ['classes', ...jars].join(':');
  const byHand = ['sh', '-c', `javac -cp ${path} -d classes Maths.java ${suite} && java -cp ${path} ${run}`];
  const [plain, judged]: number[][] = [[], []];
  for (let round = 0; round <= ROUNDS; round++) {
    // Each round's solution is new, so each is built.
    writeFileSync(join(dir, 'Maths.java'), `${SOLUTION}// ${round}\n`);
    plain.push(await time(dir, byHand));
    judged.push(await time(dir, umpire('run', 'Maths.java')));
  }
  const [floor, ms] = [plain, judged].map((times) => median(times.slice(1)));
  const detail = `${shownMs(ms)} against ${shownMs(floor)}; the very first run takes ${shownMs(judged[0])}`;
  return { name: `Twenty JUnit ${version} tests`, value: ms / floor, unit: '× by hand', atMost: 1.5, detail };
}

export async function junitSuites(): Promise<Figure[]> {
  return [await suiteCost(4), await suiteCost(5)];
}
