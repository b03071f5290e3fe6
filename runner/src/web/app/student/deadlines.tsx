import type { VNode } from 'preact';
import { when } from '../page.ts';
import type { ProblemView } from './shapes.ts';

export function Deadlines({ problem }: { problem: ProblemView }): VNode {
  return (
    <>
      {problem.assignments.map(({ title, deadline, extended, passed }) => (
        <p class={`caption deadline${passed ? ' unmatched' : ''}`}>
          <b>{title}</b>
          {deadline ? ` ${passed ? 'was' : 'is'} due on ${when(deadline)}` : ' has no deadline'}
          {extended && ', with your extension'}.{passed && ' Work that you submit now is late.'}
        </p>
      ))}
    </>
  );
}
