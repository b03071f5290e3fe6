import { describe, expect, test } from 'vitest';
import { type Candidate, compareProblem, THRESHOLD } from '../../src/similarity/compare.ts';

/** How each language writes a function of `a` and `b`, a local variable, a condition and a whole file. */
const braces = {
  local: (n, v) => `int ${n} = ${v};`,
  when: (c, s) => `if (${c}) { ${s}; }`,
  file: (t) => t,
  note: '//',
};
const c = { ...braces, fn: (f, a, b, body, r) => `int ${f}(int ${a}, int ${b}) {\n${body}\nreturn ${r};\n}` };
const java = { ...c, file: (t) => `class Main {\n${t}\n}` };
const js = {
  ...braces,
  local: (n, v) => `let ${n} = ${v};`,
  fn: (f, a, b, body, r) => `function ${f}(${a}, ${b}) {\n${body}\nreturn ${r};\n}`,
};
const python = {
  local: (n, v) => `    ${n} = ${v}`,
  when: (c, s) => `    if ${c}: ${s}`,
  fn: (f, a, b, body, r) => `def ${f}(${a}, ${b}):\n${body}\n    return ${r}`,
  file: (t) => t,
  note: '#',
};
const STYLES = {
  c,
  cpp: c,
  java,
  csharp: java,
  javascript: js,
  typescript: js,
  python,
  pypy: python,
  go: {
    ...braces,
    local: (n, v) => `${n} := ${v}`,
    fn: (f, a, b, body, r) => `func ${f}(${a} int, ${b} int) int {\n${body}\nreturn ${r}\n}`,
  },
  rust: { ...js, fn: (f, a, b, body, r) => `fn ${f}(${a}: i32, ${b}: i32) -> i32 {\n${body}\n${r}\n}` },
  kotlin: {
    ...braces,
    local: (n, v) => `var ${n} = ${v}`,
    fn: (f, a, b, body, r) => `fun ${f}(${a}: Int, ${b}: Int): Int {\n${body}\nreturn ${r}\n}`,
  },
};

/** Three functions and a `main` that calls them. The seed decides what they do, and the prefix their names. */
function functions(seed: number, prefix = 'v', style = python): string[] {
  let state = seed * 7919 + 1;
  const pick = (items) => {
    state = (state * 48271) % 2147483647;
    return items[state % items.length];
  };
  const [a, b] = [`${prefix}a`, `${prefix}b`];
  const term = () => pick([a, b, `${pick([1, 2, 3, 7, 10])}`, `abs(${a})`]);
  const sum = () => `${term()} ${pick([...'+-*/%'])} ${term()} ${pick([...'+-*/%'])} ${term()}`;
  const line = (at) =>
    pick([true, false])
      ? style.local(`${prefix}${at}`, sum())
      : style.when(`${sum()} ${pick(['>', '==', '!=', '>='])} ${term()}`, `${a} ${pick(['=', '+=', '-='])} ${sum()}`);
  const names = [0, 1, 2].map((n) => `${prefix}${seed}f${n}`);
  const own = names.map((name) => style.fn(name, a, b, [0, 1, 2, 3].map(line).join('\n'), sum()));
  return [
    ...own,
    style.fn('main', a, b, style.local('r', names.map((name) => `${name}(${a}, ${b})`).join(' + ')), 'r'),
  ];
}

const program = (seed: number, prefix?: string) => functions(seed, prefix).join('\n');

function student(id: string, texts: string | string[], more: Partial<Candidate> = {}): Candidate {
  const read = () => [texts].flat().map((text, at) => ({ path: `${id}/${at}`, text }));
  return { id, path: id, language: 'python', read, ...more };
}

const honest = (count: number) => Array.from({ length: count }, (_, at) => student(`h${at}`, program(100 + at)));
const compare = (candidates: Candidate[], { given = [], top = undefined } = {}) =>
  compareProblem({ id: 'p', title: 'P', given: given.map((text) => ({ language: 'python', text })) }, candidates, {
    top,
  });
