import { fileURLToPath } from 'node:url';
import { compileFunction } from 'node:vm';
import { buildSync } from 'esbuild';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { solution as countStanding } from '../../../problems/undestroyed-buildings/solutions/reference.js';

const seeded = { seed: 1405, numRuns: 300 };

/** A standard-input reference as a function from input to output. Each call runs the whole program afresh. */
function loadReference(problem: string): (input: string) => string {
  const path = fileURLToPath(new URL(`../../../problems/${problem}/solutions/reference.ts`, import.meta.url));
  const { outputFiles } = buildSync({ entryPoints: [path], bundle: true, platform: 'node', write: false });
  const program = compileFunction(outputFiles[0].text, ['require', 'console']);
  return (input) => {
    let output = '';
    const log = (value: unknown) => {
      output += `${value}\n`;
    };
    program(() => ({ readFileSync: () => input }), { log });
    return output;
  };
}

const between = (min: number, max: number) => fc.integer({ min, max });
const exactly = <T>(length: number, item: fc.Arbitrary<T>) => fc.array(item, { minLength: length, maxLength: length });
const gridOf = (rows: number, columns: number, max: number) => exactly(rows, exactly(columns, between(1, max)));
const toText = (rows: number[][]) => rows.map((row) => `${row.join(' ')}\n`).join('');
const ascending = (numbers: number[]) => [...numbers].sort((a, b) => a - b);

describe('cross-bomb', () => {
  const reference = loadReference('cross-bomb');
  const run = (grid: number[][], choices: number[]) =>
    reference(toText([[grid.length, choices.length], ...grid, ...choices.map((choice) => [choice])]));

  function bruteForce(start: number[][], choices: number[]): number[][] {
    const grid = structuredClone(start);
    const n = grid.length;
    for (const choice of choices) {
      const x = choice - 1;
      const y = grid.findIndex((row) => row[x] > 0);
      if (y < 0) continue;
      const power = grid[y][x];
      for (let row = 0; row < n; row++) {
        for (let column = 0; column < n; column++) {
          const inLine = row === y || column === x;
          if (inLine && Math.abs(row - y) + Math.abs(column - x) < power) grid[row][column] = 0;
        }
      }
      for (let sweep = 0; sweep < n; sweep++) {
        for (let row = 1; row < n; row++) {
          for (let column = 0; column < n; column++) {
            if (grid[row][column] === 0) [grid[row][column], grid[row - 1][column]] = [grid[row - 1][column], 0];
          }
        }
      }
    }
    return grid;
  }

  test('gives the published answer', () => {
    expect(reference('4 4\n1 1 2 3\n3 2 2 3\n3 1 6 2\n4 5 4 4\n2\n2\n2\n2\n')).toBe(
      '0 0 0 0\n0 0 0 3\n1 0 2 3\n3 0 6 2\n',
    );
  });

  test('agrees with a cell-by-cell simulation', () => {
    const inputs = fc
      .tuple(between(1, 12), fc.constantFrom(2, 4, 10, 100))
      .chain(([n, maxPower]) =>
        fc.tuple(gridOf(n, n, maxPower), fc.array(between(1, n), { minLength: 1, maxLength: 10 })),
      );
    fc.assert(
      fc.property(inputs, ([grid, choices]) => {
        expect(run(grid, choices)).toBe(toText(bruteForce(grid, choices)));
      }),
      seeded,
    );
  });

  test('agrees with the simulation on the longest blasts', () => {
    const grid = Array.from({ length: 200 }, () => Array<number>(200).fill(100));
    expect(run(grid, [100, 200])).toBe(toText(bruteForce(grid, [100, 200])));
  });
});

