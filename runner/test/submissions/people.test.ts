import { expect, test } from 'vitest';
import { peopleOf } from '../../src/submissions/people.ts';
import { Roster } from '../../src/submissions/roster/roster.ts';
import { parseTable } from '../../src/submissions/roster/table.ts';
import { studentsOf } from '../../src/submissions/students.ts';

const MOODLE = 'Identifier,Full name,Email address,Status,Grade,Maximum Grade,Last modified (grade)';
const worksheet = (...rows) => [MOODLE, ...rows.map((row) => `Participant ${row},Submitted,,100,-`)].join('\n');

function joined(...rosters) {
  const lists = rosters.map((text, at) => {
    const roster = new Roster(parseTable(() => Buffer.from(text), 'roster.csv'));
    return { name: `hw${at + 1}`, students: studentsOf(roster.students, roster) };
  });
  return peopleOf(lists).map(({ name, authors, notes }) => [name, [...authors.values()].join(), ...notes].join(' | '));
}

test('follows addresses where Moodle gives one number to different people', () => {
  const first = worksheet('1,Kim,a@example.org', '2,Kim,b@example.org');
  expect(joined(first, worksheet('2,Kim Min,A@example.org', '1,Kim,b@example.org'))).toEqual([
    'Kim | 1,2',
    'Kim | 2,1',
  ]);
});

test('says where a name is all that there is, and joins no namesakes by it', () => {
  expect(joined(worksheet('1,Kim,', '2,Lee,', '3,Lee,'), worksheet('2,Kim,', '1,Lee,'))).toEqual([
    'Kim | 1,2 | matched in hw2 by name alone',
    'Lee | 2 | may be Lee of hw2 (as 1)',
    'Lee | 3 | may be Lee of hw2 (as 1)',
    'Lee | 1 | may be Lee of hw1 (as 2) | may be Lee of hw1 (as 3)',
  ]);
});

test('keeps apart two people with one id, and says so', () => {
  expect(joined('id,name\n07,Kim\n8,Lee', 'id,name\n7,Kim\n8,Park')).toEqual([
    'Kim | 07,7',
    'Lee | 8 | may be Park, 8, of hw2 (as 8)',
    'Park | 8 | may be Lee, 8, of hw1 (as 8)',
  ]);
});
