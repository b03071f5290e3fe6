import type { Check } from 'umpire-judge';

export default function validate({ values }: { values: number[] }, check: Check): void {
  check.int('n', values.length, 1, 100_000);
  for (const value of values) check.int('value', value, -1000, 1000);
}
