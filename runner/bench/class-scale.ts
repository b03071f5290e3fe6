import { join } from 'node:path';
import { type Figure, SUM_C, shownMs, weigh, workspace } from './harness.ts';
import { sumProblem } from './rivals.ts';

const PROBLEMS = ['first', 'second', 'third'];
const CASES = 10;

/** Every source is different, so that nothing is shared between students. One in four is wrong. */
export function classOf(students: number, more: Record<string, string> = {}): string {
  const { 'problems/sum/cases.yaml': cases, ...data } = sumProblem(CASES);
  const sources = Array.from({ length: students }, (_, student) =>
    PROBLEMS.map((problem, at) => {
      const source = (student + at) % 4 === 0 ? SUM_C.replace('a + b', `a + b + (a > ${student % CASES})`) : SUM_C;
      return [`submissions/s${student}/${problem}.c`, `// ${student} ${problem}\n${source}`];
    }),
  );
  return workspace({
    ...data,
    ...more,
    ...Object.fromEntries([...PROBLEMS.map((problem) => [`problems/${problem}/cases.yaml`, cases]), ...sources.flat()]),
  });
}

export async function classScale(): Promise<Figure[]> {
  const [small, large] = [classOf(300), classOf(3000)];
  const grade = (dir: string): ReturnType<typeof weigh> => weigh(dir, ['grade'], join(dir, 'cache'));
  const [first, again, tenfold] = [await grade(small), await grade(small), await grade(large)];
  return [
    {
      name: '300 students, judge’s memory',
      value: first.megabytes,
      unit: ' MB',
      atMost: 400,
      detail: `3 problems of ${CASES} cases in ${shownMs(first.ms)}`,
    },
    { name: '300 students again', value: again.ms / 1000, unit: ' s', atMost: 5 },
    {
      name: '3,000 students, time',
      value: tenfold.ms / first.ms,
      unit: '× 300’s',
      atMost: 11,
      detail: shownMs(tenfold.ms),
    },
    { name: '3,000 students, judge’s memory', value: tenfold.megabytes, unit: ' MB', atMost: 1024 },
  ];
}
