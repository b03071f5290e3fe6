/** Every language that runs cases that are code keeps the same promises. */
import { extname } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { need } from '../../support/toolchains.ts';
import { FIXTURES, folder, read, report, under } from '../../support/umpire.ts';

const TABLE = parse(read(FIXTURES, 'code/conformance.yaml'), { merge: true });
const OUTPUTS = { square: 9, half: 4, 'half-again': 3, twice: 8, fall: 0, imports: 10, input: 25 };

function problemOf(id, { file, cases, raises, reference, provided = {} }) {
  const entries = Object.entries(cases).map(([name, code]) => ({
    name,
    code,
    ...(name === 'raises' ? { raises } : { output: String(OUTPUTS[name]) }),
    ...(name === 'input' && { input: '5' }),
  }));
  const isHidden = ({ code }) => code.includes('SECRET');
  return under('problems/maths', {
    'problem.yaml': `languages: [${id}]\nreference: solutions/${file}\n`,
    'cases.yaml': JSON.stringify({
      samples: entries.filter((item) => !isHidden(item)),
      rest: entries.filter(isHidden),
    }),
    [`solutions/${file}`]: reference,
    ...under('provided', provided),
  });
}

describe.each([...Object.entries(TABLE), ['pypy', TABLE.python]])('%s', (id, row) => {
  const own = `mine${extname(row.file)}`;
  async function judged(files) {
    const dir = folder({ ...problemOf(id, row), ...under('class/kim', files) });
    const results = (await report(dir, ['grade', 'class'])).results.filter(({ author }) => author);
    expect(results).toHaveLength(1);
    return { ...results[0], byName: Object.fromEntries(results[0].cases.map((item) => [item.name, item])) };
  }

  test('a main, examples and several files do no harm', async (context) => {
    need(context, id);
    const result = await judged(row.untidy);
    expect(result.cases.filter(({ verdict }) => verdict !== 'AC')).toEqual([]);
    expect([result.verdict, result.message]).toEqual(['AC', '']);
  });

  test('a missing or misdeclared function costs only its cases, and an error points at the author’s line', async (context) => {
    need(context, id);
    const { cases, byName } = await judged({ [own]: row.partial });
    expect(Object.fromEntries(cases.map(({ name, verdict }) => [name, verdict]))).toEqual({
      ...{ square: 'AC', half: 'CE', 'half-again': 'CE', twice: 'CE', fall: 'RE', imports: 'AC', input: 'AC' },
      ...(row.raises && { raises: 'WA' }),
    });
    expect(byName.half).toMatchObject({ message: expect.stringContaining('half'), code: `${row.cases.half}\n` });
    expect(byName.twice.message).toContain('twice');
    expect(byName.fall.stderr).toContain(row.line);
    if (row.raises) expect(byName.raises.message).toMatch(`expected ${row.raises}, but it raised `);
    expect(JSON.stringify(cases.map(({ code, ...said }) => said))).not.toContain('SECRET');
  });

  test('a solution that does not compile is told of its own line alone', async (context) => {
    need(context, id);
    const { verdict, message } = await judged({ [own]: row.broken });
    expect([verdict, message]).toEqual(['CE', expect.stringMatching(row.line.slice(0, -1))]);
    expect(message).not.toMatch(/SECRET|umpire|case/i);
  });
});
