import type { Random } from 'umpire-judge';

/** Only one number is odd, and so is the target: a search that tries every pair finds it late. */
export default function generate(random: Random, { n, sorted = false }: { n: number; sorted?: boolean }): string {
  const [even, odd] = [2 * random.int(1, 1000), 2 * random.int(1, 1000) + 1];
  const numbers = [...random.array(n - 2, () => 2 * random.int(1001, 500_000)), even, odd];
  if (sorted) numbers.sort((a, b) => a - b);
  return `${n} ${even + odd}\n${numbers.join(' ')}\n`;
}
