import type { InteractorArguments, Ruling } from 'umpire-judge';

export default function interact({ input, readLine, write }: InteractorArguments): Ruling {
  const secret = Number(input);
  for (let turn = 0; turn < 10; turn++) {
    const line = readLine();
    if (line === null) break;
    const guess = Number(line);
    write(guess === secret ? '=' : secret < guess ? '<' : '>');
    if (guess === secret) return { ok: true };
  }
  return { ok: false, message: 'the secret was not found in ten guesses' };
}
