import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test } from 'vitest';
import { similar } from '../../src/index.ts';
import { folder, read, SUM_CASES, umpire, under } from '../support/umpire.ts';
import { zip } from '../support/zip.ts';

const WORK = `import sys

def shortest(graph, start):
    seen = {start: 0}
    queue = [start]
    while queue:
        node = queue.pop(0)
        for other, weight in graph.get(node, []):
            if other not in seen or seen[other] > seen[node] + weight:
                seen[other] = seen[node] + weight
                queue.append(other)
    return seen

def parse(lines):
    graph = {}
    for line in lines[1:]:
        a, b, weight = map(int, line.split())
        graph.setdefault(a, []).append((b, weight * 2 - 1))
    return graph

def render(seen, count):
    rows = ["%d: %s" % (at, seen[at] if at in seen else "none") for at in range(1, count + 1)]
    try:
        rows.append(str(max(seen.values()) // len(seen)))
    except ZeroDivisionError:
        rows.append("empty")
    return "\\n".join(rows)

lines = sys.stdin.read().splitlines()
print(render(shortest(parse(lines), 1), int(lines[0])))
`;
const COPY = WORK.replaceAll('seen', 'dist').replaceAll('graph', 'g');
const OTHER = 'print(sum(map(int, input().split())))\n';
const PROBLEMS = { 'problems/sum/cases.yaml': SUM_CASES, 'problems/max/cases.yaml': SUM_CASES };
const CLASS = under('submissions', { 'ann/sum.py': WORK, 'bob/sum.py': COPY, 'cy/sum.py': OTHER });
const WORKSHEET = [
  'Identifier,Full name,Group,Status,Grade,Maximum Grade,Last modified (grade)',
  ...['1,Ann,Red', '2,Bob,Red', '3,Cy,Blue'].map((row) => `Participant ${row},Submitted for grading,,100,-`),
].join('\n');

const home = process.cwd();
afterEach(() => process.chdir(home));

async function compared(files, source, options) {
  process.chdir(folder(files));
  const report = await similar(source, options);
  return { ...report, found: report.pairs.map(({ problem, a, b }) => `${problem} ${[a, b].sort().join(' ')}`).sort() };
}

describe('whose work is compared', () => {
  test('a platform’s zip file, with a roster of several assignments and a deadline that no time meets', async () => {
    const files = {
      ...PROBLEMS,
      'class.zip': await zip({ 'leeann_11_901_sum.py': WORK, 'kimbob_12_902_sum.py': COPY }),
      'roster.csv':
        'Student,ID,SIS User ID,SIS Login ID,Section,HW 1 (1),HW 2 (2)\nPoints Possible,,,,,10,10\n"Lee, Ann",11,,,A,,\n"Kim, Bob",12,,,A,,\n',
      'assignments/hw.yaml': 'problems: [sum]\nlate: { perDay: 10% }\n',
    };
    const { found, pairs } = await compared(files, 'class.zip', { roster: 'roster.csv', assignment: 'hw' });
    expect(found).toEqual(['sum 11 12']);
    expect(
      Object.values(pairs[0].regions[0])
        .map(({ path }) => path)
        .sort(),
    ).toEqual(['class.zip/kimbob_12_902_sum.py', 'class.zip/leeann_11_901_sum.py']);
  });

  test('team mates are no pair', async () => {
    const { found } = await compared({ ...PROBLEMS, ...CLASS, 'grading.yaml': 'teams: { red: [ann, bob] }' });
    expect(found).toEqual([]);
  });

  test('nor are those in one group of --groups, though a roster’s column may hold sections', async () => {
    const files = { ...PROBLEMS, ...CLASS, 'list.csv': 'id,name,group\nann,Ann,Red\nbob,Bob,Red\ncy,Cy,Blue\n' };
    expect((await compared(files, undefined, { roster: 'list.csv', groups: 'list.csv' })).found).toEqual([]);
    expect((await compared(files, undefined, { roster: 'list.csv' })).found).toEqual(['sum ann bob']);
  });

  test('nor are those to whom Moodle gives a copy each of their group’s work', async () => {
    const files = {
      ...PROBLEMS,
      'sheet.csv': WORKSHEET,
      'submissions/Red-Ann_1_assignsubmission_file_/sum.py': WORK,
      'submissions/Red-Bob_2_assignsubmission_file_/sum.py': WORK,
      'submissions/Blue-Cy_3_assignsubmission_file_/sum.py': COPY,
    };
    expect((await compared(files, undefined, { roster: 'sheet.csv' })).found).toEqual(['sum 1 3', 'sum 2 3']);
  });

  test('a Moodle group’s work is compared once, under all its members’ names', async () => {
    const files = {
      ...PROBLEMS,
      'sheet.csv': WORKSHEET,
      'submissions/Red_7_assignsubmission_file/sum.py': WORK,
      'submissions/Blue_8_assignsubmission_file/sum.py': COPY,
    };
    const { found, authors } = await compared(files, undefined, { roster: 'sheet.csv' });
    expect(found).toEqual(['sum 1 3']);
    expect(authors[0]).toEqual({ id: '1', name: 'Ann, Bob' });
  });

  test('files that grade cannot choose between are compared, and work for no known problem is named', async () => {
    const work = { 'ann/sum/a.py': WORK, 'ann/sum/b.py': `${WORK}\n`, 'bob/sum.py': COPY, 'cy/what.py': WORK };
    const { found, skipped } = await compared({ ...PROBLEMS, ...under('submissions', work) });
    expect(found).toEqual(['sum ann bob']);
    expect(skipped.map(({ path }) => path)).toEqual(['submissions/cy/what.py']);
  });

  test('without problems, all of an author’s files are one solution', async () => {
    const [head, tail] = COPY.split(/(?=def render)/);
    const work = { 'ann/a.py': WORK, 'bob/x.py': head, 'bob/lib/y.py': tail, 'cy/a.py': OTHER, 'di/a.pdf': '' };
    const { found, pairs, skipped } = await compared(under('class', work), 'class');
    expect(found).toEqual(['all ann bob']);
    expect(new Set(pairs[0].regions.map(({ b }) => b.path))).toEqual(new Set(['class/bob/x.py', 'class/bob/lib/y.py']));
    expect(skipped.map(({ path }) => path)).toEqual(['class/di/a.pdf']);
  });
});

