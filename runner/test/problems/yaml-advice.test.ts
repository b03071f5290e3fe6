import { expect, test } from 'vitest';
import { YamlFile } from '../../src/problems/yaml-file.ts';

test.each([
  ['```yaml\ntitle: Sum\n```\n', /^a.yaml:1: remove the ``` lines/],
  ['title:\u00a0Sum\nchecker: tokens\n', /^a.yaml:1: there is a no-break space/],
])('what pasting left in %j is named', (text, advice) => {
  expect(new YamlFile('a.yaml', text).mistakes[0].replace(' (as translated)', '')).toMatch(advice);
});
