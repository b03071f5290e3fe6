/** The place that a checker rejected, in the answer and in the output. Nothing else is marked. */
import type { ComponentChildren, VNode } from 'preact';
import type { Difference, Place } from '../../model/report.ts';

const SIDES = ['expected', 'actual'] as const;
const BLANKS: Record<string, string> = { ' ': '·', '\t': '→' };

function spelled(fault: string): string {
  return fault.replace(/[\t\p{Z}\p{Cf}]/gu, (mark) => BLANKS[mark] ?? `\\u{${mark.codePointAt(0)?.toString(16)}}`);
}

function Line({
  number,
  isFirst,
  children,
}: {
  number?: number;
  isFirst?: boolean;
  children?: ComponentChildren;
}): VNode {
  return (
    <div class={isFirst ? 'line first' : 'line'}>
      <span class="number">{number ?? '⋮'}</span>
      <code>{children}</code>
    </div>
  );
}

function Lines({ place }: { place: Place }): VNode {
  const { line, above, before, fault, after, below, ended, continues } = place;
  const top = line - above.length;
  const absence = ended ? 'end of the text' : after ? 'no space' : 'end of the line';
  return (
    <>
      {top > 1 && <Line />}
      {above.map((text, at) => (
        <Line number={top + at}>{text}</Line>
      ))}
      <Line number={line} isFirst>
        {before}
        {fault ? <mark>{spelled(fault)}</mark> : <mark class="end">({absence})</mark>}
        {after}
      </Line>
      {below.map((text, at) => (
        <Line number={line + 1 + at}>{text}</Line>
      ))}
      {continues && <Line />}
    </>
  );
}

/** Whether the lines around the fault are all that there is. */
export function isWhole({ places }: Difference): boolean {
  const hasAll = ({ line, above, before, after, below, continues }: Place): boolean =>
    line === above.length + 1 && !continues && ![...above, before, after, ...below].join('').includes('…');
  return places !== undefined && hasAll(places.expected) && hasAll(places.actual);
}

interface DifferenceProps {
  difference: Difference;
  labels: Record<(typeof SIDES)[number], string>;
}

export function DifferenceView({ difference, labels }: DifferenceProps): VNode {
  return (
    <div class="pair diff">
      {SIDES.map((side) => (
        <figure class={side}>
          <figcaption>{labels[side]}</figcaption>
          <div class="lines">
            {difference.places ? (
              <Lines place={difference.places[side]} />
            ) : (
              <Line number={difference.line} isFirst>
                {difference[side]}
              </Line>
            )}
          </div>
        </figure>
      ))}
    </div>
  );
}
