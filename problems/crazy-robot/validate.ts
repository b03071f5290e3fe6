import type { Check, Reader } from 'umpire-judge';

export default function validate(input: Reader, check: Check): void {
  input.int('N', 1, 14);
  let total = 0;
  for (const direction of ['east', 'west', 'south', 'north']) {
    input.space();
    total += input.int(direction, 0, 100);
  }
  input.newline();
  check.that(total === 100, `the chances must sum to 100, not ${total}`);
}