describe('code from elsewhere', () => {
  test.each([
    ['problems/sum/starter/sum.py', {}],
    ['problems/sum/provided/paths.py', {}],
    ['handout/sum.py', { starter: ['handout'] }],
    ['handout.py', { starter: ['handout.py'] }],
  ])('what was given in %s counts for nothing', async (path, options) => {
    expect((await compared({ ...PROBLEMS, ...CLASS, [path]: WORK }, undefined, options)).found).toEqual([]);
  });

  test.each([
    ['old.zip', 'old.zip/parkdi_13_903_sum.py'],
    ['public', 'public/sum.py'],
    ['found.py', 'found.py'],
  ])('--against %s', async (against, path) => {
    const outside = { 'old.zip': await zip({ 'parkdi_13_903_sum.py': COPY }), 'public/sum.py': COPY, 'found.py': COPY };
    const files = { ...PROBLEMS, ...outside, 'submissions/ann/sum.py': WORK };
    const { pairs, skipped } = await compared(files, undefined, { against: [against, 'submissions'] });
    expect(pairs).toMatchObject([{ a: 'ann', b: path, outside: true }]);
    expect(skipped).toEqual([]);
  });

  test.each([
    [{ against: ['nope'] }, '--against nope: no such file or folder'],
    [{ starter: ['problems'] }, '--starter problems: it holds no source'],
    [{ top: 0 }, 'top must be'],
  ])('%j is refused', async (options, message) => {
    await expect(compared({ ...PROBLEMS, ...CLASS }, undefined, options)).rejects.toThrow(message);
  });
});

test('the command needs no toolchain, writes only its two files, and exits 0', async () => {
  const dir = folder({ ...PROBLEMS, ...CLASS, 'assignments/hw.yaml': 'problems: [sum]', 'alone/ann/sum.py': WORK });
  const { stdout, exitCode } = await umpire(dir, ['similar', '--assignment', 'hw'], { env: { PATH: '' } });
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(
    /^sum: 3 solutions, 1 pair worth a look\n {2}[01]\.\d\d {2}ann {2}bob\n.*reports\/hw\/similarity\.html$/s,
  );
  expect(JSON.parse(read(dir, 'reports/hw/similarity.json')).pairs).toHaveLength(1);
  expect(readdirSync(join(dir, 'reports/hw')).sort()).toEqual(['similarity.html', 'similarity.json']);
  const alone = await umpire(dir, ['similar', 'alone', '--json']);
  expect([alone.exitCode, JSON.parse(alone.stdout)]).toMatchObject([0, { format: 1, pairs: [] }]);
});
