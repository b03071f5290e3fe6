/** Memory checks, through the real command. One build has every fault, and the input chooses one. */
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { FIXTURES, folder, read, report, SUM_C, SUM_JS, umpire } from '../support/umpire.ts';

/** By input: a verdict, or the message of an RE, in which `@name` is the line that has that comment. */
const PROGRAMS = {
  'faults.c': {
    heap: 'heap buffer overflow @heap: a write of 4 bytes past the end of a block of 16 bytes allocated @block',
    before: 'heap buffer overflow @before: a read of 4 bytes before the start of a block of 16 bytes allocated @block',
    stack: "stack buffer overflow @fill: a write of 4 bytes outside 'local'",
    global: "global buffer overflow @fill: a write of 4 bytes outside 'table'",
    index: "index out of bounds @index: index 4 out of bounds for type 'int [4]'",
    strcpy: 'heap buffer overflow @strcpy: a write of 32 bytes past the end of a block of 16 bytes allocated @block',
    null: "null pointer use @null: member access within null pointer of type 'struct Node'",
    strlen: 'null pointer use @strlen: null pointer passed as argument 1, which is declared to never be null',
    uninitialised: 'use of an uninitialised pointer @uninitialised',
    overflow: "signed integer overflow @overflow: 4 + 2147483646 cannot be represented in type 'int'",
    shift: "invalid shift @shift: shift exponent 40 is too large for 32-bit type 'int'",
    division: 'division by zero @division',
    middle: 'invalid free @middle: the pointer is not the start of an allocated block',
    assert: 'abort @assert: an assertion failed, an exception was not caught, or abort was called',
    closed: 'heap buffer overflow @closed: a write of 4 bytes past the end of a block of 16 bytes allocated @block',
    noisy: 'heap buffer overflow @noisy: a write of 4 bytes past the end of a block of 16 bytes allocated @block',
    freed: 'use after free @freed: a read of 4 bytes in a block that was freed @free',
    twice: 'double free @twice: the block was already freed @free',
    leak: 'memory leak: 16 bytes in 1 block were never freed, allocated @block',
    scope: 'memory leak: 16 bytes in 1 block were never freed, allocated @block',
    list: 'memory leak: 48 bytes in 3 blocks were never freed, one of them allocated @node',
    cycle: 'memory leak: 16 bytes in 1 block were never freed, allocated @node',
    getline: 'memory leak: 120 bytes in 1 block were never freed, allocated @getline',
    thread: 'memory leak: 3 bytes in 1 block were never freed, allocated @thread',
    ...Object.fromEntries(
      'nothing one exit errx globals atexit libc deep longjmp threads running large small refused contained'
        .split(' ')
        .map((name) => [name, 'AC']),
    ),
    memory: 'MLE',
  },
  'faults.cpp': {
    index: 'index out of bounds @index: the container has no such element',
    empty: 'use of an empty container @empty: it has no element to read or remove',
    moved: 'use after free @moved: a write of 4 bytes in a block that was freed @moved',
    array: 'mismatched deallocation @array: a block from new[] @array was released with delete',
    malloc: 'mismatched deallocation @malloc: a block from new @malloc was released with free',
    base: 'mismatched deallocation @base: an object from new @base was deleted as another type, as when a base class has no virtual destructor',
    leak: 'memory leak: 20 bytes in 1 block were never freed, allocated @leak',
    ring: 'memory leak: 32 bytes in 1 block were never freed, allocated @ring',
    unused: 'use after free @unused: a read of 4 bytes in a block that was freed @unused',
    huge: 'MLE',
    ...Object.fromEntries(['nothing', 'globals', 'thread', 'throw'].map((name) => [name, 'AC'])),
  },
};

const fixture = (name) => read(FIXTURES, 'sanitizer', name);

