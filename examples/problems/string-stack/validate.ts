import type { CaseParts, Check, Reader } from 'umpire-judge';

const TESTS = ['order', 'empty', 'copies', 'many'];

export default function validate(_input: Reader, check: Check, { arguments: [test] }: CaseParts): void {
  check.that(TESTS.includes(test), `test.c has no test called ${test}`);
}
