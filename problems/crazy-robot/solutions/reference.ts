import { readFileSync } from 'node:fs';

const [steps, ...percentages] = readFileSync(0, 'utf8').trim().split(/\s+/).map(Number);
const chances = percentages.map((percentage) => percentage / 100);

// The grid is flat, and just wide enough that a walk from its centre cannot leave it.
const width = 2 * steps + 1;
const eastWestSouthNorth = [1, -1, width, -width];
const visited = new Uint8Array(width * width);

/** The probability that the remaining steps from this cell all land on new cells. */
function chanceOfNoRepeat(cell: number, remaining: number): number {
  if (remaining === 0) return 1;
  visited[cell] = 1;
  let total = 0;
  for (let direction = 0; direction < 4; direction++) {
    const next = cell + eastWestSouthNorth[direction];
    if (chances[direction] > 0 && !visited[next]) total += chances[direction] * chanceOfNoRepeat(next, remaining - 1);
  }
  visited[cell] = 0;
  return total;
}

console.log(chanceOfNoRepeat(steps * width + steps, steps));
