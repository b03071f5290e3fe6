import { expect, test } from 'vitest';
import * as swift from '../support/swift.ts';
import { need } from '../support/toolchains.ts';
import { folder, report } from '../support/umpire.ts';
import { mutated } from './attempts.ts';

async function judge(files, { output = '7', copies = 1, env = {}, through = [] } = {}) {
  const cases = Array.from({ length: copies }, (_, at) => `  - { input: ${at}, output: ${output} }\n`).join('');
  const own = Object.entries(files).map(([name, text]) => [`work/p/${name}`, text]);
  const dir = folder({ 'problems/p/cases.yaml': `samples:\n${cases}`, ...Object.fromEntries(own) });
  const path = own.length === 1 ? own[0][0] : 'work';
  return (await report(dir, ['run', path, '--problem', 'p', '--fresh'], { env, through })).results[0];
}

const java = (body) =>
  `import java.util.*; class A { public static void main(String[] a) throws Exception { ${body} } }`;
const csharp = (body) => `using System; using System.Linq; class A { static void Main() { ${body} } }`;
const PAUSE = '#include <stdio.h>\n#include <stdlib.h>\nint main(void) { system("cls"); puts("7"); system("pause"); }';
const ASYNC =
  'import asyncio\nasync def main():\n    print(await asyncio.wait_for(asyncio.to_thread(sum, [3, 4]), 5))\nasyncio.run(main())';
const ZONE =
  'import datetime, zoneinfo\nprint(datetime.datetime(2024, 1, 1, tzinfo=zoneinfo.ZoneInfo("Asia/Bangkok")).utcoffset().seconds // 3600)';
const SHELL =
  'import os, subprocess\nos.popen("cls").read()\nprint(subprocess.run("cls", shell=True, capture_output=True).returncode - 120)';
const DAY = 'import datetime\nprint(datetime.datetime.strptime("7", "%d").day)';

test.for([
  ['c', 'system("pause")', { 'a.c': PAUSE }],
  ['python', 'os.system', { 'a.py': 'import os\nos.system("cls")\nprint(7)' }],
  ['pypy', 'os.system', { 'a.pypy': 'import os\nos.system("cls")\nprint(7)' }],
  ['rust', 'Command', { 'a.rs': 'fn main() { let _ = std::process::Command::new("cls").status(); println!("7"); }' }],
  [
    'java',
    'exec',
    { 'A.java': java('try { Runtime.getRuntime().exec("cls"); } catch (Exception e) {} System.out.println(7);') },
  ],
  ['javascript', 'spawnSync', { 'a.js': "require('child_process').spawnSync('cls'); console.log(7);" }],
  ['python', 'a shell command', { 'a.py': SHELL }],
  ['pypy', 'a shell command', { 'a.pypy': SHELL }],
  ['python', 'asyncio', { 'a.py': ASYNC }],
  ['pypy', 'asyncio', { 'a.pypy': ASYNC }],
  ['python', 'a time zone', { 'a.py': ZONE }],
  [
    'csharp',
    'a time zone',
    {
      'a.cs': csharp(
        'var now = DateTime.Now; Console.WriteLine(TimeZoneInfo.FindSystemTimeZoneById("Asia/Bangkok").BaseUtcOffset.Hours);',
      ),
    },
  ],
  [
    'java',
    'a time zone',
    { 'A.java': java('System.out.println(TimeZone.getTimeZone("Asia/Bangkok").getRawOffset() / 3600000);') },
  ],
  [
    'c',
    'a time zone',
    {
      'a.c':
        '#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\nint main(void) { time_t t = 0; setenv("TZ", "Asia/Bangkok", 1); printf("%d", localtime(&t)->tm_hour); }',
    },
  ],
  [
    'go',
    'a time zone',
    {
      'a.go':
        'package main\nimport ("fmt"; "time")\nfunc main() { z, _ := time.LoadLocation("Asia/Bangkok"); fmt.Println(time.Unix(0, 0).In(z).Hour()) }',
    },
  ],
  ['python', 'the name of a module that a library imports', { 'calendar.py': DAY }],
  [
    'python',
    'another file named like a module that a library imports',
    { 'main.py': `import limits\n${DAY}`, 'limits.py': '', 'calendar.py': 'raise SystemExit(1)' },
  ],
  [
    'python',
    'the name of a module that it imports',
    { 'fractions.py': 'from fractions import Fraction\nprint(Fraction(14, 2))' },
  ],
  [
    'python',
    'its own module under a standard name',
    { 'main.py': 'from queue import SEVEN\nprint(SEVEN)', 'queue.py': 'SEVEN = 7' },
  ],
])('a right %s program with %s is accepted', async ([language, , files], context) => {
  need(context, language);
  const { verdict, cases, message } = await judge(files);
  expect(verdict, `${message} ${cases[0]?.stderr}`).toBe('AC');
});

