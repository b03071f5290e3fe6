import { memo } from '../storage/memo.ts';

/** The groups of three or more that pairs join, the largest first. */
export function clustersOf(pairs: { a: string; b: string }[]): string[][] {
  const neighbours = new Map<string, string[]>();
  for (const { a, b } of pairs) {
    memo(neighbours, a, () => []).push(b);
    memo(neighbours, b, () => []).push(a);
  }
  const clusters: string[][] = [];
  for (const first of [...neighbours.keys()].sort()) {
    const members = new Set([first]);
    for (const member of members) {
      for (const other of neighbours.get(member) ?? []) members.add(other);
      neighbours.delete(member);
    }
    if (members.size >= 3) clusters.push([...members].sort());
  }
  return clusters.sort((x, y) => y.length - x.length);
}