const listed = async (candidates: Candidate[], options?) =>
  (await compare(candidates, options)).pairs.map(({ a, b }) => `${a} ${b}`);

describe('a copy is listed', () => {
  test.each(Object.entries(STYLES))(
    'in %s, renamed, reordered, padded and split over files',
    async (language, style) => {
      const file = (parts: string[]) => style.file(parts.join('\n'));
      const [f, g, h, main] = functions(1, 'other', style);
      const padding = (seed: number) => functions(seed, 'pad', style).slice(0, 3);
      const { pairs } = await compare([
        student('a', file([...functions(1, 'v', style), ...padding(3)]), { language }),
        student('b', [file([main, `\n${style.note} mine\n`, h, ...padding(4)]), file([g, f])], { language }),
        student('c', file(functions(2, 'v', style)), { language }),
      ]);
      expect(pairs).toMatchObject([{ a: 'a', b: 'b' }]);
      expect(pairs[0].score).toBeGreaterThan(0.7);
      expect(new Set(pairs[0].regions.map(({ b }) => b.path))).toEqual(new Set(['b/0', 'b/1']));
    },
  );

  test('in a class of two, with its lines, whatever ends them', async () => {
    const copy = `\uFEFF# mine\n\n${program(1, 'w')}`.replaceAll('\n', '\r\n');
    const { pairs } = await compare([student('a', program(1)), student('b', copy)]);
    const regions = [{ a: { path: 'a/0', from: 1, to: 21 }, b: { path: 'b/0', from: 3, to: 23 } }];
    expect(pairs).toMatchObject([{ score: 1, regions }]);
  });

  test('when it does not compile', async () => {
    const broken = program(1, 'w').replace('):', '').replace('return', 'return (');
    expect(await listed([student('a', program(1)), student('b', broken), ...honest(2)])).toEqual(['a b']);
  });

  test('when only the tests call it', async () => {
    const solution = (prefix) => `${program(1, prefix).replace('main', 'solve')}\ndef main():\n    pass`;
    const given = ['def solve(a, b):\n    pass'];
    expect(await listed([student('a', solution('v')), student('b', solution('w')), ...honest(5)], { given })).toEqual([
      'a b',
    ]);
  });

  test('for a ring of eight in a class of thirty, in any order', async () => {
    const ring = [...'abcdefgi'].map((id, at) => student(id, `${program(1, id)}\nprint(${at} ${'+-*/%<>&'[at]} x)`));
    const all = [...ring, ...honest(22)];
    const found = await compare(all);
    expect(found.pairs).toHaveLength(28);
    expect(found.problem.clusters).toEqual([[...'abcdefgi']]);
    expect(found.problem.histogram.slice(THRESHOLD * 20).reduce((sum, bar) => sum + bar)).toBe(8);
    expect(await compare(all.toReversed())).toEqual(found);
  });

  test('with a bounded number of pairs when many are identical', async () => {
    const same = Array.from({ length: 60 }, (_, at) => student(`s${at}`, program(1)));
    const { pairs, problem } = await compare([...same, ...honest(140)]);
    expect(pairs.length).toBeLessThanOrEqual(600);
    expect(problem.clusters.map(({ length }) => length)).toEqual([60]);
  });

  test('with the rare comments, names and literals that it shares', async () => {
    const odd = (note) => `${program(1)}\n${note}\nrecieved = "no answr"\nenumerate([])\n# Write your code here`;
    const all = [student('a', odd('# off by one, somehow')), student('b', odd('#Off by one somehow')), ...honest(2)];
    const { pairs } = await compare(all, { given: ['# Write your code here'] });
    expect(pairs[0].oddities.map(({ kind, text, sharedBy, b }) => [kind, text, sharedBy, b.from])).toEqual([
      ['comment', '# off by one, somehow', 2, 22],
      ['literal', '"no answr"', 2, 23],
      ['name', 'recieved', 2, 23],
    ]);
    const told = await compare(all, { given: ['recieved()'] });
    expect(told.pairs[0].oddities.map(({ text }) => text)).not.toContain('recieved');
  });
});