describe('undestroyed-buildings', () => {
  function bruteForce(board: number[][], skill: number[][]): number {
    const finalDurabilities = board.flatMap((cells, row) =>
      cells.map((start, column) =>
        skill
          .filter(([, r1, c1, r2, c2]) => r1 <= row && row <= r2 && c1 <= column && column <= c2)
          .reduce((durability, [type, , , , , degree]) => durability + (type === 1 ? -degree : degree), start),
      ),
    );
    return finalDurabilities.filter((durability) => durability >= 1).length;
  }

  test.each([
    [
      '[[5,5,5,5,5],[5,5,5,5,5],[5,5,5,5,5],[5,5,5,5,5]]',
      '[[1,0,0,3,4,4],[1,2,0,2,3,2],[2,1,0,3,1,2],[1,0,1,3,3,1]]',
      10,
    ],
    ['[[1,2,3],[4,5,6],[7,8,9]]', '[[1,1,1,2,2,4],[1,0,0,1,1,2],[2,2,0,2,0,100]]', 6],
  ])('gives the published answer for %s', (board, skill, answer) => {
    expect(countStanding(JSON.parse(board), JSON.parse(skill))).toBe(answer);
  });

  test('agrees with adding up the skills over each cell', () => {
    const span = (size: number) => exactly(2, between(0, size - 1)).map(ascending);
    const inputs = fc
      .tuple(between(1, 10), between(1, 10), fc.constantFrom(2, 5, 500))
      .chain(([rows, columns, maxDegree]) => {
        const skill = fc
          .tuple(between(1, 2), span(rows), span(columns), between(1, maxDegree))
          .map(([type, [r1, r2], [c1, c2], degree]) => [type, r1, c1, r2, c2, degree]);
        return fc.tuple(gridOf(rows, columns, 2 * maxDegree), fc.array(skill, { minLength: 1, maxLength: 20 }));
      });
    fc.assert(
      fc.property(inputs, ([board, skill]) => {
        expect(countStanding(structuredClone(board), skill)).toBe(bruteForce(board, skill));
      }),
      seeded,
    );
  });

  test('stays exact through the largest sums', () => {
    const attacks = Array<number[]>(125_000).fill([1, 0, 0, 0, 1, 500]);
    const repairs = Array<number[]>(124_999).fill([2, 0, 0, 0, 1, 500]);
    expect(countStanding([[1, 2]], [...attacks, ...repairs, [2, 0, 0, 0, 1, 499]])).toBe(1);
  });
});

describe('crazy-robot', () => {
  const reference = loadReference('crazy-robot');
  const run = (steps: number, percentages: number[]) => Number(reference(toText([[steps, ...percentages]])));

  /** Tries all 4^N walks, each one spelled by the base-4 digits of a number. */
  function bruteForce(steps: number, percentages: number[]): number {
    let total = 0;
    for (let walk = 0; walk < 4 ** steps; walk++) {
      const cells = new Set(['0,0']);
      let [x, y, probability] = [0, 0, 1];
      for (const digit of walk.toString(4).padStart(steps, '0')) {
        const direction = Number(digit);
        x += [1, -1, 0, 0][direction];
        y += [0, 0, -1, 1][direction];
        probability *= percentages[direction] / 100;
        cells.add(`${x},${y}`);
      }
      if (cells.size === steps + 1) total += probability;
    }
    return total;
  }

  test.each([
    ['2 25 25 25 25', 0.75],
    ['1 25 25 25 25', 1],
    ['7 50 0 0 50', 1],
    ['14 50 50 0 0', 0.0001220703125],
    ['14 25 25 25 25', 0.008845493197441101],
  ])('gives the known answer for %s', (input, answer) => {
    expect(Number(reference(`${input}\n`))).toBeCloseTo(answer, 12);
  });

  test('counts the self-avoiding walks of OEIS A001411', () => {
    const counts = [4, 12, 36, 100, 284, 780, 2172, 5916, 16268, 44100, 120292, 324932, 881500, 2374444];
    // Powers of 1/4 are exact in floating point, so no tolerance is needed.
    expect(counts.map((_, index) => run(index + 1, [25, 25, 25, 25]) * 4 ** (index + 1))).toEqual(counts);
  });

  test('agrees with trying every walk', () => {
    const cut = fc.oneof(between(0, 100), fc.constantFrom(0, 50, 100));
    const chances = exactly(3, cut)
      .map(ascending)
      .map(([first, second, third]) => [first, second - first, third - second, 100 - third]);
    fc.assert(
      fc.property(between(1, 6), chances, (steps, percentages) => {
        expect(run(steps, percentages)).toBeCloseTo(bruteForce(steps, percentages), 12);
      }),
      { ...seeded, numRuns: 150 },
    );
  });
});
