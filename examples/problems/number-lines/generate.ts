import type { Random } from 'umpire-judge';

const WORDS = ['red', 'green', 'case', 'line', 'file'];

export default function generate(random: Random, { lines }: { lines: number }): object {
  const line = (): string => random.array(random.int(0, 6), () => random.pick(WORDS)).join(' ');
  return { arguments: ['in.txt', 'out.txt'], files: { 'in.txt': `${random.array(lines, line).join('\n')}\n` } };
}
