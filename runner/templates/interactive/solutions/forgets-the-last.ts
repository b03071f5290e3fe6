import { createInterface } from 'node:readline';

let [low, high]: number[] = [1, 999];
const middle = (): number => Math.floor((low + high) / 2);

console.log(middle());
createInterface({ input: process.stdin }).on('line', (reply: string) => {
  if (reply === '=') process.exit(0);
  if (reply === '<') high = middle() - 1;
  else low = middle() + 1;
  console.log(middle());
});
