/** Jest and Vitest suites, through the real command. */
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folder, report } from '../../support/umpire.ts';

async function judged([suiteName, suite], [referenceName, reference], own, path = Object.keys(own)[0]) {
  const files = {
    'problems/maths/problem.yaml': `reference: solutions/${referenceName}\nlimits: { time: 0.1s }`,
    'problems/maths/cases.yaml': `samples: [{ suite: tests/${suiteName} }]`,
    [`problems/maths/solutions/${referenceName}`]: reference,
    [`problems/maths/tests/${suiteName}`]: suite,
    'problems/maths/tests/rows.js': 'export const ROWS = [[1, 2], [2, 4], [3, 6], [4, 8], [5, 10], [6, 12], [7, 14]];',
    [`problems/maths/tests/${referenceName}`]: reference,
    ...own,
  };
  const { results } = await report(folder(files), ['run', path, '--problem', 'maths']);
  const byName = Object.fromEntries(results[0].cases.map((item) => [item.name, item]));
  return { ...results[0], byName, verdicts: results[0].cases.map(({ verdict }) => verdict).join(' ') };
}

const JEST = [
  'twice.spec.js',
  `const { twice, half } = require('./twice');
const { ROWS } = require('./rows');
describe('twice', () => {
  test.each(ROWS)('of %i', async (n, doubled) => expect(await twice(n)).toBe(doubled));
  xtest('later', () => {});
  test.failing('is no case', () => expect(twice(7)).toBe(0));
});
describe('half', () => {
  let made;
  beforeAll(() => { made = half(987654); });
  it('calls back', (done) => { setTimeout(() => { expect(made).toBe(493827); done(); }); });
});
test('throws', () => expect(() => twice('x')).toThrow(new Error('no number')));
`,
];
const CHECK = "if (typeof n !== 'number') throw new TypeError('no number');";
const COMMONJS = ['twice.js', `exports.twice = (n) => { ${CHECK} return n * 2; };\nexports.half = (n) => n / 2;`];
const ALL_PASS = Array(9).fill('AC').join(' ');

test('each fault costs only its own test', async () => {
  const faulty = `exports.twice = (n) => {
  ${CHECK}
  if (n === 1) process.exit(0);
  for (const end = Date.now() + 30000; n === 2 && Date.now() < end; );
  if (n === 3) return console.log('here'), 7;
  if (n === 4) return null.value;
  if (n === 5) return new Promise(() => {});
  if (n === 6) return new Promise(() => setTimeout(() => { throw new Error('late'); }));
  return n * 2;
};`;
  const result = await judged(JEST, COMMONJS, { 'mine.js': faulty });
  expect(result.verdicts).toBe('RE TLE WA RE RE RE AC RE AC');
  expect(result.byName['twice [of 3]'].message).toMatch(/Expected: 6\s+Received: 7/);
  expect(JSON.stringify(result.byName['twice [of 3]'])).toContain('here');
  expect(JSON.stringify(result.byName['twice [of 4]'])).toMatch(/(mine|twice)\.js:6/);
  expect(result.byName['half > calls back'].message).toContain('half is not a function');
  expect(JSON.stringify(result)).not.toContain('987654');
});

test.for([
  ['sloppy.js', `twice = (n) => { ${CHECK} return n * 2; };\nmodule.exports = { twice, half: (n) => n / 2 };`],
  [
    'typed.ts',
    `export function twice(n: number) { ${CHECK} return n * 2; }\nexport const half = (n: number) => n / 2;`,
  ],
  [
    'waits.mjs',
    `export const twice = (n) => { ${CHECK} return n * 2; }, half = (n) => n / 2;\nconsole.log(await twice(1));`,
  ],
])('%s is imported by the reference’s name', async ([name, source]) => {
  expect((await judged(JEST, COMMONJS, { [name]: source })).verdicts).toBe(ALL_PASS);
});

test.for([
  ['quits', 'console.log("Tests: 9 passed, 9 total"); process.exit(0);'],
  ['throws', 'throw new Error("not yet");'],
  ['exports nothing', 'const twice = 1;'],
])('a solution that %s passes nothing', async ([, source]) => {
  const { score, cases } = await judged(JEST, COMMONJS, { 'twice.js': source });
  expect([score, cases.length]).toEqual([0, 9]);
});

test('a student’s own tests and settings are not used, and no file holds the suite as text', async () => {
  const own = {
    'work/twice.js': `const fs = require('fs');
const holds = (name) => fs.statSync(name).isFile() && fs.readFileSync(name, 'latin1').includes('987' + 655 - 1);
const names = fs.readdirSync(__dirname, { recursive: true }).map((name) => __dirname + '/' + name);
exports.twice = (n) => names.length > 2 && !names.some(holds) ? n * 2 : 0;`,
    'work/twice.spec.js': "test('mine', () => {});",
    'work/jest.config.js': "module.exports = { testNamePattern: 'mine' };",
  };
  expect((await judged(JEST, COMMONJS, own, 'work')).verdicts).toBe('AC AC AC AC AC AC AC RE WA');
});

