import type { CheckerArguments, Ruling } from 'umpire-judge';

export default function check({ input, output }: CheckerArguments): Ruling {
  const [n, target, ...numbers] = input.trim().split(/\s+/).map(Number);
  const [i, j] = /^\s*(\d+)\s+(\d+)\s*$/.exec(output)?.slice(1).map(Number) ?? [];
  if (!(i >= 1 && j >= 1 && i <= n && j <= n && i !== j))
    return { ok: false, message: `expected two different positions from 1 to ${n}` };
  const sum = numbers[i - 1] + numbers[j - 1];
  return sum === target ? { ok: true } : { ok: false, message: `those numbers add up to ${sum}, not ${target}` };
}
