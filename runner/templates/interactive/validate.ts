import type { Reader } from 'umpire-judge';

export default function validate(input: Reader): void {
  input.int('secret', 1, 1000);
  input.newline();
}
