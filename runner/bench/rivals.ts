/** What people write for themselves. Both run a program on `data/*.in` and compare with `data/*.out`. */
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT } from './harness.ts';

const moduleUrl = (name: string): string =>
  JSON.stringify(pathToFileURL(join(ROOT, 'node_modules', name, 'index.js')).href);

export const RIVALS: Record<string, string> = {
  'loop.sh': `set -e
for program in "$@"; do
  for input in data/*.in; do "$program" < "$input" | cmp -s - "\${input%.in}.out"; done
done
`,
  'script.mjs': `import { readdirSync, readFileSync } from 'node:fs';
import { execa } from ${moduleUrl('execa')};
import pLimit from ${moduleUrl('p-limit')};
const inputs = readdirSync('data').filter((name) => name.endsWith('.in')).map((name) => 'data/' + name);
await pLimit(2).map(process.argv.slice(2).flatMap((program) => inputs.map((input) => [program, input])), async ([program, input]) => {
  const { stdout } = await execa(program, { inputFile: input });
  if (stdout !== readFileSync(input.replace(/in$/, 'out'), 'utf8').trimEnd()) throw new Error('wrong answer');
});
`,
};

/** A problem whose cases are those same files. */
export function sumProblem(count: number): Record<string, string> {
  const numbers = Array.from({ length: count }, (_, at) => at);
  const cases = numbers.map(
    (at) => `  - input: { file: ../../data/${at}.in }\n    output: { file: ../../data/${at}.out }\n`,
  );
  const data = numbers.flatMap((at) => [
    [`data/${at}.in`, `${at} 7\n`],
    [`data/${at}.out`, `${at + 7}\n`],
  ]);
  return { 'problems/sum/cases.yaml': `all:\n${cases.join('')}`, ...Object.fromEntries(data), ...RIVALS };
}