async function judged(settings, cases, files, options = {}) {
  const dir = folder({ 'problems/p/problem.yaml': settings, 'problems/p/cases.yaml': cases, ...files });
  const solution = Object.keys(files)[0];
  return (await report(dir, ['run', solution, '--problem', 'p'], options)).results[0];
}

describe.each(Object.entries(PROGRAMS))('%s', (name, expected) => {
  const source = fixture(name);
  const lineOf = (mark) => source.split('\n').findIndex((line) => line.endsWith(`// ${mark}`)) + 1;
  let result;
  beforeAll(async () => {
    const cases = Object.keys(expected).map((input) => ({ name: input, input, exit: 'any' }));
    result = await judged('sanitize: true\nlimits: { memory: 64MB }', JSON.stringify({ all: cases }), {
      [name]: source,
    });
  }, 120_000);

  test.each(Object.entries(expected))('%s', (input, outcome) => {
    const { verdict, message, stderr = '' } = result.cases.find((item) => item.name === input);
    const sentence = outcome.replace(/@(\w+)/g, (_, mark) => `at ${name}:${lineOf(mark)}`);
    if (/^[A-Z]+$/.test(outcome)) expect(verdict, message).toBe(outcome);
    else expect([verdict, message]).toEqual(['RE', sentence]);
    expect(stderr).not.toMatch(/0x|anitizer|====/);
  });
});

test('a finding is never an exit code, a slow program is still slow, and other groups keep the ordinary build', async () => {
  const { cases, groups } = await judged(
    'limits: { time: 100ms, memory: 64MB }\ngroups: { memory: { sanitize: true } }',
    `plain: [{ input: leak, exit: 0 }]
memory: [{ input: leak, exit: 1 }, { input: heap, exit: nonzero }, { input: one, exit: 1 }, { input: time, exit: 0 }]`,
    { 'faults.c': fixture('faults.c') },
  );
  expect(cases.map(({ verdict }) => verdict)).toEqual(['AC', 'RE', 'RE', 'AC', 'TLE']);
  expect(groups.map(({ limits }) => limits)).toEqual([
    { timeMs: 100, memoryKb: 64 * 1024 },
    { timeMs: 2000, memoryKb: 352 * 1024 },
  ]);
});

const SUM = 'all: [{ input: 1 2, output: 3 }]';

test('another language has its ordinary build and limits', async () => {
  const { verdict, groups } = await judged('sanitize: true', SUM, { 'a.js': SUM_JS });
  expect([verdict, groups[0].limits.timeMs]).toEqual(['AC', 2000]);
});

test('a program that links only when optimised is still checked', async () => {
  const source = `#include <stdio.h>\n#include <stdlib.h>\ninline int id(int a) { return a; }
int main(void) { char *line = malloc(9); scanf("%8s", line); exit(1 / id(atoi(line))); }\n`;
  const { cases } = await judged('sanitize: true', 'all: [{ input: 0, exit: 0 }, { input: 2, exit: 0 }]', {
    'a.c': source,
  });
  expect(cases.map(({ verdict, message }) => message ?? verdict)).toEqual(['division by zero at a.c:4', 'AC']);
});

test('in C++ too, what is in scope at exit is no leak, and what is not is one', async () => {
  const source = `#include <cstdio>\n#include <cstdlib>
int main() { int *kept = new int(getchar()); for (int i = 0; i < 9; i++) if (*kept == 'b') new int; std::exit(0); }\n`;
  const { cases } = await judged('sanitize: true', 'all: [{ input: a, exit: 0 }, { input: b, exit: 0 }]', {
    'a.cpp': source,
  });
  expect(cases.map(({ verdict }) => verdict)).toEqual(['AC', 'RE']);
});

