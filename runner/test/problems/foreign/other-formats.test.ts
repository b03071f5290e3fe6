import { expect, test } from 'vitest';
import { Languages } from '../../../src/languages/languages.ts';
import { BUILT_IN_LANGUAGES } from '../../../src/languages/registry.ts';
import { loadProblem } from '../../../src/problems/load.ts';
import { folder, under } from '../../support/umpire.ts';

const load = (files) => loadProblem(folder(files), new Languages(BUILT_IN_LANGUAGES));
const PAIR = { 'tests/1.in': '', 'tests/1.out': '' };
const TPS = { 'problem.json': '{}', 'subtasks.json': '{}' };
const LIBRARY_CHECKER = { 'info.toml': 'timelimit = 2.0\r\n[[tests]]\r\n', 'gen/example_00.in': '' };

test.each([
  ['CMS', { 'task.yaml': '\ufeffn_input: 1', ...PAIR }],
  ['CMS', { 'contest.yaml': 'tasks: [a]' }],
  ['TPS', TPS],
  ['TPS', { ...TPS, ...PAIR, 'checker/checker.cpp': '' }],
  ['DMOJ', { 'init.yml': 'test_cases: []', ...PAIR }],
  ['FPS', { 'all.xml': '<?xml version="1.0"?>\n<fps version="1.2"></fps>' }],
  ['Library Checker', LIBRARY_CHECKER],
])('a %s folder is named, with advice', (name, files) => {
  expect(() => load(files)).toThrow(new RegExp(`in the ${name} .*umpire import`));
});

test.each([
  ['TPS', { ...TPS, ...PAIR }],
  ['TPS', under('task', { ...TPS, ...PAIR })],
  ['DMOJ', under('task', { 'init.yml': 'test_cases: []', ...PAIR })],
  ['CMS', { 'gen/GEN': '', ...PAIR }],
])('plain case files in a %s folder are still judged, with a warning', (name, files) => {
  const { groups, notes } = load(files);
  expect(groups[0].cases).toHaveLength(1);
  expect(notes[0]).toContain(`in the ${name} `);
});

test('files that only share a name with a format’s are no mark of it', () => {
  const { notes } = load({ ...PAIR, 'problem.json': '{}', 'info.toml': 'a = 1', 'problem.xml': '<problem/>' });
  expect(notes).toEqual([expect.stringContaining('plain case files')]);
});
