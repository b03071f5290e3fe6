// Wrong: drops every walk that is less likely than the tolerance, though many of them add up to more.
import { readFileSync } from 'node:fs';

const [steps, ...percentages] = readFileSync(0, 'utf8').trim().split(' ').map(Number);
const width = 29;
const moves = [1, -1, width, -width];
const visited = new Uint8Array(width * width);

function walk(cell, remaining, probability) {
  if (visited[cell] || probability < 1e-9) return 0;
  if (remaining === 0) return probability;
  visited[cell] = 1;
  let total = 0;
  for (let way = 0; way < 4; way++) {
    total += walk(cell + moves[way], remaining - 1, (probability * percentages[way]) / 100);
  }
  visited[cell] = 0;
  return total;
}

console.log(walk(14 * width + 14, steps, 1));
