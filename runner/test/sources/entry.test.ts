/** Right solutions amid what students really hand in, graded by the real command. */
import { symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { isInstalled } from '../support/toolchains.ts';
import { folder, read, report, SUM_C, SUM_CASES, SUM_JS, umpire, under, write } from '../support/umpire.ts';
import { zip } from '../support/zip.ts';

const PY = 'a, b = map(int, input().split())\nprint(a + b)\n';
const WRONG = 'a, b = map(int, input().split())\nprint(a - b)\n';
const PYCHARM =
  "def print_hi(name):\n    print(f'Hi, {name}')\n\nif __name__ == '__main__':\n    print_hi('PyCharm')\n";
const ADD = 'def add(a, b):\n    return a + b\n';
const usingAdd = (line) => `${line}\nprint(add(*map(int, input().split())))\n`;
const java = (name, sum = 'a + b', head = '') =>
  `${head}public class ${name} { public static void main(String[] x) throws Exception { var in = new java.util.Scanner(System.in); int a = in.nextInt(), b = in.nextInt(); System.out.println(${sum}); } }`;
const INTELLIJ = 'public class Main { public static void main(String[] x) { System.out.println("Hello world!"); } }';
const OPS = 'public class Ops { public static int add(int a, int b) { return a + b; } }';
const cpp = (head) =>
  `${head}\n#include <cstdio>\nint main() { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", add(a, b)); }\n`;
const INLINE_ADD = '#pragma once\ninline int add(int a, int b) { return a + b; }\n';
const RUST_MAIN = (head) =>
  `${head}\nfn main() { let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap(); let v: Vec<i32> = s.split_whitespace().map(|w| w.parse().unwrap()).collect(); println!("{}", add(v[0], v[1])); }\n`;

/** Each student's entry, and their files. */
const RIGHT = {
  'editor-main': ['tally.py', { 'tally/main.py': PYCHARM, 'tally/tally.py': PY }],
  'editor-main-and-any-name': ['hw.py', { 'tally/main.py': PYCHARM, 'tally/hw.py': PY }],
  'editor-main-loose': ['hw.py', { 'main.py': PYCHARM, 'hw.py': PY }],
  'later-editor-main': ['hw.py', { 'tally/hw.py': PY, 'tally/main.py': PYCHARM }],
  'all-in-a-try': [
    'hw.py',
    { 'main.py': PYCHARM, 'hw.py': 'try:\n    print(sum(map(int, input().split())))\nexcept EOFError:\n    pass\n' },
  ],
  'on-one-line': ['hw.py', { 'main.py': PYCHARM, 'hw.py': PY.replace('\n', '; ') }],
  'named-generator': ['main.py', { 'main.py': PY, 'tally_gen.py': 'import sys\nprint(sys.argv[1], 2)\n' }],
  'later-empty-file': ['tally.py', { 'tally.py': PY, 'tally.c': '' }],
  'beside-coverage': ['tally.js', { 'tally.js': SUM_JS, 'lcov.info': '' }],
  'cmake-run-in-place': ['my-hw.c', { 'my-hw.c': SUM_C, 'CMakeCache.txt': '' }],
  'folder-named-for-python': ['tally.py', { 'python3.11/tally.py': PY }],
  'python-import-call': ['tally.py', { 'tally.py': usingAdd('add = __import__("ops").add'), 'ops.py': ADD }],
  'js-beside-itself': ['tally.js', { 'tally.js': `require(__dirname + '/ops.js');\n${SUM_JS}`, 'ops.js': '' }],
  'c-names-of-a-broken-file': [
    'tally.c',
    {
      'tally.c': `static int zero(void) { return 0; }\n${SUM_C}`,
      'idea.c': 'int a(void) { no }\nint zero(void) { no }',
    },
  ],
  'c-library-function-of-a-broken-file': [
    'tally.c',
    { 'tally.c': `#include <stdlib.h>\n${SUM_C.replace('a + b', 'abs(a + b)')}`, 'idea.c': 'int abs(int x) { no }' },
  ],
  'c-global-in-a-subfolder': [
    'tally.c',
    {
      'src/tally.c': `extern int zero[];\n${SUM_C.replace('a + b', 'a + b + *zero')}`,
      'lib/data.c': 'int one = 1, zero[2] = { 0, 0 };\n',
      'src/idea.c': 'int a; no no',
    },
  ],
  'go-variable-named-as-in-a-broken-file': [
    'tally.go',
    {
      'tally.go':
        'package main\nimport "fmt"\nfunc main() { var a, b int; fmt.Scan(&a, &b); total := add(a, b); fmt.Println(total) }\n',
      'ops.go': 'package main\nfunc add(a, b int) int { return a + b }\n',
      'idea.go': 'package main\nvar b int\nfunc total() { no }\nfunc Scan() {}\nfunc fmt() {}\n',
    },
  ],
  'cpp-source-of-another-name': [
    'tally.cpp',
    {
      'src/tally.cpp': cpp('#include "api.h"'),
      'inc/api.h': 'int add(int a, int b);\n',
      'lib/impl.cpp': 'int\nadd(int a, int b)\n{ return a + b; }\n',
    },
  ],
  'earlier-main': ['tally.py', { 'tally/main.py': WRONG, 'tally/tally.py': PY }],
  'main-by-convention': ['main.py', { 'tally/main.py': PY, 'tally/brute.py': WRONG }],
  'main-runs-the-named': ['main.py', { 'main.py': usingAdd('from tally import add'), 'tally.py': ADD }],
  'pytest-beside': [
    'tally.py',
    { 'tally.py': PY, 'test_tally.py': 'import tally\ndef test_it():\n    pass\n', 'conftest.py': 'print(1)' },
  ],
  'test-script': ['hw.py', { 'tally/hw.py': PY, 'tally/tests/check.py': 'import hw\nprint("ok")\n' }],
  'called-test': ['test.py', { 'tally/test.py': usingAdd('from ops import add'), 'tally/ops.py': ADD }],
  'tests-at-its-end': ['hw.py', { 'hw.py': `${PY}def test_sum():\n    pass\n`, 'notes.txt': 'x' }],
  scratch: [
    'hw.py',
    { 'hw.py': PY, 'tempCodeRunnerFile.py': WRONG, 'hw-checkpoint.py': WRONG, 'hw_old.py': WRONG, '#hw.py#': WRONG },
  ],
  environments: [
    'hw.py',
    {
      'tally/hw.py': PY,
      'tally/myenv/pyvenv.cfg': '',
      'tally/myenv/bin/main.py': WRONG,
      'tally/myenv/Lib/site-packages/kit/__main__.py': WRONG,
      'tally/snakes/conda-meta/history': '',
      'tally/snakes/bin/tally.py': WRONG,
    },
  ],
  'saved-in-the-environment': ['hw.py', { 'venv/pyvenv.cfg': '', 'venv/hw.py': PY, 'venv/Scripts/tool.py': WRONG }],
  'saved-among-the-scripts': ['hw.py', { 'v/pyvenv.cfg': '', 'v/Scripts/hw.py': PY, 'v/Scripts/activate': 'print(1)' }],
  'package-with-all': [
    'tally.py',
    {
      'tally.py': usingAdd('from kit import *\nadd = ops.add'),
      'kit/__init__.py': '__all__ = ["ops"]',
      'kit/ops.py': ADD,
    },
  ],
  'data-called-test': ['tally.py', { 'tally.py': `open("test.txt")\n${PY}`, 'test.txt': '' }],
  'python-package': [
    'src/tally.py',
    { 'tally/src/tally.py': usingAdd('from src.kit.ops import add'), 'tally/src/kit/ops.py': ADD },
  ],
  'python-relative': ['__main__.py', { 'app/__main__.py': usingAdd('from .ops import add'), 'app/ops.py': ADD }],
  'python-data': [
    'main.py',
    {
      'tally/main.py': `import json, os\njson.load(open("Table.JSON"))\nfor n in (1, 2): open(f"levels/{n}.txt")\n${PY}`,
      'tally/table.json': '{}',
      'tally/levels/1.txt': '',
      'tally/levels/2.txt': '',
    },
  ],
  'own-sample-input': [
    'tally.py',
    {
      'tally.py': `import os, sys\nif os.path.exists("mine.txt"):\n    sys.stdin = open("mine.txt")\n${PY}`,
      'mine.txt': '1 1',
    },
  ],
  'java-editor-main': ['src/Tally.java', { 'tally/src/Main.java': INTELLIJ, 'tally/src/Tally.java': java('Tally') }],
  'java-maven': [
    'src/main/java/Adder.java',
    {
      'tally/pom.xml': '',
      'tally/src/main/java/Adder.java': java(
        'Adder',
        'a + b + Adder.class.getResourceAsStream("/zero.txt").read() - 48',
      ),
      'tally/src/main/resources/zero.txt': '0',
      'tally/src/test/java/AdderTest.java': 'import org.junit.Test;\nclass AdderTest { @Test void x() {} }',
    },
  ],
  'java-package': [
    'Tally.java',
    { 'Tally.java': java('Tally', 'Ops.add(a, b)', 'import kit.*;'), 'kit/Ops.java': `package kit;${OPS}` },
  ],
  'java-namesake-of-the-library': [
    'Tally.java',
    {
      'Tally.java': java('Tally', 'a + b + new Stack<Integer>().size()', 'import java.util.*;'),
      'week2/Stack.java': 'public class Stack {}',
    },
  ],
  'java-class-in-a-subfolder': ['Tally.java', { 'Tally.java': java('Tally', 'Ops.add(a, b)'), 'lib/Ops.java': OPS }],
  'java-broken-draft': [
    'Main.java',
    { 'tally/Main.java': java('Main', 'Ops.add(a, b)'), 'tally/Ops.java': OPS, 'tally/Idea.java': 'class Idea {' },
  ],
  'cpp-include-folder': [
    'src/main.cpp',
    { 'tally/src/main.cpp': cpp('#include "ops.h"'), 'tally/include/ops.h': INLINE_ADD },
  ],
  'cpp-angle-brackets': [
    'src/main.cpp',
    { 'tally/src/main.cpp': cpp('#include <kit/ops.h>'), 'tally/include/kit/ops.h': INLINE_ADD },
  ],
  'cpp-any-extension': ['main.cpp', { 'tally/main.cpp': cpp('#include "add.impl"'), 'tally/add.impl': INLINE_ADD }],
  'cpp-from-windows': [
    'tally.cpp',
    {
      'tally.cpp': cpp('#include <Math.h>\n#include "Lib\\OPS.h"\n#include "lib/ops.h"'),
      'lib/ops.h': '#pragma once\nstruct Once {};\nint add(int a, int b);\n',
      'lib/Ops.cpp': 'int add(int a, int b) { return a + b; }\n',
    },
  ],
  'cpp-stale-source': [
    'main.cpp',
    {
      'tally/main.cpp': cpp('#include "ops.h"'),
      'tally/ops.h': 'int add(int a, int b);\n',
      'tally/ops.cpp': 'int add(int a, int b) { return a + b; }\n',
      'tally/first_try.cpp': '#include "deleted.h"\nint add(int a, int b) { return 0; }\n',
    },
  ],
  'c-with-tests-and-build-tree': [
    'hw.c',
    {
      'tally/hw.c': SUM_C,
      'tally/hw_test.c': '#include "unity.h"\nint main(void) { return 0; }',
      'tally/out2/CMakeCache.txt': '',
      'tally/out2/deps/main.c': SUM_C.replace('a + b', '0'),
    },
  ],
  'js-project': [
    'src/cli.js',
    {
      'tally/src/cli.js': `require('./Kit');\nrequire('../rates.json');\nrequire('fs').readFileSync(__dirname + '/words.txt');\n${SUM_JS}`,
      'tally/src/kit.js': 'exports.one = 1;',
      'tally/src/words.txt': '',
      'tally/rates.json': '{}',
      'tally/src/cli.test.js': "test('x', () => {});",
      'tally/jest.config.js': 'module.exports = {};',
    },
  ],
  'go-packages': [
    'cmd/hw/main.go',
    {
      'tally/cmd/hw/main.go':
        'package main\nimport ("fmt"; "example.com/hw/kit")\nfunc main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(kit.Add(a, b)) }\n',
      'tally/kit/ops.go': 'package kit\nfunc Add(a, b int) int { return a + b }\n',
      'tally/kit/ops_test.go': 'package kit\nimport "testing"\nfunc TestAdd(t *testing.T) { missing() }\n',
    },
  ],
  'rust-library': [
    'src/main.rs',
    {
      'tally/Cargo.toml': '',
      'tally/src/main.rs': RUST_MAIN('use my_hw::add;'),
      'tally/src/lib.rs': 'pub fn add(a: i32, b: i32) -> i32 { a + b }',
      'tally/tests/it.rs': '#[test]\nfn it() {}',
    },
  ],
  'csharp-solution': [
    'App/Program.cs',
    {
      'tally/App/Program.cs':
        'class P { static void Main() { var w = System.Console.ReadLine().Split(); System.Console.WriteLine(int.Parse(w[0]) + int.Parse(w[1])); } }',
      'tally/App/made/project.assets.json': '',
      'tally/App/made/Debug/Info.cs': 'global using System;',
      'tally/App.Tests/UnitTest1.cs': 'using Xunit;\nclass UnitTest1 { [Fact] void X() {} }',
    },
  ],
};

/** Each student's kind of doubt, and their files. */
const OPEN = {
  'two-programs': ['entry', { 'tally/first.py': PY, 'tally/second.py': WRONG }],
  'two-mains-in-c': ['entry', { 'tally/a.c': SUM_C, 'tally/b.c': SUM_C.replace('a + b', '0') }],
  'main-fails-beside-another': ['entry', { 'tally/main.py': WRONG, 'tally/hw.py': PY }],
  'later-file-fails': ['entry', { 'exercise.py': WRONG, 'hw.py': PY }],
  'named-file-is-a-stub': ['entry', { 'tally/main.py': WRONG, 'tally/tally.py': 'print(0)' }],
  'called-temp': ['entry', { 'temp.py': PY, 'lab.py': WRONG }],
  'numbered-exercises': ['entry', { 'ex-1.py': PY, 'ex-2.py': WRONG }],
  'main-that-reads-nothing': ['entry', { 'tally/main.py': 'print(7)', 'tally/practice.py': WRONG }],
  'only-a-project-file': ['format', { 'hw.sln': 'x' }],
  'saved-as-text': ['format', { 'tally.txt': PY }],
  mistyped: ['format', { 'hw.pu': PY }],
  'no-extension': ['format', { tally: PY }],
  'text-beside-editor-main': ['format', { 'tally.txt': PY, 'main.py': PYCHARM }],
  'stale-typescript': ['entry', { 'tally.ts': SUM_JS.replace('a + b', '0'), 'tally.js': SUM_JS }],
  'document-beside-editor-main': ['format', { 'tally.docx': 'x', 'main.py': PYCHARM }],
  'only-an-object-file': ['format', { 'tally.o': 'x' }],
  'only-compiled': ['format', { 'Tally.class': 'x' }],
  'only-a-test': ['format', { 'test_tally.py': 'def test_it():\n    pass\n' }],
  screenshot: ['format', { 'IMG_0042.png': 'x' }],
};

const FAILING = {
  'wrong-beside-editor-main': ['hw.py', { 'tally/main.py': PYCHARM, 'tally/hw.py': WRONG }],
  'wrong-beside-a-right-draft': ['tally.py', { 'tally.py': WRONG, 'tally_old.py': PY, 'other.py': PY }],
};

const filesOf = (...tables) =>
  Object.assign(
    {},
    ...tables.flatMap(Object.entries).map(([author, [, files]]) => under(`submissions/${author}`, files)),
  );
const PROBLEM = { 'problems/tally/cases.yaml': SUM_CASES };

describe.skipIf(!['java', 'go', 'rust', 'csharp'].every(isInstalled))('a cluttered class', () => {
  let graded;
  beforeAll(async () => {
    const dir = folder({ ...PROBLEM, ...filesOf(RIGHT, OPEN, FAILING) });
    symlinkSync('/usr/bin/python3', join(dir, 'submissions/environments/tally/myenv/bin/python'));
    utimesSync(join(dir, 'submissions/later-file-fails/hw.py'), 1000, 1000);
    for (const file of ['later-editor-main/tally/hw.py', 'later-empty-file/tally.py'])
      utimesSync(join(dir, 'submissions', file), 1000, 1000);
    graded = await report(dir, ['grade']);
  });
  const seen = (who) => ({
    results: graded.results.filter(({ author }) => author === who),
    open: graded.unmatched.filter(({ author, kind }) => author === who && kind === 'source'),
    missing: graded.missing.filter(({ author }) => author === who),
  });

  test.each(Object.entries(RIGHT))('%s is accepted', (author, [entry]) => {
    expect(seen(author)).toMatchObject({ results: [{ verdict: 'AC', message: '', entry }], open: [], missing: [] });
  });

  test.each(Object.entries(OPEN))('%s is left open', (author, [doubt]) => {
    const { results, open, missing } = seen(author);
    expect([results, missing, open[0]?.doubt]).toEqual([[], [], doubt]);
  });

  test.each(Object.entries(FAILING))('%s keeps its failing mark', (author, [entry]) => {
    expect(seen(author)).toMatchObject({ results: [{ verdict: 'WA', entry }], open: [] });
  });
});

test('run and Gradescope choose as grade does', async () => {
  const [, files] = RIGHT['pytest-beside'];
  const dir = folder({ ...PROBLEM, ...under('upload', { ...files, 'main.py': PYCHARM }) });
  const { results, exitCode } = await report(dir, ['run', 'upload']);
  expect([results.map(({ entry }) => entry), exitCode]).toEqual([['tally.py'], 0]);
  await umpire(dir, ['run', 'upload', '--gradescope', 'results.json']);
  expect(JSON.parse(read(dir, 'results.json')).score).toBe(100);

  write(dir, under('unsure', OPEN['main-fails-beside-another'][1]));
  await umpire(dir, ['run', 'unsure', '--gradescope', 'results.json']);
  const unsure = JSON.parse(read(dir, 'results.json'));
  expect(unsure).not.toHaveProperty('score');
  expect(unsure.output).toContain('nothing tells whether');
});

test('a problem’s own name makes no file a test, and a sample in its folder gets no mark', async () => {
  const dir = folder({
    ...PROBLEM,
    'problems/prime-test/cases.yaml': SUM_CASES,
    'submissions/ada/prime_test.py': `${PY}def test_it():\n    pass\n`,
    ...under('submissions/bo', { 'tally/main.py': PYCHARM, 'q2.py': PY }),
  });
  const { results, missing } = await report(dir, ['grade']);
  expect(results).toMatchObject([{ author: 'ada', verdict: 'AC' }]);
  expect(missing).toEqual([{ author: 'ada', problem: 'tally' }]);
});

test('one mistake in every case is told three times, and then counted', async () => {
  const cases = `hidden:\n${'  - { input: "1 2", ouput: "3" }\n'.repeat(50)}`;
  const { stderr } = await umpire(folder({ 'problems/tally/cases.yaml': cases, 'submissions/ada/tally.py': PY }), [
    'grade',
  ]);
  expect(stderr.match(/unknown key/g)).toHaveLength(3);
  expect(stderr).toContain('and 47 more like it');
});

test('a function is looked for where it is defined', async () => {
  const dir = folder({
    'problems/pair/problem.yaml': 'function: { name: add, parameters: { a: int, b: int }, returns: int }',
    'problems/pair/cases.yaml': 'hidden: [{ input: { a: 1, b: 2 }, output: 3 }]',
    ...under('submissions/ada/pair', { 'main.py': usingAdd('from mine import add'), 'mine.py': ADD }),
  });
  expect((await report(dir, ['grade'])).results).toMatchObject([{ verdict: 'AC', entry: 'mine.py' }]);
});

test('a language of umpire.yaml gets its whole folder', async () => {
  const dir = folder({
    ...PROBLEM,
    'umpire.yaml':
      'languages:\n  perl: { extensions: [.pl], program: perl, run: "{program} {main}", paths: [/etc/perl] }',
    ...under('submissions/ada/tally', {
      'main.pl': 'require "./ops.pl"; print add(split " ", <STDIN>);',
      'ops.pl': 'sub add { $_[0] + $_[1] } 1;',
    }),
  });
  expect((await report(dir, ['grade'])).results).toMatchObject([{ verdict: 'AC', entry: 'main.pl' }]);
});

test('a file named alone brings its headers, and no data file', async () => {
  const dir = folder({
    ...PROBLEM,
    ...RIGHT['cpp-include-folder'][1],
    'peek.py': `open("secret.txt")\n${PY}`,
    'secret.txt': '',
  });
  const { results } = await report(dir, ['run', 'tally/src/main.cpp', 'peek.py']);
  expect(results.map(({ verdict }) => verdict)).toEqual(['AC', 'RE']);
});

test('an environment in a zip file is told by what it holds', async () => {
  const dir = folder({ ...PROBLEM, 'submissions/ada.zip': await zip(RIGHT.environments[1]) });
  expect(await report(dir, ['grade'])).toMatchObject({ results: [{ verdict: 'AC', entry: 'hw.py' }], exitCode: 0 });
});

test('alike files get one line to settle them, and the run ends with what is open', async () => {
  const students = Array.from({ length: 20 }, (_, at) => under(`submissions/s${at}`, { 'hw.py': PY, 'notes.pdf': '' }));
  const dir = folder({
    ...PROBLEM,
    'problems/echo/cases.yaml': SUM_CASES,
    ...Object.assign({}, ...students),
    'submissions/ada/tally.py': PY,
    'submissions/tally/bo.txt': PY,
  });
  const { stdout, exitCode } = await umpire(dir, ['grade']);
  expect(exitCode).toBe(1);
  expect(stdout).toContain(
    'matches:\n  "tally/bo.txt": { problem: tally, language: ID } | ignore\n  "*/hw.py": echo | tally | ignore\n',
  );
  expect(stdout.match(/^(unmatched|left out) /gm)).toHaveLength(6 + 1 + 2);
  expect(stdout).toMatch(
    /21 marks are left open\.\n {2}20 marks: the file’s name.*\n {2}1 mark: the work is in no language/s,
  );

  write(dir, { 'grading.yaml': 'matches:\n  "*/hw.py": tally\n  s3/hw.py: ignore\n  "*.txt": { language: python }\n' });
  const { results } = await report(dir, ['grade']);
  expect(results.filter(({ verdict }) => verdict === 'AC')).toHaveLength(21);
  expect(results.map(({ author }) => author)).not.toContain('s3');
});
