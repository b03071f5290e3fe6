import type { Reader } from 'umpire-judge';

export default function validate(input: Reader): void {
  input.int('n', 0, 1_000_000_000);
  input.newline();
}
