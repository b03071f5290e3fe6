/** Changed marks in words, for the terminal and the reports. */
import type { ChangeCause, ColumnChange, MarkChange } from '../model/marks.ts';
import { counted } from '../model/units.ts';
import { paint, wrapped } from './terminal/style.ts';
import { inertLine } from './text.ts';

const MAX_LINES = 10;
const MAX_LENGTH = 240;

const CAUSES: Record<ChangeCause, string> = {
  work: 'other work',
  tests: 'the cases',
  rule: 'a rule',
  manual: 'a mark by hand',
  class: 'no longer in the class',
};

function fromTo({ from, to }: Pick<MarkChange, 'from' | 'to'>): string {
  return `${from ?? 'no mark'} → ${to ?? 'no mark'}`;
}

function columnText({ column, causes, before, after }: ColumnChange): string {
  const steps = [before.length > 0 && `was ${before.join(', ')}`, after.length > 0 && `now ${after.join(', ')}`];
  return `${column}, by ${causes.map((cause) => CAUSES[cause]).join(' and ')} (${steps.filter(Boolean).join('; ')})`;
}

function changeText(change: MarkChange): string {
  const { author, name, columns, from, to } = change;
  const hasLeft = columns.some(({ causes }) => causes.includes('class'));
  const why = hasLeft ? CAUSES.class : columns.map(columnText).join('; ') || 'rounding';
  const totals = from === null && to === null ? 'no total' : fromTo(change);
  return `${name === author ? name : `${name} (${author})`}: ${totals}: ${why}`;
}

/** A heading and then a line for each student whose marks changed, or nothing. First marks are only counted. */
export function changesText(changes: MarkChange[] = []): string[] {
  const changed = changes.filter(({ kind }) => kind === 'changed');
  const firsts = changes.length - changed.length;
  const parts = [
    changed.length > 0 && `marks changed for ${counted(changed.length, 'student')}`,
    firsts > 0 && `${counted(firsts, 'student')} got a mark where there was none`,
  ].filter(Boolean);
  return parts.length > 0 ? [`Since the last run, ${parts.join(', and ')}.`, ...changed.map(changeText)] : [];
}

export function changeLines(changes?: MarkChange[]): string[] {
  const [heading, ...texts] = changesText(changes);
  if (!heading) return [];
  const shortened = (text: string): string => (text.length > MAX_LENGTH ? `${text.slice(0, MAX_LENGTH)}…` : text);
  return [
    texts.length > 0 ? paint.yellow(heading) : heading,
    ...texts.slice(0, MAX_LINES).flatMap((text) => wrapped(`  ${inertLine(shortened(text))}`, 4)),
    ...(texts.length > MAX_LINES ? [`  … and ${texts.length - MAX_LINES} more, in report.html`] : []),
  ];
}
