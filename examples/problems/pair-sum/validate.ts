import type { CaseParts, Check, Reader } from 'umpire-judge';

export default function validate(input: Reader, check: Check, { group }: CaseParts): void {
  const n = input.int('N', 2, group === 'large' ? 100_000 : 1000);
  input.space();
  const target = input.int('T', 2, 2_000_000);
  input.newline();
  const numbers = input.ints('A', n, 1, 1_000_000);
  input.newline();
  const lastPlaces = new Map(numbers.map((number, at) => [number, at]));
  const hasPair = numbers.some((number, at) => (lastPlaces.get(target - number) ?? -1) > at);
  check.that(hasPair, 'some pair must add up to T');
  const isSorted = numbers.every((number, at) => at === 0 || numbers[at - 1] <= number);
  check.that(isSorted || group !== 'sorted', 'the numbers must be sorted');
}
