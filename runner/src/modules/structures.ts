/**
 * Permutations, partitions, trees and graphs. What they draw is part of the file format, and must never change.
 * None draws again until it likes a number, because a shrunk trace may give the same one for ever.
 */
import type { Edge, Random, TreeShape } from '../model/authoring.ts';
import { type BasicRandom, need, plainArray } from './random.ts';

const DEEP_REACH = 4;

/** The parent of a vertex, among those below it. */
const SHAPES: Record<TreeShape, (random: BasicRandom, vertex: number, n: number) => number> = {
  // Aldous's construction: once the vertices are shuffled, every labelled tree is as likely as another.
  random: (random, vertex, n) => Math.min(random.int(1, n), vertex - 1),
  shallow: (random, vertex) => random.int(1, vertex - 1),
  deep: (random, vertex) => random.int(Math.max(1, vertex - DEEP_REACH), vertex - 1),
  path: (_, vertex) => vertex - 1,
  star: () => 1,
  binary: (_, vertex) => Math.floor(vertex / 2),
  caterpillar: (random, vertex, n) => (vertex <= Math.ceil(n / 2) ? vertex - 1 : random.int(1, Math.ceil(n / 2))),
  broom: (_, vertex, n) => Math.min(vertex - 1, Math.ceil(n / 2)),
};

const isAtLeast = (value: number, least: number): boolean => Number.isSafeInteger(value) && value >= least;

/** `count` different numbers from 0 to below `size`, in rising order, by Floyd's method. */
function distinct(random: BasicRandom, count: number, size: number): number[] {
  const chosen = new Set<number>();
  for (let top = size - count; top < size; top++) {
    const drawn = random.int(0, top);
    chosen.add(chosen.has(drawn) ? top : drawn);
  }
  return [...chosen].sort((a, b) => a - b);
}

/** How many pairs there are among the vertices below this one. */
const pairsBelow = (vertex: number): number => ((vertex - 1) * (vertex - 2)) / 2;

export function withStructures(random: BasicRandom): Random {
  function permutation(n: number): number[] {
    need(isAtLeast(n, 0), 'permutation', [n], 'the length must be a whole number, 0 or more');
    return random.shuffle(plainArray(n, (at) => at + 1));
  }

  function parents(n: number, shape: TreeShape = 'random', call: string = 'parents'): number[] {
    need(isAtLeast(n, 1), call, [n], 'a tree needs a whole number of vertices, 1 or more');
    need(Object.hasOwn(SHAPES, shape), call, [n, shape], `the shapes are ${Object.keys(SHAPES).join(', ')}`);
    return plainArray(n - 1, (at) => SHAPES[shape](random, at + 2, n));
  }

  function shuffled(n: number, edges: Edge[]): Edge[] {
    const names = permutation(n);
    return random
      .shuffle(edges)
      .map(([a, b]): Edge => (random.int(0, 1) ? [names[b - 1], names[a - 1]] : [names[a - 1], names[b - 1]]));
  }

  const treeEdges = (n: number, shape?: TreeShape): Edge[] =>
    parents(n, shape, 'tree').map((parent, at) => [parent, at + 2]);

  return {
    ...random,
    permutation,
    parents: (n, shape) => parents(n, shape),
    tree: (n, shape) => shuffled(n, treeEdges(n, shape)),
    partition(total, count, least = 1) {
      const spare = total - count * least;
      const isWhole = isAtLeast(count, 1) && Number.isSafeInteger(least) && Number.isSafeInteger(spare + count);
      need(isWhole, 'partition', [total, count, least], 'these must be whole numbers, with 1 part or more');
      need(spare >= 0, 'partition', [total, count, least], `the total must be at least ${count * least}`);
      const cuts = [-1, ...distinct(random, count - 1, spare + count - 1), spare + count - 1];
      return plainArray(count, (at) => least + cuts[at + 1] - cuts[at] - 1);
    },
    graph(n, m) {
      need(isAtLeast(n, 1), 'graph', [n, m], 'a graph needs a whole number of vertices, 1 or more');
      const most = pairsBelow(n + 1);
      need(isAtLeast(m, n - 1) && m <= most, 'graph', [n, m], `it can have from ${n - 1} to ${most} edges`);
      const edges = treeEdges(n);
      // The other pairs are numbered by their higher vertex, which has one to each below it but its parent.
      let vertex = 2;
      for (const pair of distinct(random, m - (n - 1), pairsBelow(n))) {
        while (pair >= pairsBelow(vertex)) vertex++;
        const lower = pair - pairsBelow(vertex - 1) + 1;
        edges.push([lower < edges[vertex - 2][0] ? lower : lower + 1, vertex]);
      }
      return shuffled(n, edges);
    },
  };
}
