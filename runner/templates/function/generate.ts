import type { Random } from 'umpire-judge';

export default function generate(random: Random, { n }: { n: number }): { values: number[] } {
  return { values: random.array(n, () => random.int(-1000, 1000)) };
}
