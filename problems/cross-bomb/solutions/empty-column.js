// Wrong: assumes that the chosen column still holds a bomb.
import { readFileSync } from 'node:fs';

const lines = readFileSync(0, 'utf8').trim().split('\n');
const [[n], ...rest] = lines.map((line) => line.split(' ').map(Number));
const grid = rest.slice(0, n);

function fall(column) {
  const bombs = grid.map((cells) => cells[column]).filter((power) => power !== 0);
  for (let row = n - 1; row >= 0; row--) grid[row][column] = bombs.pop() ?? 0;
}

for (const [choice] of rest.slice(n)) {
  const column = choice - 1;
  const row = grid.findIndex((cells) => cells[column] !== 0);
  const power = grid[row][column];
  for (let index = 0; index < n; index++) {
    if (Math.abs(index - row) < power) grid[index][column] = 0;
    if (Math.abs(index - column) < power) grid[row][index] = 0;
  }
  for (let index = 0; index < n; index++) fall(index);
}

console.log(grid.map((cells) => cells.join(' ')).join('\n'));