describe('nothing is listed for', () => {
  const built = (count: number) =>
    Array.from({ length: count }, (_, at) => student(`s${at}`, `${program(1)}\nprint(x ${'+-*/%'[at % 5]} ${at})`));

  test('given code', async () => {
    expect(await listed(built(2))).toHaveLength(1);
    expect(await listed(built(2), { given: [program(1)] })).toEqual([]);
  });

  test('what most of the class shares', async () => {
    expect(await listed([...built(25), ...honest(5)])).toEqual([]);
  });

  test.each([2, 3, 30])('the one way to write something short, in a class of %i', async (count) => {
    const text = 'n = int(input())\nxs = list(map(int, input().split()))\nprint(sum(xs), max(xs))';
    expect(await listed(Array.from({ length: count }, (_, at) => student(`s${at}`, text)))).toEqual([]);
  });

  test('team mates, attempts of one author, or two from outside', async () => {
    const pair = (seed, a, b, more) =>
      [a, b].map((id, at) => student(id, program(seed), { ...more, path: `${id}${at}` }));
    const all = [
      ...pair(1, 'a', 'b', { group: 't' }),
      ...pair(2, 'c', 'c', {}),
      ...pair(3, 'd', 'e', { outside: true }),
    ];
    expect(await listed(all)).toEqual([]);
    const { pairs } = await compare([...all, student('y', program(2)), student('z', program(3))]);
    expect(pairs.map(({ a, b, outside }) => [a, b, outside])).toEqual([
      ['c', 'y', undefined],
      ['z', 'd', true],
      ['z', 'e', true],
    ]);
  });
});

test('in a solution that calls nothing, functions count although few of the class define them', async () => {
  const shared = 'def mean(a):\n    return sum(a) / len(a)\n';
  const library = (prefix) => [shared, ...functions(1, prefix).slice(0, 3)].join('\n');
  const others = [...'cdefg'].map((id) => student(id, shared));
  expect(await listed([student('a', library('v')), student('b', library('w')), ...others])).toEqual(['a b']);
});

test('work from outside never changes a score within the class', async () => {
  const own = [student('a', program(1)), student('b', program(1)), student('c', program(2))];
  const outside = Array.from({ length: 30 }, (_, at) => student(`old${at}`, program(1), { outside: true }));
  const [alone, against] = [await compare(own), await compare([...own, ...outside])];
  expect(alone.pairs).toHaveLength(1);
  expect(against.pairs.filter((pair) => !pair.outside)).toEqual(alone.pairs);
});

test('`top` lists that many pairs, however low their scores', async () => {
  const { pairs } = await compare(honest(6), { top: 15 });
  expect(pairs).toHaveLength(15);
  expect(pairs[0].score).toBeLessThan(THRESHOLD);
  expect(await listed([student('a', ''), student('b', '# nothing')], { top: 5 })).toEqual(['a b']);
});

test('what cannot be compared is skipped by name, and the rest is compared', async () => {
  const { skipped, pairs, problem } = await compare([
    student('a', program(1)),
    student('b', program(1)),
    student('deep', `x = ${'('.repeat(3000)}1${')'.repeat(3000)}`),
    student('huge', 'x = 1\n'.repeat(200_000)),
    student('swift', 'print(1)', { language: 'swift' }),
  ]);
  expect(skipped).toEqual([
    { path: 'deep', reason: 'it is nested more than 1000 levels deep' },
    { path: 'huge', reason: 'it is larger than 1 MB' },
    { path: 'swift', reason: 'there is no grammar for swift' },
  ]);
  expect([pairs.length, problem.compared]).toEqual([1, 2]);
});
