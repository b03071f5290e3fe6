import type { Reader } from 'umpire-judge';

export default function validate(input: Reader): void {
  input.word('task', /encode/);
  input.space();
  input.int('number', 0, 1000000);
  input.newline();
}
