import { existsSync, readdirSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { latexOf } from '../../src/authoring/export/kattis/latex.ts';
import { addStatements } from '../../src/authoring/export/kattis/statement.ts';
import { folder, read, report, umpire, under } from '../support/umpire.ts';

async function exported(files) {
  const dir = folder(under('problems/p', files));
  const { exitCode, stderr } = await umpire(dir, ['export', 'p', '--format', 'kattis', '--out', 'out']);
  return { dir, out: join(dir, 'out'), exitCode, stderr };
}

/** Each solution's verdict and score, by its name. */
async function marksOf(dir, problem, solutions) {
  const tried = folder(solutions);
  const paths = Object.keys(solutions).map((name) => join(tried, name));
  const { results } = await report(dir, ['run', ...paths, '--problem', problem]);
  return Object.fromEntries(results.map(({ entry, verdict, score }) => [entry, `${verdict} ${score}`]));
}

const DOUBLE = 'print(2 * int(input()))\n';
const offAt = (n) => `n = int(input())\nprint(2 * n + (n == ${n}))\n`;

test('a package with subtasks and a checker is imported with the same verdicts and scores', async () => {
  const { dir, out, exitCode, stderr } = await exported({
    'problem.yaml': `checker: { program: check.ts }
groups:
  weighted: { points: 20 }
  small: { points: 30, scoring: all }
  large: { points: 50, scoring: all, needs: [small] }
solutions:
  off.py: { large: WA, score: 50 }
`,
    'cases.yaml': `samples: [{ input: 1, output: 2 }]
weighted: [{ input: 2, weight: 3 }, { input: 3 }]
small: [{ input: 4 }]
large: [{ generate: { n: 50 } }]
`,
    'generate.ts': 'export default (random, { n }) => n + "\\n";',
    'validate.ts': `export default (input, check, { group }) => {
  input.int('n', 1, group === 'large' ? 50 : 4);
  input.newline();
};`,
    'check.ts': 'export default ({ output, answer }) => ({ ok: Math.abs(output) === Number(answer) });',
    'statement.md': '# Twice\n\nPrint $2n$.\n',
    'solutions/reference.py': DOUBLE,
    'solutions/off.py': offAt(50),
  });
  expect(exitCode, stderr).toBe(0);
  expect(parse(read(out, 'problem.yaml'))).toMatchObject({ type: 'scoring', validation: 'custom' });
  expect(read(out, 'problem_statement/problem.en.tex')).toBe('\\problemname{Twice}\n\nPrint $2n$.\n');
  expect(readlinkSync(join(out, 'data/secret/3-large/1.in'))).toBe('../2-small/1.in');
  expect(parse(read(out, 'submissions/submissions.yaml'))).toEqual({
    'partially_accepted/off.py': { score: 50, 'secret/3-large': { required: ['WA'] } },
  });
  const validate = (group) =>
    execa(process.execPath, [join(out, 'input_validators/validate.js'), `group=${group}`], {
      input: '5\n',
      reject: false,
    });
  expect([(await validate('large')).exitCode, (await validate('small')).exitCode]).toEqual([42, 43]);

  expect((await umpire(dir, ['import', 'out'])).exitCode).toBe(0);
  const solutions = { 'minus.py': 'print(-2 * int(input()))\n', 'two.py': offAt(2), 'four.py': offAt(4) };
  expect(await marksOf(dir, 'out', solutions)).toEqual({ 'minus.py': 'AC 100', 'two.py': 'WA 85', 'four.py': 'WA 20' });
});

test('lines are compared as lines, which the default validator cannot do, and thirds add up to 100', async () => {
  const { dir, out, exitCode, stderr } = await exported({
    'cases.yaml': ['a', 'b', 'c'].map((name) => `${name}: [{ input: ${name}, output: x y }]\n`).join(''),
    'solutions/reference.py': 'print("x y")\n',
  });
  expect(exitCode, stderr).toBe(0);
  const worths = ['1-a', '2-b', '3-c'].map(
    (name) => parse(read(out, `data/secret/${name}/testdata.yaml`)).accept_score,
  );
  expect(worths).toEqual([33.333333, 33.333334, 33.333333]);
  const solutions = { 'ends.py': 'print("x y \\r\\n")\n', 'split.py': 'print("x\\ny")\n', 'big.py': 'print("X y")\n' };
  expect(await marksOf(dir, out, solutions)).toEqual({ 'ends.py': 'AC 100', 'split.py': 'WA 0', 'big.py': 'WA 0' });
});

test('a tolerance needs no validator, and all or nothing is a pass-fail problem', async () => {
  const { out, exitCode, stderr } = await exported({
    'problem.yaml':
      'checker: { tolerance: 1e-6 }\ngroups: { tests: { points: 100, scoring: all, needs: [samples] } }\n',
    'cases.yaml': 'samples: [{ input: 1 }]\ntests: [{ input: 2 }]\n',
    'solutions/reference.py': DOUBLE,
  });
  expect(exitCode, stderr).toBe(0);
  expect(parse(read(out, 'problem.yaml'))).toMatchObject({ type: 'pass-fail', validation: 'default' });
  expect(parse(read(out, 'data/secret/testdata.yaml'))).toEqual({
    output_validator_flags: 'case_sensitive float_tolerance 0.000001',
  });
  expect(existsSync(join(out, 'output_validators'))).toBe(false);
});

test('a checker of testlib’s protocol is adapted to 42 and 43, with its points', async () => {
  const { dir, out, exitCode, stderr } = await exported({
    'problem.yaml': 'checker: { program: check.c, protocol: testlib }\n',
    'cases.yaml': 'tests: [{ input: 1 }]\n',
    'check.c': `#include <stdio.h>
int main(int count, char **words) {
  int output = 0, answer = 0;
  if (count != 4 || fscanf(fopen(words[2], "r"), "%d", &output) + fscanf(fopen(words[3], "r"), "%d", &answer) != 2) return 3;
  if (output == answer + 1) return fputs("points 0.25\\n", stderr), 7;
  return output != answer;
}`,
    'solutions/reference.py': DOUBLE,
  });
  expect(exitCode, stderr).toBe(0);
  const solutions = { 'near.py': 'print(3)\n', 'far.py': 'print(9)\n', 'fails.py': 'print()\n' };
  expect(await marksOf(dir, out, solutions)).toEqual({ 'near.py': 'AC 25', 'far.py': 'WA 0', 'fails.py': 'JE null' });
});

test('all that the format cannot say is refused at once, and nothing is written', async () => {
  const { dir, exitCode, stderr } = await exported({
    'problem.yaml': 'languages: [python]\nprocesses: true\ngroups: { b: { limits: { time: 5s } } }\n',
    'cases.yaml': 'a: [{ arguments: [x], output: 1, exit: 1 }]\nb: [{ input: 1, writes: { out.txt: 1 } }]\n',
    'solutions/reference.py': DOUBLE,
  });
  expect(exitCode).toBe(2);
  for (const key of [
    '(processes)',
    '(languages)',
    '(limits.time)',
    '(arguments), in a',
    '(exit), in a',
    '(writes), in b',
  ])
    expect(stderr).toContain(key);
  expect(readdirSync(dir)).toEqual(['problems']);
});

test('Markdown becomes LaTeX, in which only mathematics is not escaped', () => {
  const text =
    '# T\n\n## In\n\n**50%** of `a_{1}` is $a_{1}$ ![x](p.png)\n\n- [1] \\\\\n\n| a | b |\n|-|-|\n| & | 2 |\n';
  expect(latexOf(text, (link) => link)).toEqual({
    title: 'T',
    body: String.raw`\section*{In}

\textbf{50\%} of \texttt{a\_\{1\}} is $a_{1}$ \includegraphics[width=0.6\textwidth]{p.png}

\begin{itemize}
\item {[}1{]} \textbackslash{}

\end{itemize}

\begin{tabular}{|l|l|}
\hline
a & b \\ \hline
\& & 2 \\ \hline
\end{tabular}

`,
  });
});

test('a Polygon statement loses the commands that problemtools lacks', () => {
  const tex = String.raw`\begin{problem}{Sum}{in}{out}{1 s}{1 MB} \InputFile \t{a}\Example\begin{example}\end{example}\end{problem}`;
  const draft = { problem: { dir: folder({ 'statements/english/problem.tex': tex }) }, prepared: {}, files: new Map() };
  addStatements(draft);
  expect(String(draft.files.get('problem_statement/problem.en.tex'))).toBe(
    String.raw`\problemname{Sum} \section*{Input} \texttt{a}`,
  );
});
