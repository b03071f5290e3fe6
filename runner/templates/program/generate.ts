import type { Random } from 'umpire-judge';

export default function generate(random: Random, { n }: { n: number }): string {
  return `${n}\n${random.array(n, () => random.int(-1000, 1000)).join(' ')}\n`;
}
