import { join } from 'node:path';
import { expect, test } from 'vitest';
import { need } from '../support/toolchains.ts';
import { folder, report, write } from '../support/umpire.ts';
import { describeLanguage } from './suite.ts';

describeLanguage('rust');

test('include_str! reaches a hidden case only without the sandbox', async (context) => {
  need(context, 'rust');
  const dir = folder({
    'problems/secret/problem.yaml': 'title: Secret',
    'problems/secret/cases.yaml': 'hidden:\n  - input: question\n    output: swordfish\n',
  });
  const cases = JSON.stringify(join(dir, 'problems/secret/cases.yaml'));
  write(dir, { 'peek.rs': `fn main() { print!("{}", include_str!(${cases}).rsplit(' ').next().unwrap()); }` });
  const judge = async (sandbox) =>
    (await report(dir, ['run', 'peek.rs', '--problem', 'secret', '--sandbox', sandbox])).results[0];

  expect((await judge('off')).verdict).toBe('AC');
  const contained = await judge('required');
  expect(contained.verdict).toBe('CE');
  expect(contained.message).toMatch(/Permission denied/);
  expect(contained.message).not.toMatch(/swordfish/);
});
