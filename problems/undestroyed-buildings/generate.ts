import type { Random } from 'umpire-judge';

type Shape = 'any' | 'mostly-large' | 'whole-board' | 'one-cell';
type Span = [first: number, last: number];

interface Parameters {
  rows: number;
  columns: number;
  skills: number;
  minDurability?: number;
  maxDurability?: number;
  minDegree?: number;
  maxDegree?: number;
  shape?: Shape;
  /** Give every skill this type, rather than random ones. */
  type?: 1 | 2;
  /**
   * Let every second skill nearly undo the one before. Without this, thousands of skills carry whole regions far from
   * zero, where a mistake changes no building's fate.
   */
  balanced?: boolean;
}

interface Arguments {
  board: number[][];
  skill: number[][];
}

function drawSpan(random: Random, size: number, shape: Shape): Span {
  const last = size - 1;
  switch (shape) {
    case 'any': {
      const ends = [random.int(0, last), random.int(0, last)];
      return [Math.min(...ends), Math.max(...ends)];
    }
    case 'mostly-large': {
      const margin = Math.floor(size / 10);
      return [random.int(0, margin), random.int(last - margin, last)];
    }
    case 'whole-board':
      return [0, last];
    case 'one-cell': {
      const index = random.int(0, last);
      return [index, index];
    }
  }
}

function drawSkill(random: Random, parameters: Parameters): number[] {
  const { rows, columns, minDegree = 1, maxDegree = 500, shape = 'any', type } = parameters;
  // Large rectangles all cover the middle of the board, so one in eight is of any size and varies it.
  const ownShape = shape === 'mostly-large' && random.int(0, 7) === 0 ? 'any' : shape;
  const [r1, r2] = drawSpan(random, rows, ownShape);
  const [c1, c2] = drawSpan(random, columns, ownShape);
  return [type ?? random.int(1, 2), r1, c1, r2, c2, random.int(minDegree, maxDegree)];
}

/** The opposite skill, on a rectangle that may stop one row or column short. */
function drawNearOpposite(random: Random, [type, r1, c1, r2, c2, degree]: number[]): number[] {
  const lastRow = random.int(Math.max(r1, r2 - 1), r2);
  const lastColumn = random.int(Math.max(c1, c2 - 1), c2);
  return [type === 1 ? 2 : 1, r1, c1, lastRow, lastColumn, degree];
}

export default function generate(random: Random, parameters: Parameters): Arguments {
  const { rows, columns, skills, minDurability = 1, maxDurability = 1000, balanced = false } = parameters;
  // The skills are drawn first, so that they survive when shrinking replays the draws on a smaller board.
  let previous: number[] = [];
  const skill = random.array(skills, (index) => {
    previous = balanced && index % 2 === 1 ? drawNearOpposite(random, previous) : drawSkill(random, parameters);
    return previous;
  });
  const board = random.array(rows, () => random.array(columns, () => random.int(minDurability, maxDurability)));
  return { board, skill };
}
