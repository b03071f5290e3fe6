/** Marks, and the steps that made them. */
import type { VNode } from 'preact';
import { latenessText, markExplanation } from '../../marks/explain.ts';
import type { Mark, MarkColumn } from '../../model/marks.ts';

export function Points({ mark, worth }: { mark: number | null; worth: number }): VNode {
  return (
    <span class="mark">
      {mark ?? '–'} / {worth}
    </span>
  );
}

interface MarkStepsProps {
  mark: Mark;
  column: MarkColumn;
  owner: { author: string | null; team?: string };
  reader: 'teacher' | 'student';
}

export function MarkSteps({ mark, column, owner, reader }: MarkStepsProps): VNode {
  const lateness = latenessText(mark);
  return (
    <div class="hint">
      <p class="steps">{markExplanation(mark, column, owner, reader)}</p>
      {lateness && <p>{lateness}</p>}
    </div>
  );
}
