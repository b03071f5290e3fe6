import { describe, expect, test } from 'vitest';
import { inertCell } from '../../src/reporters/text.ts';
import { extendedSheet } from '../../src/submissions/manual/extend.ts';
import { readSheet } from '../../src/submissions/manual/read.ts';
import { parseTable } from '../../src/submissions/roster/table.ts';

const student = (id, name = id) => ({ id, name, lastingIds: [id] });
const students = [student('007', 'Kim Min'), student('12345678901', 'Lee Jo'), student('12345678902', '=Park')];
const base = { manual: [{ id: 'style', worth: 20 }], students, earlier: students };
const HEAD = 'id,name,style (out of 20),style comment\n';
const parsed = (text) => parseTable(() => Buffer.from(text), 'hw.marks.csv');
const read = (text, more = {}) => readSheet(parsed(text), { ...base, ...more });
const scores = (text, more = {}) => read(text, more).marks.map(({ author, score }) => `${author} ${score}`);

describe('reading the marks sheet', () => {
  test.each([
    ['15', 15],
    ['0', 0],
    ['"12,5"', 12.5],
    ['15 / 20', 15],
    ["'15/20", 15],
    ['75%', 15],
    ['1.5E+01', 15],
    ['１５', 15],
  ])('%s is %d', (cell, score) => expect(scores(`${HEAD}007,Kim Min,${cell},`)).toEqual([`007 ${score}`]));

  test('finds students whose ids a spreadsheet changed, and leaves a blank open', () => {
    const text = "name;id;Style;Style comment\n'=Park;1,23E+10;3;\nLee Jo;1,23E+10;;see me\nKim Min;7;4;";
    expect(scores(text)).toEqual(['12345678902 3', '12345678901 undefined', '007 4']);
  });

  test.each([
    ['007,Kim Min,21,', ':2: style: "21" is more than the 20'],
    ['007,Kim Min,-2,', 'below 0'],
    ['007,Kim Min,20-Mar,', 'looks like a date'],
    ['007,Kim Min,7/10,', 'not out of 20'],
    ['007,Kim Min,12,5,', 'more cells'],
    ['007,Lee Jo,1,', 'is the id of "Kim Min"'],
    ['1.23E+10,,1,', 'may be 12345678901 or 12345678902'],
    ['8,Nobody,1,', 'the class has no "8"'],
    ['007,Kim Min,1,\n7,Kim Min,2,', ':3: style: line 2 says something else'],
  ])('refuses %s', (rows, cause) => expect(() => read(HEAD + rows)).toThrow(cause));

  test('reads full-width titles, and passes over a row of averages', () => {
    expect(scores('id,style（out of 20）\n007,3\nAverage,3')).toEqual(['007 3']);
  });

  test('tells 7 from 007 only while their ids are text', () => {
    const twins = { students: [student('7'), student('007')] };
    const rows = extendedSheet(undefined, { ...base, ...twins }, inertCell);
    expect(rows.map(([id]) => id)).toEqual(['id', "'7", "'007"]);
    expect(scores(`${HEAD}'7,7,1,\n'007,7,2,`, twins)).toEqual(['7 1', '007 2']);
    expect(() => read(`${HEAD}7,7,,\n7,7,2,`, twins)).toThrow('may be 7 or 007');
  });

  test('refuses marks that were given out of another worth, or for other problems', () => {
    expect(() => read(HEAD, { manual: [{ id: 'style', worth: 10 }] })).toThrow('marked out of 20');
    expect(() => read('id,problems,style\n007,sum,1', { problems: ['max'] })).toThrow('are for "sum"');
  });
});

test('a sheet only gains rows and columns', () => {
  const now = { ...base, manual: [...base.manual, { id: 'docs', worth: 5 }], earlier: [student('gone')] };
  const sheet = readSheet(parsed('mine;style;id;old\n-x;4,5;7;1\n;3;gone;2\n;;12345678901;'), now);
  expect(sheet.former).toEqual([{ id: 'gone', line: 3 }]);
  const text = extendedSheet(sheet, now, inertCell).map((row) => row.join(';'));
  expect(text).toEqual([
    'mine;style;id;old;name;style comment;docs (out of 5);docs comment',
    '-x;4,5;7;1;Kim Min;;;',
    ';3;gone;2;;;;',
    ';;12345678901;;Lee Jo;;;',
    ";;12345678902;;'=Park;;;",
  ]);
  expect(extendedSheet(readSheet(parsed(text.join('\n')), now), now, inertCell)).toBeUndefined();
});
