import { readFileSync } from 'node:fs';

/** A column's bombs from the floor up. Taking one out lets those above it fall. */
type Stack = number[];

function detonate(stacks: Stack[], chosen: number): void {
  const height = stacks[chosen].length - 1;
  if (height < 0) return;
  const reach = stacks[chosen][height] - 1;
  stacks.forEach((stack, column) => {
    if (column === chosen) stack.splice(Math.max(0, height - reach));
    else if (Math.abs(column - chosen) <= reach) stack.splice(height, 1);
  });
}

const numbers = readFileSync(0, 'utf8').trim().split(/\s+/).map(Number);
const [n, m] = numbers;
const powers = numbers.slice(2, 2 + n * n);
const choices = numbers.slice(2 + n * n, 2 + n * n + m);

const stacks: Stack[] = Array.from({ length: n }, (_, column) =>
  Array.from({ length: n }, (_, height) => powers[(n - 1 - height) * n + column]),
);
for (const choice of choices) detonate(stacks, choice - 1);

const rows = Array.from({ length: n }, (_, row) => stacks.map((stack) => stack[n - 1 - row] ?? 0).join(' '));
console.log(rows.join('\n'));
