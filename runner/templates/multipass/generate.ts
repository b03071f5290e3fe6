import type { Random } from 'umpire-judge';

export default function generate(random: Random, { highest }: { highest: number }): string {
  return `encode ${random.int(0, highest)}\n`;
}
