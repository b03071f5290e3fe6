/** What one run was given, and what it did. */
import type { VNode } from 'preact';
import type { Outcome } from '../../model/report.ts';
import { describeRepeats, expectedLabel, givenDetails } from '../../reporters/details.ts';

const DIFF_LINES = 60;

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

function Difference({ item }: { item: Outcome }): VNode {
  const { expected = '', actual = '', difference, verdict, file, channel } = item;
  const [left, right] = [expected, actual].map((text) => text.replace(/\n$/, '').split('\n'));
  const count = Math.min(DIFF_LINES, Math.max(left.length, right.length));
  const line = (number: number, wanted = '', got = ''): VNode => {
    const isFirst = difference ? number === difference.line : verdict === 'WA' && channel !== 'exit' && wanted !== got;
    const differs = difference && number > difference.line && wanted.trimEnd() !== got.trimEnd();
    return (
      <tr class={isFirst ? 'first' : differs ? 'differs' : ''}>
        <th scope="row">{number}</th>
        <td>{wanted}</td>
        <td>{got}</td>
      </tr>
    );
  };
  // An excerpt may be cut before the difference, or in its line.
  const isOut =
    difference &&
    (difference.line > count ||
      [left, right].some((lines) => lines[Math.min(difference.line, lines.length - 1)].startsWith('… (')));
  const shown = isOut ? Math.min(3, count, difference.line - 1) : count;
  return (
    <table class="diff">
      <thead>
        <tr>
          <td />
          <th scope="col">Expected {file}</th>
          <th scope="col">{file ? 'Written' : 'Output'}</th>
        </tr>
      </thead>
      <tbody>
        {Array.from({ length: shown }, (_, at) => line(at + 1, left[at], right[at]))}
        {isOut && line(difference.line, difference.expected, difference.actual)}
      </tbody>
    </table>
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
      {item.verdict === 'WA' && !item.comparison && item.actual !== undefined && item.expected !== undefined ? (
        <Difference item={item} />
      ) : (
        <>
          <Block label={`Expected${expectedLabel(item)}`} text={item.expected} />
          <Block label={item.file ? 'Written' : 'Output'} text={item.actual} />
        </>
      )}
      <Block label="Printed by the function" text={item.stdout} />
      <Block label="Standard error" text={item.stderr} />
    </>
  );
}
