// Wrong: leaves gravity out, so bombs hang above the cleared cells.
import { readFileSync } from 'node:fs';

const lines = readFileSync(0, 'utf8').trim().split('\n');
const [[n], ...rest]: number[][] = lines.map((line) => line.split(' ').map(Number));
const grid = rest.slice(0, n);

for (const [choice] of rest.slice(n)) {
  const column = choice - 1;
  const row = grid.findIndex((cells) => cells[column] !== 0);
  if (row < 0) continue;
  const power = grid[row][column];
  for (let index = 0; index < n; index++) {
    if (Math.abs(index - row) < power) grid[index][column] = 0;
    if (Math.abs(index - column) < power) grid[row][index] = 0;
  }
}

console.log(grid.map((cells) => cells.join(' ')).join('\n'));
