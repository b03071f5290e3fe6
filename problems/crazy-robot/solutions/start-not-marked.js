// Wrong: marks each cell that it steps on, but never the one it starts from.
import { readFileSync } from 'node:fs';

const [steps, ...percentages] = readFileSync(0, 'utf8').trim().split(' ').map(Number);
const width = 29;
const moves = [1, -1, width, -width];
const visited = new Uint8Array(width * width);

function walk(cell, remaining) {
  if (remaining === 0) return 1;
  let total = 0;
  for (let way = 0; way < 4; way++) {
    const next = cell + moves[way];
    if (visited[next] || percentages[way] === 0) continue;
    visited[next] = 1;
    total += (percentages[way] / 100) * walk(next, remaining - 1);
    visited[next] = 0;
  }
  return total;
}

console.log(walk(14 * width + 14, steps));
