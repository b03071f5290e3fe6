/** What one run was given, and what it did. */
import type { VNode } from 'preact';
import type { Outcome } from '../../model/report.ts';
import { describeRepeats, expectedLabel, givenDetails } from '../../reporters/details.ts';
import { DifferenceView, isWhole } from './difference.tsx';

export function Block({ label, text }: { label: string; text?: string }): VNode | null {
  // A <pre> of its own would lose a first newline when it is parsed.
  return text ? (
    <figure>
      <figcaption>{label}</figcaption>
      <pre tabIndex={0}>
        <code>{text}</code>
      </pre>
    </figure>
  ) : null;
}

/** Only the checker says what is wrong. Where it names no place, both texts are shown with nothing marked. */
function Outputs({ item }: { item: Outcome }): VNode {
  const { difference, file, actual, verdict } = item;
  const labels = { expected: `Expected${expectedLabel(item)}`, actual: file ? 'Written' : 'Output' };
  const texts = (
    <div class="pair">
      <Block label={labels.expected} text={item.expected} />
      <Block label={labels.actual} text={actual === '' && verdict === 'WA' ? '(empty)' : actual} />
    </div>
  );
  if (!difference) return texts;
  return (
    <>
      <DifferenceView difference={difference} labels={labels} />
      {!isWhole(difference) && (
        <details class="from-start">
          <summary class="quiet">Both from the start</summary>
          {texts}
        </details>
      )}
    </>
  );
}

export function Evidence({ item }: { item: Outcome }): VNode {
  const note = describeRepeats(item);
  return (
    <>
      {item.message && <p class="message">{item.message}</p>}
      {item.hint && <p class="hint">Hint: {item.hint}</p>}
      {note && <p class="quiet">This case was {note}.</p>}
      {givenDetails(item).map(([label, text]) => (
        <Block label={label[0].toUpperCase() + label.slice(1)} text={text || '(empty)'} />
      ))}
      <Block label="Input" text={item.input} />
      <Outputs item={item} />
      <Block label="Printed by the function" text={item.stdout} />
      <Block label="Standard error" text={item.stderr} />
    </>
  );
}
