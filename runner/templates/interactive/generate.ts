import type { Random } from 'umpire-judge';

export default function generate(random: Random, { highest }: { highest: number }): string {
  return `${random.int(1, highest)}\n`;
}