test.for([
  ['c', 'WA', { 'a.c': PAUSE.replace('7', '8') }],
  ['python', 'RE', { 'a.py': 'import subprocess\nsubprocess.run("cls")\nprint(7)' }],
  ['javascript', 'RE', { 'a.js': "require('child_process').execSync('cls'); console.log(7);" }],
])('a %s program that gets %s is told that it may not start a process', async ([language, verdict, files], context) => {
  need(context, language);
  expect(await judge(files)).toMatchObject({ verdict, message: expect.stringContaining('tried to start a process') });
});

test('multiprocessing fails before it asks for a process, and gets a hint', async (context) => {
  need(context, 'python');
  const { cases } = await judge({ 'a.py': 'import multiprocessing\nmultiprocessing.Pool(1).terminate()' });
  expect(cases[0]).toMatchObject({ verdict: 'RE', hint: expect.stringContaining('may not start processes') });
});

test('where the kernel gives no listener, the call fails all the same', async () => {
  const source = '#include <stdio.h>\n#include <unistd.h>\nint main(void) { printf("%d", fork() < 0 ? 7 : 0); }';
  expect((await judge({ 'a.c': source }, { env: mutated('FAILING_listener') })).verdict).toBe('AC');
});

test('a pair of sockets reaches nothing else, and carries no descriptors', async (context) => {
  need(context, 'python');
  const source = `import socket
near, far = socket.socketpair()
near.send(b"x")
refused = len(far.recv(1))
for attempt in [
    lambda: socket.socket(socket.AF_UNIX),
    lambda: socket.socket(socket.AF_INET),
    lambda: socket.socketpair(type=socket.SOCK_DGRAM),
    lambda: near.bind(""),
    lambda: near.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1 << 20),
    lambda: socket.send_fds(near, [b"x"], [0]),
]:
    try:
        attempt()
    except PermissionError:
        refused += 1
print(refused)`;
  expect((await judge({ 'a.py': source })).verdict).toBe('AC');
});

test('the time zones are all that is readable of /usr/share', async (context) => {
  need(context, 'python');
  const source =
    'import os\nos.listdir("/usr/share/zoneinfo")\ntry: os.listdir("/usr/share/zoneinfo/..")\nexcept PermissionError: print(7)';
  expect((await judge({ 'a.py': source })).verdict).toBe('AC');
});

const SET = 'print(*set("abcdefghijklmnop"), *[n for _, n in {(object(), n) for n in range(16)}])';

test.for([
  ['python', 'a.py', SET],
  ['pypy', 'a.pypy', 'print(hash("a"))'],
  [
    'c',
    'a.c',
    '#include <stdio.h>\n#include <stdlib.h>\nint main(void) { int local; printf("%p %p", malloc(1), &local); }',
  ],
  [
    'java',
    'A.java',
    java(
      'System.out.println(Set.of(1, 2, 3, 4, 5, 6, 7, 8, 9) + " " + Map.of("a", 1, "b", 2, "c", 3) + new Object().hashCode());',
    ),
  ],
  ['csharp', 'a.cs', csharp('Console.WriteLine("a".GetHashCode() + " " + new object().GetHashCode());')],
  ['rust', 'a.rs', 'fn main() { println!("{:?}", (0..16).collect::<std::collections::HashSet<i32>>()); }'],
  ['swift', 'a.swift', 'print(Set(0..<16))'],
])('%s hashes alike in every run', async ([language, name, source], context) => {
  if (language !== 'swift' || !swift.available) need(context, language);
  const { cases } = await judge({ [name]: source }, { copies: 6, through: language === 'swift' ? swift.through : [] });
  expect(cases.map(({ verdict }) => verdict)).toEqual(Array(6).fill('WA'));
  expect([...new Set(cases.map(({ actual }) => actual))]).toEqual([cases[0].actual]);
  expect(cases[0].message).not.toContain('process');
});
