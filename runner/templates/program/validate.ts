import type { Reader } from 'umpire-judge';

export default function validate(input: Reader): void {
  const n = input.int('n', 1, 100_000);
  input.newline();
  input.ints('value', n, -1000, 1000);
  input.newline();
}
