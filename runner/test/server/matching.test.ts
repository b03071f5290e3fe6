import { expect, test } from 'vitest';
import { applySteps, matchRoster, planRoster } from '../../src/server/people/roster-plan.ts';
import { rosterOf } from '../../src/server/routes/people-shapes.ts';
import { Accounts } from '../../src/server/store/accounts.ts';
import { Database } from '../../src/server/store/database.ts';
import { Identifiers } from '../../src/server/store/identifiers.ts';
import { passwordsCsv } from '../../src/web/app/people/passwords-csv.ts';
import { canvasCsv, moodleCsv } from '../support/rosters.ts';
import { folder } from '../support/umpire.ts';

/** `released` are accounts as the first release made them, with a name and a full name only. */
function course(released = {}) {
  const database = new Database(folder());
  const app = { database, accounts: new Accounts(database), identifiers: new Identifiers(database) };
  for (const [name, fullName] of Object.entries(released)) app.accounts.add({ name, fullName, teacher: false }, '');
  const read = (text) => rosterOf(Buffer.from(text).toString('base64'));
  const plan = async (text, choices = []) => planRoster(app, await read(text), choices);
  return {
    plan,
    statuses: async (text) => (await plan(text)).steps.map(({ status }) => status),
    apply: async (text, choices) => (await applySteps(app, (await plan(text, choices)).steps)).map(({ name }) => name),
    match: async (text) =>
      (await matchRoster(app, await read(text), [])).matches.map(
        ({ account, candidates }) => account?.name ?? `?${candidates.map(({ name }) => name)}`,
      ),
  };
}

test('a second Moodle worksheet, with the numbers swapped, finds the same accounts', async () => {
  const { apply, match } = course();
  expect(await apply(moodleCsv('1,Ann Lee,ann@x.test', '2,Bo Kim,bo@x.test'))).toEqual(['ann@x.test', 'bo@x.test']);
  const second = moodleCsv('1,Bo Park,BO@x.test', '2,Ann Lee,ann@x.test');
  expect([await match(second), await apply(second)]).toEqual([['bo@x.test', 'ann@x.test'], []]);
});

test('namesakes in a worksheet without addresses get two accounts, and are never guessed', async () => {
  const { apply, match } = course();
  expect(await apply(moodleCsv('1,Bo Kim,', '2,Bo Kim,', '3,Ann Lee,'))).toEqual(['Bo Kim', 'Bo Kim 2', 'Ann Lee']);
  const second = moodleCsv('3,Bo Kim,', '2,Bo Kim,', '1,Ann Lee,');
  expect([await match(second), await apply(second)]).toEqual([['?Bo Kim,Bo Kim 2', '?Bo Kim,Bo Kim 2', 'Ann Lee'], []]);
});

test('accounts named by participant number are found by name, and from then on by address', async () => {
  const { apply, match } = course({ 1: 'Ann Lee', 2: 'Bo Kim', 3: 'Cy Oh', 4: 'Cy Oh' });
  const second = moodleCsv('1,Bo Kim,bo@x.test', '2,Ann Lee,ann@x.test', '3,Cy Oh,c1@x.test', '4,Cy Oh,c2@x.test');
  expect(await match(second)).toEqual(['2', '1', '?3,4', '?3,4']);
  expect(await apply(second, [{ id: '3', account: '4' }])).toEqual([]);
  expect(await match(moodleCsv('7,Other Name,bo@x.test', '8,Cy Oh,c1@x.test', '9,Cy Oh,c2@x.test'))).toEqual([
    '2',
    '4',
    '3',
  ]);
});

test.each([
  ['a SIS id', { 20260001: 'Ann Lee' }, ['"Lee, Ann",55,20260001,ann'], ['20260001']],
  ['a login', { ann: '' }, ['"Lee, Ann",55,20260001,ann'], ['ann']],
  ['a changed name', { 55: 'Lee, Ann' }, ['"King, Ann",55,,'], ['55']],
  ['a wholly changed name', { 20260001: 'Ann Lee' }, ['이안,55,20260001,'], ['20260001']],
  ['a Canvas id that is another’s number', { 55: 'Bo Lee', 56: 'Ann Lee' }, ['"Lee, Ann",55,56,'], ['56']],
  ['a short number under a stranger’s name', { 55: 'Bo Kim' }, ['"Lee, Ann",55,,'], ['?55']],
  ['ids of two accounts', { 55: '', ann: '' }, ['"Lee, Ann",55,,ann'], ['?55,ann']],
  ['two rows for one account', { 55: '' }, ['A,55,,', 'B,56,55,'], ['?55', '?55']],
  ['a namesake with another number', { 20260001: 'Ann Lee' }, ['"Lee, Ann",55,20260002,'], ['?20260001']],
  ['the test student', {}, [`"Student, Test",9,,${'ab12'.repeat(10)}`, 'A,55,,'], ['?']],
])('Canvas: %s', async (_, released, rows, expected) => {
  expect(await course(released).match(canvasCsv(...rows))).toEqual(expected);
});

test('00123 stays itself beside 123, and survives a spreadsheet that drops its zeros', async () => {
  const { apply, match, statuses } = course();
  expect(await apply('id,name\n00123,Ann Lee\n')).toEqual(['00123']);
  expect([await match('id,name\n123,Ann Lee'), await statuses('id,name\n123,Bo Kim')]).toEqual([
    ['00123'],
    ['doubtful'],
  ]);
  await apply('id,name\n123,Ann Lee');
  expect(await apply('id,name\n123,Bo Kim\n00123,Ann Lee\n')).toEqual(['123']);
  expect(await match('id\n00123\n123\n0123')).toEqual(['00123', '123', '?']);
});

test.each([
  ['kim', 'Kim'],
  ['émile', 'ÉMILE'],
  ['ΟΔΟΣ', 'οδοσ'],
])('%s and %s are noticed', async (first, second) => {
  const { apply, plan, statuses } = course();
  const both = `username,name\n${first},Ann Lee\n${second},Bo Kim\n`;
  expect((await plan(both)).steps[1]).toMatchObject({
    status: 'doubtful',
    obstacle: expect.stringContaining('on line 2'),
  });
  expect(await apply(both)).toEqual([first]);
  expect(await statuses(`username,name\n${second},Bo Kim\n`)).toEqual(['doubtful']);
  expect(await apply(both, [{ id: second, account: null, newName: 'bo' }])).toEqual(['bo']);
  expect(await statuses(both)).toEqual(['same', 'same']);
});

test('the list of passwords keeps from a spreadsheet what it would change or run', () => {
  const cellOf = (name) =>
    passwordsCsv([{ name, fullName: 'x', password: 'p' }])
      .split('\r\n')[1]
      .replace(',"x","p"', '');
  for (const name of ['00123', '123456789012345678', '1E5', '2026/01', '3-4', 'MAR-1', '+123'])
    expect(cellOf(name)).toBe(`"=""${name}"""`);
  for (const name of ['123', 'CS/2026/001', '21BCE1234', 'kim7']) expect(cellOf(name)).toBe(`"${name}"`);
  expect(cellOf('=1&"a"')).toBe(`"'=1&""a"""`);
});
