import type { Random } from 'umpire-judge';

interface Parameters {
  n: number;
  /** Every chance is a multiple of this divisor of 100. A coarse unit makes zero chances common. */
  unit?: number;
}

export default function generate(random: Random, { n, unit = 1 }: Parameters): string {
  // Three cuts split 100 into four chances, wherever they fall.
  const cuts = random.array(3, () => unit * random.int(0, 100 / unit));
  const [first, second, third] = cuts.sort((a, b) => a - b);
  return `${n} ${first} ${second - first} ${third - second} ${100 - third}\n`;
}
