import { expect, test } from 'vitest';
import { withCause } from '../../src/hints/hints.ts';
import { BUILT_IN_LANGUAGES } from '../../src/languages/registry.ts';
import { need } from '../support/toolchains.ts';
import { folder, report, SUM_CASES } from '../support/umpire.ts';

const java = (body) => `import java.util.*;\nclass Main { public static void main(String[] x) {\n${body}\n} }`;
/** Debian 12 has Python 3.11, GCC 12 and Java 17. With a newer one, the source builds or fails for no such cause. */
const NEWER = {
  'quotes.py': ['print(f"{"" if 1 else "?"}3")', 'Python 3.12'],
  'key.py': ["d = {'a': 3}\nprint(f'sum: {d['a']}')", 'Python 3.12'],
  'backslash.py': ['print(f"{\'\\n\'.join([])}")', 'Python 3.12'],
  'generic.py': ['def first[T](items: list[T]) -> T: return items[0]', 'Python 3.12'],
  'format.cpp': ['#include <format>\nint main() {}', 'GCC 13'],
  'this.cpp': ['int main() { auto f = [&](this auto&& self, int n) -> int { return n; }; }', 'GCC 14'],
  'last.java': [java('List<Integer> a = new ArrayList<>(); a.getLast();'), 'Java 21'],
  'classless.java': ['void main() {\n}', 'Java 25'],
};
const SPACES = {
  'space.py': ['a = 1\nprint(a,\u00a0a)', 'Line 2 of space.py has a no-break space'],
  'space.c': ['/* \u00a0\n */\nint main(void) {\n\u00a0\u00a0return 0;\n}', 'Line 4 of space.c has a no-break space'],
  'wide.java': [java('int\u3000a;'), 'Line 3 of wide.java has a full-width space'],
};
const PLAIN = {
  'in-a-string.py': 'print("\u00a0" 1)',
  'unclosed.py': 'a = 1\nprint(f"{a}" f"{a}"',
  'accepted.js': 'let\u00a0a = 1;\nlet b = ;',
};

test('a compile error names a pasted space, or the newer version that a source needs', async (context) => {
  need(context, 'java', 'cpp');
  const sources = Object.entries({ ...NEWER, ...SPACES }).map(([name, [text]]) => [name, text]);
  const files = { ...Object.fromEntries(sources), ...PLAIN };
  const dir = folder({ 'problems/sum/cases.yaml': SUM_CASES, ...files });
  const { results } = await report(dir, ['run', ...Object.keys(files), '--problem', 'sum']);
  const resultOf = (name) => results.find(({ path }) => path === name);
  const refused = Object.entries(NEWER).filter(([name]) => resultOf(name).verdict === 'CE');
  for (const [name, [, needed]] of refused)
    expect(resultOf(name).message).toMatch(new RegExp(`^This uses .*needs ${needed}, but the judge has \\w+ \\d`));
  for (const [name, [, cause]] of Object.entries(SPACES)) expect(resultOf(name).message).toContain(cause);
  for (const name of Object.keys(PLAIN))
    expect(resultOf(name)).toMatchObject({ verdict: 'CE', message: expect.not.stringMatching(/^(Line|This uses)/) });
});

test.each([
  ['go', 'go version go1.9.8 linux/amd64', './a.go:3:2: undefined: min', 'needs Go 1.21, but the judge has Go 1.9.'],
  ['go', 'go version go1.21.0 linux/amd64', './a.go:3:2: undefined: min', undefined],
  [
    'cpp',
    'g++ (Debian 12.2.0-14) 12.2.0',
    'fatal error: format: No such file',
    'needs GCC 13, but the judge has GCC 12.',
  ],
  ['cpp', 'Debian clang version 12.0.1 (x) 1.0', 'fatal error: format: No such file', undefined],
])('%s at %s, on "%s"', (id, version, log, cause) => {
  const language = BUILT_IN_LANGUAGES.find((known) => known.id === id);
  const message = withCause({ log, language, toolchainVersion: version, sources: { files: [] } });
  expect(message).toEqual(cause ? expect.stringContaining(cause) : log);
});