test('nodes that the driver made or was given are no leak, and may be deleted', async () => {
  const { cases } = await judged(
    'sanitize: true\nfunction: { name: edit, parameters: { head: ListNode, how: int }, returns: ListNode }',
    JSON.stringify({ all: [0, 1, 2, 3].map((how) => ({ input: { head: [1, 2], how }, output: [2] })) }),
    {
      'a.cpp': `ListNode *edit(ListNode *head, int how) {
  if (how == 0) return new ListNode(2);
  ListNode *rest = how == 2 ? (new ListNode(0, head->next))->next : head->next;
  delete head;
  return how == 3 ? head : rest;
}`,
    },
  );
  expect(cases.map(({ verdict, message }) => message ?? verdict)).toEqual([
    'AC',
    'AC',
    'memory leak: 16 bytes in 1 block were never freed, allocated at a.cpp:3',
    expect.stringMatching(/^use after free.*freed at a.cpp:4/),
  ]);
});

test('a function is checked, and its driver is not blamed', async () => {
  const { cases } = await judged(
    'sanitize: true\nfunction: { name: at, parameters: { a: "int[]", i: int }, returns: int }',
    'all: [{ input: { a: [5], i: 0 }, output: 5 }, { input: { a: [5], i: 1 }, output: 0 }, { input: { a: [5], i: -1 }, output: 0 }]',
    {
      'a.cpp':
        '#include <vector>\nint at(std::vector<int> a, int i) {\n  if (i < 0) return *new int();\n  return a[i];\n}\n',
    },
  );
  expect(cases.map(({ verdict, message }) => message ?? verdict)).toEqual([
    'AC',
    'index out of bounds at a.cpp:4: the container has no such element',
    'memory leak: 4 bytes in 1 block were never freed, allocated at a.cpp:3',
  ]);
});

test.each([
  ['c', ''],
  ['c', 'inline '],
  ['cpp', ''],
])(
  'cases that are code are checked in %s, with "%s" before a function, and their code is not named',
  async (id, lead) => {
    const source = `#include <stdlib.h>\nint *make(void) { return (int *)calloc(1, 4); }\n${lead}int at(int *a, int i) { return a[i]; }\n`;
    const codes = [
      'int *a = make(); printf("%d", at(a, 0)); free(a);',
      'make();',
      'printf("%d", at(make(), 1));',
      'int *a = make(); exit(*a);',
    ];
    const { cases } = await judged(
      `sanitize: true\nlanguages: [${id}]`,
      JSON.stringify({ all: codes.map((code) => ({ code, exit: 0 })) }),
      { [`a.${id}`]: source },
    );
    expect(cases.map(({ verdict, message }) => message ?? verdict)).toEqual([
      'AC',
      `memory leak: 4 bytes in 1 block were never freed, allocated at a.${id}:2`,
      `heap buffer overflow at a.${id}:3: a read of 4 bytes past the end of a block of 4 bytes allocated at a.${id}:2`,
      'AC',
    ]);
  },
);

test('the line is the student’s, and a provided file’s only where they have none', async () => {
  const { cases } = await judged(
    'sanitize: true\nmain: test.c',
    'all: [{ input: a, exit: 0 }, { input: b, exit: 0 }]',
    {
      'my list.c': 'void *fresh(void);\nvoid use(void) {\n  fresh();\n}\n',
      'problems/p/provided/test.c': `#include <stdio.h>\n#include <stdlib.h>\nvoid use(void);
void *fresh(void) { return malloc(2); }\nint main(void) { if (getchar() == 'a') use(); else fresh(); }\n`,
    },
  );
  expect(cases.map(({ message }) => message.split('allocated ')[1])).toEqual([
    'at my list.c:3',
    'at test.c:4 (a provided file)',
  ]);
});

const LEAKY_SUM = `#include <stdlib.h>\n${SUM_C.replace('int a, b;', 'int a, b; malloc(7);')}`;

