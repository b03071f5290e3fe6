import type { Random } from 'umpire-judge';

interface Parameters {
  n: number;
  m: number;
  minPower?: number;
  maxPower?: number;
  /** Choose this column every time, rather than random ones. */
  column?: number;
}

export default function generate(random: Random, { n, m, minPower = 1, maxPower = 100, column }: Parameters): string {
  // The choices are drawn first, so that they survive when shrinking replays the draws on a smaller grid.
  const choices = random.array(m, () => column ?? random.int(1, n));
  const rows = random.array(n, () => random.array(n, () => random.int(minPower, maxPower)).join(' '));
  return `${[`${n} ${m}`, ...rows, ...choices].join('\n')}\n`;
}
