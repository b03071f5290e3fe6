import { expect, test } from 'vitest';
import { need } from '../support/toolchains.ts';
import { folder, report } from '../support/umpire.ts';
import { describeLanguage } from './suite.ts';

describeLanguage('go');

test("a function may use another problem's file, and is not failed by it", async (context) => {
  need(context, 'go');
  const sources = {
    first: 'func first(head *ListNode) int { return head.Val }',
    second: 'type ListNode struct { value int; next *ListNode }\nfunc second(head *ListNode) int { return head.value }',
    third: 'func third(head *ListNode) int { return second(head) }',
  };
  const files = Object.entries(sources).flatMap(([name, source]) => [
    [`problems/${name}/problem.yaml`, `function: { name: ${name}, parameters: { head: ListNode }, returns: int }`],
    [`problems/${name}/cases.yaml`, 'samples: [{ input: { head: [7] }, output: 7 }]'],
    [`submissions/one/${name}.go`, source],
  ]);
  const { results } = await report(folder(Object.fromEntries(files)), ['run', 'submissions']);
  expect(results.map(({ verdict }) => verdict)).toEqual(['AC', 'AC', 'AC']);
});
