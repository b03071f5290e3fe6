import { counted } from '../../../model/units.ts';
import type { Answer } from '../api.ts';
import { when } from '../page.ts';

export type Assignment = Answer<'get', '/api/assignments'>[number];

export function datesOf({ opensAt, deadline, ownDeadline }: Assignment): string {
  const opening = Date.parse(opensAt) > Date.now() ? [`opens ${when(opensAt)}`] : [];
  if (!ownDeadline) return [...opening, 'no deadline'].join(', ');
  const due = `${Date.parse(ownDeadline) < Date.now() ? 'was due' : 'due'} ${when(ownDeadline)}`;
  return [...opening, due, ...(ownDeadline === deadline ? [] : ['with your extension'])].join(', ');
}

function lengthText(ms: number): string {
  const units: [number, string][] = [
    [86_400_000, 'day'],
    [3_600_000, 'hour'],
    [60_000, 'minute'],
  ];
  const [size, unit] = units.find(([length]) => ms % length === 0) ?? [1000, 'second'];
  return counted(ms / size, unit);
}

export function lateRuleText({ deadline, late }: Assignment): string {
  if (!deadline) return '';
  if (!late) return 'Late work earns nothing.';
  const { graceMs, penalty, perDay, until } = late;
  const losses = [penalty && `${penalty}%`, perDay && `${perDay}% for each day begun`].filter(Boolean);
  const end = typeof until === 'string' ? when(until) : until !== undefined && lengthText(until);
  return [
    graceMs && `Work within ${lengthText(graceMs)} of the deadline is on time.`,
    `Late work loses ${losses.join(', and ') || 'nothing'}.`,
    end && `After ${end} it earns nothing.`,
  ]
    .filter(Boolean)
    .join(' ');
}
