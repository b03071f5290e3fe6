import { expect, test } from 'vitest';
import { templatesOf } from '../../src/authoring/stress/schedule.ts';

test('a fresh input has the validators and the full score of the case that it is modelled on', () => {
  const [usual, own] = [[{ program: 'usual.py' }], [{ program: 'own.py' }]];
  const cases = [
    { input: { generate: { n: 1 }, seed: 0 } },
    { input: { generate: { n: 2 }, seed: 0 }, validators: own, fullScore: 20 },
  ];
  const templates = templatesOf([{ name: 'all', validators: usual, checking: { arguments: ['a'] }, cases }]);
  expect(templates.map(({ group }) => [group.validators, group.checking])).toEqual([
    [usual, { arguments: ['a'] }],
    [own, { arguments: ['a'], fullScore: 20 }],
  ]);
});
