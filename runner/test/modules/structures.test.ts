import { expect, test } from 'vitest';
import { makeRandom, plainArray, seededSource } from '../../src/modules/random.ts';
import { withStructures } from '../../src/modules/structures.ts';

const seeded = (seed = 1) => withStructures(makeRandom(seededSource(seed)));
const always = (pick) => withStructures(makeRandom({ int: pick, bigInt: pick, array: plainArray }));
// A shrunk trace gives the same end of every range.
const sources = () => [seeded(), always((lo) => lo), always((_, hi) => hi)];
const SHAPES = ['random', 'shallow', 'deep', 'path', 'star', 'binary', 'caterpillar', 'broom'];
const pairsOf = (edges) => edges.map((edge) => edge.toSorted((a, b) => a - b).join('-'));

function expectConnected(n, m, edges) {
  expect([edges.length, new Set(pairsOf(edges)).size]).toEqual([m, m]);
  expect(edges.filter(([a, b]) => a === b || Math.min(a, b) < 1 || Math.max(a, b) > n)).toEqual([]);
  const reached = new Set([1]);
  for (const vertex of reached) for (const edge of edges) if (edge.includes(vertex)) reached.add(edge[0]).add(edge[1]);
  expect(reached.size).toBe(n);
}

/** How many different values come, and how far the count of any is from the mean. */
function spread(draw) {
  const counts = new Map();
  for (const key of plainArray(16_000, draw)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return [counts.size, Math.max(...[...counts.values()].map((count) => Math.abs((count * counts.size) / 16_000 - 1)))];
}

test('trees and graphs are connected and simple at every size', () => {
  for (const random of sources())
    for (let n = 1; n <= 8; n++) {
      for (const shape of SHAPES) expectConnected(n, n - 1, random.tree(n, shape));
      for (let m = n - 1; m <= (n * (n - 1)) / 2; m++) expectConnected(n, m, random.graph(n, m));
    }
});

test('each shape has its depth', () => {
  const depthOf = (shape) => {
    const depths = [0, 0];
    for (const parent of seeded().parents(1024, shape)) depths.push(depths[parent] + 1);
    return Math.max(...depths);
  };
  expect(['path', 'star', 'binary', 'broom'].map(depthOf)).toEqual([1023, 1, 10, 512]);
  expect(depthOf('caterpillar')).toBeGreaterThanOrEqual(511);
  expect(depthOf('deep')).toBeGreaterThan(256);
  expect(depthOf('shallow')).toBeLessThan(25);
});

test('every tree, partition and permutation is as likely as another', () => {
  const random = seeded();
  const spreads = [
    spread(() => pairsOf(random.tree(4)).sort().join()),
    spread(() => random.partition(6, 3).join()),
    spread(() => random.permutation(3).join()),
  ];
  expect(spreads.map(([count]) => count)).toEqual([16, 10, 6]);
  for (const [, error] of spreads) expect(error).toBeLessThan(0.1);
});

test.each([
  [5, 5, 1],
  [0, 4, 0],
  [7, 1, 1],
  [1e15, 50, 1e12],
  [-3, 4, -2],
])('a partition of %d in %d parts of at least %d', (total, count, least) => {
  for (const random of sources()) {
    const parts = random.partition(total, count, least);
    expect([parts.length, parts.reduce((a, b) => a + b), parts.filter((part) => part < least)]).toEqual([
      count,
      total,
      [],
    ]);
  }
});

test('what cannot be made is refused with the call', () => {
  expect(() => seeded().graph(4, 7)).toThrow('random.graph(4, 7): it can have from 3 to 6 edges');
  expect(() => seeded().tree(4, 'line')).toThrow(/^random.tree\(4, line\): the shapes are .*path/);
  expect(() => seeded().partition(2, 3)).toThrow('the total must be at least 3');
  expect(() => seeded().permutation(undefined)).toThrow('random.permutation(undefined)');
});

test('a seed always gives the same structures', () => {
  const random = seeded(7);
  const made = [
    random.permutation(5),
    random.partition(20, 4),
    random.graph(4, 5),
    ...SHAPES.map((shape) => random.parents(8, shape)),
    random.tree(4),
  ];
  expect(made.map((list) => list.flat().join('')).join(' ')).toMatchInlineSnapshot(
    `"54312 10118 1223342414 1224363 1113326 1123567 1234567 1111111 1122334 1231311 1234444 421323"`,
  );
});