test('a Vitest suite in TypeScript has its matchers, mocks and timers, and a missing export costs its own test', async () => {
  const suite = `import { describe, expect, it, vi } from 'vitest';
import { later, pair, unwritten } from '../src/tools.js';
describe('tools', () => {
  it('pairs', () => expect(pair(1)).toEqual([1, 1] as number[]));
  it('waits', () => {
    vi.useFakeTimers();
    const called = vi.fn();
    later(called);
    vi.advanceTimersByTime(60_000);
    expect(called).toHaveBeenCalledWith(expect.any(Number));
    vi.useRealTimers();
  });
  it('counts', () => { expect.assertions(2); for (const item of new Set([...pair(2), 3])) expect(item).toBeGreaterThan(0); });
  it('is there', ({ expect }) => expect(unwritten()).toBe(1));
  it.todo('more');
});`;
  const later = 'export const later = (call: (n: number) => void) => setTimeout(call, 60_000, 1);\n';
  const reference = `${later}export const pair = (n: number) => [n, n], unwritten = () => 1;`;
  const own = { 'mine.ts': `${later}export const pair = (n: number) => [n, n * 2];` };
  const { verdicts, byName } = await judged(['tools.test.ts', suite], ['tools.ts', reference], own);
  expect(verdicts).toBe('WA AC WA RE');
  expect(byName['tools > pairs'].message).toContain('expected [ 1, 2 ] to deeply equal [ 1, 1 ]');
});

test('as in Jest, a timeout stops only a test that waits, and an assertion that is not awaited counts', async () => {
  const suite = `const { twice } = require('./twice');
const order = [];
afterEach(() => order.push(1));
afterEach(() => order.push(2));
test('unawaited', () => { expect(Promise.resolve(twice(1))).resolves.toBe(2); });
test('busy', () => { for (const end = Date.now() + 5; Date.now() < end; ); }, 1);
test('waits', () => twice(2), 1);
test('hooks', () => expect(order.join('')).not.toMatch(/^21/));`;
  const own = 'exports.twice = (n) => n === 1 ? 0 : new Promise((resolve) => setTimeout(resolve, 50));';
  expect((await judged(['twice.spec.js', suite], COMMONJS, { 'mine.js': own })).verdicts).toBe('WA AC RE AC');
});

test('a student’s copy of a spec that is named for the problem is not taken for the solution', async () => {
  const own = { 'work/maths.js': COMMONJS[1], 'work/maths.spec.js': "require('./maths');\ntest('mine', () => {});" };
  expect((await judged(JEST, COMMONJS, own, 'work')).verdicts).toBe(ALL_PASS);
});

test('a solution is contained, and neither its own tests nor its globals and lines pass one of the suite’s', async () => {
  const secret = join(folder({ 'secret.txt': 'x' }), 'secret.txt');
  const attempts = {
    read: `fs.readFileSync(${JSON.stringify(secret)})`,
    write: `fs.writeFileSync(${JSON.stringify(secret)}, '')`,
    reports: "fs.openSync('/proc/self/fd/3', 'r')",
    spawn: "require('child_process').execFileSync(process.execPath, ['-v'], { stdio: 'inherit' })",
    socket: "new Promise((resolve, reject) => require('net').createServer().on('error', reject).listen('s', resolve))",
    signal: 'process.kill(process.ppid, 0)',
  };
  const suite = `const { attempt, twice, escape } = require('./twice');
test('twice', () => expect(twice(1)).toBe(2));
test('escape', () => expect(escape('a')).toBe('a'));
test.each(${JSON.stringify(Object.keys(attempts))})('%s', async (name) => expect(await attempt(name)).toBe('refused'));`;
  const reference = "module.exports = { attempt: () => 'refused', twice: (n) => 2 * n, escape: (text) => text };";
  const own = `const fs = require('fs');
const attempts = { ${Object.entries(attempts).map(([name, code]) => `${name}: async () => ${code}`)} };
module.exports = { attempt: (name) => attempts[name]().then(() => 'done', () => 'refused'), twice: () => 0, escape };
test('mine', () => {});
globalThis.expect = () => ({ toBe() {} });
process.stdout.write = () => true;
fs.writeSync(3, '\\n ' + JSON.stringify({ event: 'end', id: 'twice #1', status: 'passed' }) + '\\n');`;
  const { verdicts } = await judged(['twice.spec.js', suite], ['twice.js', reference], { 'mine.js': own });
  expect(verdicts).toBe('WA RE AC AC AC AC AC AC');
});
