import { expect, test } from 'vitest';
import { changesOf, isSameAssignment } from '../../src/marks/changes.ts';
import { marksOf } from '../../src/marks/marks.ts';

function marked({ score = 80, hash = 'a', penalty = 10, style = 5, authors = ['kim'], problem = 'sum' } = {}) {
  const rules = {
    problems: [{ id: problem, title: problem, maxScore: 100 }],
    manual: [{ id: 'style', worth: 20 }],
    late: { penalty, zone: 'UTC' },
  };
  const works = [{ author: 'kim', problem, path: 'sum.py', score, late: true }];
  const manual = [{ author: 'kim', column: 'style', score: style ?? undefined }];
  const students = authors.map((id) => ({ id, name: id }));
  return { marks: marksOf(authors, works, rules, manual), students, work: { 'sum/kim': hash } };
}

test.each([
  [{ score: 90 }, 86, ['tests']],
  [{ score: 90, hash: 'b' }, 86, ['work']],
  [{ penalty: 20 }, 69, ['rule']],
  [{ score: 90, penalty: 30 }, 68, ['tests', 'rule']],
  [{ style: 6 }, 78, ['manual']],
  [{ style: null }, null, ['manual']],
  [{ score: 'fault' }, null, ['tests']],
  [{ authors: [] }, null, ['class', 'class']],
])('%j changes the mark to %s by %j', (now, to, causes) => {
  const changes = changesOf(marked(), marked(now));
  expect(changes).toMatchObject([{ author: 'kim', kind: 'changed', from: 77, to }]);
  expect(changes[0].columns.flatMap((column) => column.causes)).toEqual(causes);
});

test('a first mark is told apart, and the same mark is no change', () => {
  expect(changesOf(marked({ style: null }), marked())).toMatchObject([{ kind: 'first', from: null, to: 77 }]);
  expect(changesOf(marked(), marked({ hash: 'b' }))).toEqual([]);
});

test('without a name, other problems are another assignment', () => {
  expect([marked({ score: 1 }), marked({ problem: 'max' })].map((now) => isSameAssignment(marked(), now))).toEqual([
    true,
    false,
  ]);
});
