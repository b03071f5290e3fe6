// Wrong: lists the moves clockwise (east, south, west, north), which swaps the chances of west and south.
import { readFileSync } from 'node:fs';

const [steps, ...percentages] = readFileSync(0, 'utf8').trim().split(' ').map(Number);
const width = 29;
const moves = [1, width, -1, -width];
const visited = new Uint8Array(width * width);

function walk(cell: number, remaining: number): number {
  if (visited[cell]) return 0;
  if (remaining === 0) return 1;
  visited[cell] = 1;
  let total = 0;
  for (let way = 0; way < 4; way++) {
    if (percentages[way] > 0) total += (percentages[way] / 100) * walk(cell + moves[way], remaining - 1);
  }
  visited[cell] = 0;
  return total;
}

console.log(walk(14 * width + 14, steps));
