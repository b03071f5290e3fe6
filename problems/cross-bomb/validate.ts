import type { Reader } from 'umpire-judge';

export default function validate(input: Reader): void {
  const n = input.int('n', 1, 200);
  input.space();
  const m = input.int('m', 1, 10);
  input.newline();
  for (let row = 0; row < n; row++) {
    input.ints('power', n, 1, 100);
    input.newline();
  }
  for (let choice = 0; choice < m; choice++) {
    input.int('column', 1, n);
    input.newline();
  }
}
