import { expect, test } from 'vitest';
import { Languages } from '../../src/languages/languages.ts';
import { BUILT_IN_LANGUAGES } from '../../src/languages/registry.ts';
import { loadProblem, readProblemName } from '../../src/problems/load.ts';
import { folder, SUM_CASES } from '../support/umpire.ts';

const languages = new Languages(BUILT_IN_LANGUAGES);
const load = (files) => loadProblem(folder(files), languages);
const SUITE = { 'solutions/stats.py': '', 'tests/test_stats.py': 'def test_a(): pass' };
const ASKING = { 'cases.yaml': 'tests:\n  - input: 1\n' };
const MAIN = 'int main(void) { return f(); }';
const LIBRARY = { ...ASKING, 'provided/driver.c': MAIN, 'solutions/f.c': '// no main()\nint f(void) { return 0; }' };

test('a suite and one solution need no YAML', () => {
  const dir = folder(SUITE);
  const { reference, module, groups, wanted } = loadProblem(dir, languages);
  expect([reference, module, groups[0].cases[0].suite]).toEqual(['solutions/stats.py', 'stats.py', 'tests']);
  expect(readProblemName(dir, languages).wanted).toEqual(wanted);
  for (const more of [{ 'case.yaml': '' }, { 'cases.yaml.txt': '' }, { 'solutions/other.py': '' }])
    expect(() => load({ ...SUITE, ...more })).toThrow('needs a cases.yaml');
});

test('the only solution is the reference if one is needed, and nothing else is said of it', () => {
  expect(load({ ...ASKING, 'solutions/a.py': '' }).reference).toBe('solutions/a.py');
  expect(load({ 'cases.yaml': SUM_CASES, 'solutions/a.py': '' }).reference).toBeUndefined();
  for (const more of [{ 'problem.yaml': 'solutions: { a.py: WA }' }, { 'solutions/b.py': '' }])
    expect(() => load({ ...ASKING, 'solutions/a.py': '', ...more })).toThrow('has no output');
});

test('a provided file is the main one where nothing else could start the reference', () => {
  expect(load(LIBRARY).main).toEqual({ c: 'driver.c' });
  expect(readProblemName(folder(LIBRARY), languages).wanted.libraryIn).toEqual(['c']);
  expect(load({ 'cases.yaml': SUM_CASES, 'provided/main.c': MAIN }).main).toEqual({ c: 'main.c' });
  const others = [
    { ...LIBRARY, 'solutions/f.c': MAIN },
    { ...LIBRARY, 'provided/demo.c': MAIN },
    { ...LIBRARY, 'cases.yaml': 'tests:\n  - { code: f();, output: 1 }', 'problem.yaml': 'languages: [c]' },
    { 'cases.yaml': SUM_CASES, 'provided/demo.c': MAIN },
    { ...ASKING, 'provided/main.py': 'print(1)', 'solutions/f.py': '' },
  ];
  for (const files of others) expect(load(files).main).toBeUndefined();
});
