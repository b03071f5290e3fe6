import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folder, read, report, resultFor, SUM_C, umpire, write } from '../support/umpire.ts';

const wrongIf = (condition, fault = 'b++') => SUM_C.replace('printf', `if (${condition}) { ${fault}; } printf`);
const SUM = {
  'problems/sum/cases.yaml': `samples: [{ input: 1 2, output: 3 }]
hidden:
  - input: "10   0"
  - input: 0 10
  - input: 987654 321
  - generate: { top: 1..1000 }`,
  'problems/sum/generate.ts':
    "export default (random, { top }) => random.array(2, () => random.int(0, top)).join(' ') + '\\n';",
  'problems/sum/validate.ts':
    "export default (input, check) => { const [a] = input.ints('n', 2, 0, 1e6); input.newline(); check.that(a !== 11, 'VALIDATOR-SECRET'); };",
  'problems/sum/solutions/reference.c': SUM_C,
};
const { 'problems/sum/validate.ts': _, ...UNVALIDATED } = SUM;
const found = ({ results }) => results.map(({ counterexample, searchNote }) => ({ counterexample, searchNote }));
const marks = ({ results }) => results.map(({ verdict, score }) => [verdict, score]);

describe.concurrent('counterexamples', () => {
  test('are valid, small, fresh, the same for one source, and only for those who fail only hidden cases', async () => {
    const big = wrongIf('a > 9', 'fprintf(stderr, "%d", a); b++');
    const dir = folder({
      ...SUM,
      'problems/sum/cases.yaml': SUM['problems/sum/cases.yaml'].replace('10   0', '10 0'),
      'submissions/big/sum.c': big,
      'submissions/public/sum.c': wrongIf('1'),
      'submissions/rare/sum.c': wrongIf('a == 987654'),
      'submissions/right/sum.c': SUM_C,
    });
    const plain = await report(dir, ['grade']);
    const searched = await report(dir, ['grade', '--counterexamples', '--public-only']);
    expect(JSON.stringify(found(plain))).not.toMatch(/input|found/);
    expect(marks(searched)).toEqual(marks(plain));
    const { counterexample } = resultFor(searched, 'big/sum.c');
    const [a, b] = counterexample.input.split(' ').map(Number);
    expect(a).toBeGreaterThan(9);
    expect(a).not.toBe(11);
    expect(counterexample.input).toMatch(/^\d\d \d\n$/);
    expect(counterexample.input).not.toBe('10 0\n');
    expect(counterexample).toMatchObject({ expected: `${a + b}\n`, actual: `${a + b + 1}\n` });
    expect(resultFor(searched, 'rare/sum.c').searchNote).toMatch(/^No counterexample was found: .* passed \d+ fresh/);
    expect(found(searched).filter((one) => one.counterexample || one.searchNote)).toHaveLength(2);
    expect(JSON.stringify(searched)).not.toMatch(/987654|SECRET/);
    expect(read(dir, 'reports/summary.md')).toContain(`input:\n\n\`\`\`text\n${a} ${b}\n`);

    write(dir, { 'problems/sum/problem.yaml': 'feedback: { counterexample: true }', 'alone/sum.c': big });
    const { stdout } = await umpire(dir, ['run', 'alone/sum.c', '--fresh', '--gradescope', 'results.json']);
    expect(stdout).toMatch(new RegExp(`A fresh input that it fails on.*\\n +input:\\n +│ ${a} ${b}\\n`));
    const [first] = JSON.parse(read(join(dir, 'results.json'))).tests;
    expect(first).toMatchObject({ name: 'sum counterexample', output: expect.stringContaining(`input:\n${a} ${b}\n`) });
    expect(first.score).toBeUndefined();
  });

  test('are never a hidden input with other white space, and a broken generator changes nothing', async () => {
    const dir = folder({
      ...UNVALIDATED,
      'problems/sum/generate.ts':
        "export default (random, { top }) => { if (top < 3) throw new Error('GENERATOR-SECRET'); return '10 0\\n'; };",
      'submissions/one/sum.c': wrongIf('a == 10'),
    });
    const graded = await report(dir, ['grade', '--counterexamples']);
    const result = resultFor(graded, 'one/sum.c');
    expect(result.verdict).toBe('WA');
    expect(result.counterexample).toBeUndefined();
    expect(result.searchNote).toMatch(/could not be finished/);
    expect(JSON.stringify(graded)).not.toContain('SECRET');
  });

  test('never show the arguments of a hidden case', async () => {
    const problem = (id, word) => ({
      [`problems/${id}/cases.yaml`]: `samples: [{ arguments: [open], input: 1 2 }]
hidden: [{ input: 20 2 }, { arguments: [${word}], generate: { top: 30..32 } }]`,
      [`problems/${id}/generate.ts`]: 'export default (random, { top }) => top + " 0";',
      [`problems/${id}/solutions/reference.c`]: SUM_C,
      [`submissions/one/${id}.c`]: wrongIf('a > 9'),
    });
    const dir = folder({ ...problem('same', 'open'), ...problem('other', 'SECRET') });
    const graded = await report(dir, ['grade', '--counterexamples', '--public-only']);
    expect(resultFor(graded, 'one/same.c').counterexample.command).toBe('same.c open');
    expect(resultFor(graded, 'one/other.c').searchNote).toMatch(/no input that can be shown/);
    expect(JSON.stringify(graded)).not.toContain('SECRET');
  });

  test('cover functions, arguments and files, slow solutions and problems without a generator', async () => {
    const python = (body) => `import sys\n${body}\n`;
    const count = python('print(open("data.txt").read().count(sys.argv[1]))');
    const dir = folder({
      'problems/top/problem.yaml': 'function: { name: top, parameters: { xs: "int[]" }, returns: int }',
      'problems/top/cases.yaml':
        'samples: [{ input: { xs: [1, 2] } }]\nhidden: [{ input: { xs: [-1] } }, { generate: { n: 1..50 } }]',
      'problems/top/generate.ts':
        'export default (random, { n }) => ({ xs: random.array(n, () => random.int(-9, 9)) });',
      'problems/top/solutions/reference.py': 'def top(xs): return max(xs)',
      'submissions/one/top.py': 'def top(xs): return max(xs + [0])',
      'problems/count/cases.yaml': `samples: [{ arguments: [a], files: { data.txt: ab } }]
hidden: [{ arguments: [a], files: { data.txt: aaaaa } }, { generate: { n: 1..30 } }]`,
      'problems/count/generate.ts':
        "export default (random, { n }) => ({ arguments: ['a'], files: { 'data.txt': random.array(n, () => 'ab'[random.int(0, 1)]).join('') } });",
      'problems/count/solutions/reference.py': count,
      'submissions/one/count.py': python('print(int(sys.argv[1] in open("data.txt").read()))'),
      'problems/slow/problem.yaml': 'limits: { time: 0.1s }',
      'problems/slow/cases.yaml':
        'samples: [{ input: 1 2 }]\nhidden: [{ input: 1000 1 }, { generate: { n: 1..1000 } }]',
      'problems/slow/generate.ts': 'export default (random, { n }) => n + " 0" + " 1".repeat(3 * n);',
      'problems/slow/solutions/reference.c': SUM_C,
      'submissions/one/slow.c': wrongIf('a > 500', 'for (volatile long i = 0; i < 4000000000L; i++);'),
      'problems/typed/cases.yaml': 'samples: [{ input: 1 2, output: 3 }]\nhidden: [{ input: 20 2, output: 22 }]',
      'submissions/one/typed.c': wrongIf('a > 9'),
    });
    const graded = await report(dir, ['grade', '--counterexamples']);
    const top = resultFor(graded, 'one/top.py').counterexample;
    expect(top.input).toMatch(/\[-[2-9]\]|\[-1, ?-1\]/);
    expect(top.actual.trim()).toBe('0');
    expect(resultFor(graded, 'one/count.py').counterexample).toMatchObject({
      command: 'count.py a',
      files: { 'data.txt': 'aa\n' },
      expected: '2\n',
    });
    expect(resultFor(graded, 'one/slow.c').searchNote).toMatch(
      /too slow on .*\(n = 5\d\d\)\. It passed .*n = (4\d\d|500)/,
    );
    expect(resultFor(graded, 'one/typed.c').searchNote).toMatch(/cannot generate/);
  });
});
