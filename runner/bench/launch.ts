/** Tiny cases in the languages whose runtime's start is nearly the whole cost. */
import { availableParallelism } from 'node:os';
import { execa } from 'execa';
import { type Figure, race, shownMs, time, umpire, workspace } from './harness.ts';
import { sumProblem } from './rivals.ts';

interface Row {
  name: string;
  file: string;
  source: string;
  compile?: string[];
  /** What the loop runs for each case. */
  command(): Promise<string>;
  atMost: number;
}

const ROWS: Record<string, Row> = {
  java: {
    name: 'Java',
    file: 'Main.java',
    source: `import java.util.Scanner;
public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.println(in.nextInt() + in.nextInt());
    }
}
`,
    compile: ['javac', 'Main.java'],
    command: async () => 'java Main',
    atMost: 0.7,
  },
  javascript: {
    name: 'JavaScript',
    file: 'sum.js',
    source: "const [a, b] = require('fs').readFileSync(0, 'utf8').split(' ').map(Number);\nconsole.log(a + b);\n",
    command: async () => `"${process.execPath}" sum.js`,
    atMost: 1.05,
  },
  python: {
    name: 'Python',
    file: 'sum.py',
    source: 'a, b = map(int, input().split())\nprint(a + b)\n',
    // A version manager's shim would slow the loop, and flatter the ratio.
    command: async () => `"${(await execa('python3', ['-c', 'import sys; print(sys.executable)'])).stdout}" sum.py`,
    atMost: 0.5,
  },
};

/** `LAUNCH_LANGUAGE` picks one row by its id, and `LAUNCH_CASES` sets the number of cases. */
export async function launchSpeed(): Promise<Figure[]> {
  const { LAUNCH_LANGUAGE: only, LAUNCH_CASES: cases = '200' } = process.env;
  if (only && !(only in ROWS)) throw new Error(`LAUNCH_LANGUAGE is one of: ${Object.keys(ROWS).join(', ')}`);
  const [count, cores] = [Number(cases), String(availableParallelism())];
  const figures: Figure[] = [];
  for (const { name, file, source, compile, command, atMost } of only ? [ROWS[only]] : Object.values(ROWS)) {
    const dir = workspace({ ...sumProblem(count), [file]: source });
    if (compile) await time(dir, compile);
    const loop = `ls data/*.in | xargs -P ${cores} -n 1 sh -c 'exec ${await command()} < "$0"'`;
    const [plain, ours] = await race(dir, 3, [['sh', '-c', loop], umpire('run', file, '--fresh', '--jobs', cores)]);
    const detail = `${shownMs(ours)} against ${shownMs(plain)}`;
    figures.push({ name: `${count} tiny cases in ${name}`, value: ours / plain, unit: '× xargs', atMost, detail });
  }
  return figures;
}
