import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { classOf } from './class-scale.ts';
import { type Figure, judge, median, shownMs, time, umpire } from './harness.ts';

const STUDENTS = 300;
const ROUNDS = 5;

/** Two students in three are late, so a new penalty changes most of the marks. */
function rulesWith(perDay: number): string {
  const times = Array.from({ length: STUDENTS }, (_, at) => `    s${at}: 2026-03-0${1 + (at % 3)} 12:00\n`);
  return `timezone: UTC\nlate:\n  due: 2026-03-01 23:59\n  perDay: ${perDay}%\n  handedIn:\n${times.join('')}`;
}

export async function ruleChange(): Promise<Figure[]> {
  const dir = classOf(STUDENTS, { 'assignments/hw1.yaml': rulesWith(1) });
  const setPenalty = (perDay: number): void => writeFileSync(join(dir, 'assignments/hw1.yaml'), rulesWith(perDay));
  const words = ['grade', '--assignment', 'hw1'];
  const before = await judge(dir, words);
  const [changed, unchanged]: number[][] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    setPenalty(2 + round);
    changed.push(await time(dir, umpire(...words)));
    unchanged.push(await time(dir, umpire(...words)));
  }
  setPenalty(20);
  const { results, marks } = await judge(dir, words);
  const judged = results.flatMap(({ cases }) => cases).filter(({ reused, verdict }) => !reused && verdict !== 'SKIP');
  const moved = marks?.authors.filter(({ total }, at) => total !== before.marks?.authors[at].total) ?? [];
  return [
    {
      name: '300 students after a rule change',
      value: median(changed) / median(unchanged),
      unit: '× unchanged',
      atMost: 1.2,
      detail: `${shownMs(median(changed))} against ${shownMs(median(unchanged))}`,
    },
    { name: 'Cases judged again', value: judged.length, unit: '', atMost: 0, detail: `${moved.length} totals changed` },
  ];
}
