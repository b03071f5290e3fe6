import type { CaseParts, Check, Reader } from 'umpire-judge';

export default function validate(_input: Reader, check: Check, { files }: CaseParts): void {
  for (const text of Object.values(files)) {
    const lines = text.split('\n').slice(0, -1);
    check.int('lines', lines.length, 0, 10_000);
    check.that(
      lines.every((line) => line.length <= 200),
      'a line may have 200 characters',
    );
  }
}