test('a solution that talks with an interactor is checked', async () => {
  const { cases } = await judged(
    'sanitize: true\ninteractor: { program: talk.c, protocol: testlib }',
    'all: [{ input: "" }]',
    {
      'a.c': LEAKY_SUM,
      'problems/p/talk.c':
        '#include <stdio.h>\nint main(void) { int c; puts("1 2"); fflush(stdout); scanf("%d", &c); return c != 3; }',
    },
  );
  expect(cases[0].message).toBe('memory leak: 7 bytes in 1 block were never freed, allocated at a.c:3');
});

test.each([
  ['typed', '{ input: 1 2, output: 3 }'],
  ['its own', '{ input: 1 2 }'],
])('verify blames a reference that leaks, where the answer is %s', async (_, item) => {
  const dir = folder({
    'problems/p/problem.yaml': 'groups: { memory: { sanitize: true } }',
    'problems/p/cases.yaml': `plain: [${item}]\nmemory: [${item}]`,
    'problems/p/solutions/reference.c': LEAKY_SUM,
  });
  const { stdout, exitCode } = await umpire(dir, ['verify']);
  expect(stdout.replace(/\s+/g, ' ')).toContain('7 bytes in 1 block were never freed, allocated at reference.c:3');
  expect(exitCode).not.toBe(0);
});

test('stress checks memory in the groups that do', async () => {
  const dir = folder({
    'problems/p/problem.yaml': 'sanitize: true',
    'problems/p/cases.yaml': 'all: [{ generate: {} }]',
    'problems/p/generate.ts': 'export default () => "1 2";',
    'problems/p/solutions/reference.c': SUM_C,
    'p.c': LEAKY_SUM,
  });
  expect((await umpire(dir, ['stress', 'p.c'])).stdout).toContain('memory leak: 7 bytes');
});

test.each([
  ['problems/p/problem.yaml', 'languages: [python]\nsanitize: true', /problem.yaml:2.*allows only python/s],
  ['problems/p/problem.yaml', 'languages: [java]\ngroups:\n  all: { sanitize: true }', /problem.yaml:3.*C and C\+\+/s],
  [
    'problems/p/problem.yaml',
    'languages: { c: { flags: -g -fsanitize=address } }',
    /problem.yaml:1.*"sanitize: true"/s,
  ],
  ['umpire.yaml', 'languages:\n  cpp:\n    flags: -fsanitize=undefined,leak', /umpire.yaml:3.*"sanitize: true"/s],
])('%s is refused with %j', async (name, text, complaint) => {
  const dir = folder({ [name]: text, 'problems/p/cases.yaml': SUM, 'p.c': SUM_C });
  const { stderr, exitCode } = await umpire(dir, ['run', 'p.c']);
  expect(stderr.replace(/\s+/g, ' ')).toMatch(complaint);
  expect(exitCode).toBe(2);
});

test('a compiler without the sanitizers’ libraries gives JE, and says what to install', async () => {
  const dir = folder({
    'umpire.yaml': 'languages: { c: { program: ./tools/bin/cc } }',
    'tools/bin/cc':
      '#!/bin/sh\ncase "$*" in *-fsanitize=*) echo "ld: cannot find -lasan" >&2; exit 1;; esac\nexec /usr/bin/gcc "$@"\n',
    'problems/p/problem.yaml': 'groups: { memory: { sanitize: true } }',
    'problems/p/cases.yaml': `${SUM}\nmemory: [{ input: 1 2, output: 3 }]`,
    'p.c': SUM_C,
  });
  chmodSync(join(dir, 'tools/bin/cc'), 0o755);
  const [{ verdict, score, message }] = (await report(dir, ['run', 'p.c'])).results;
  expect([verdict, score]).toEqual(['JE', null]);
  expect(message).toMatch(/memory checks for C do not work here.*-lasan.*apt install libasan/s);
  const { languages } = await report(dir, ['doctor'], { env: { PATH: folder() } });
  expect(languages.find(({ id }) => id === 'c')).toMatchObject({
    works: true,
    sanitizer: { works: false, message: expect.stringContaining('apt install libasan') },
  });
});
