import type { Reader } from 'umpire-judge';

export default function validate(input: Reader): void {
  for (let cents = -1; cents < 0; input.newline()) cents = Number(input.int('cents', -10000, 10000));
}
