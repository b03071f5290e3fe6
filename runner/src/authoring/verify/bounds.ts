/** Which of the validator's bounds no case reaches. */

import { groupBy } from '../../model/lists.ts';
import type { Group } from '../../model/problem.ts';
import type { RedactableFinding } from '../../model/redact.ts';
import type { Bound } from '../../modules/tasks.ts';

interface Validated {
  group: Group;
  bounds?: Bound[];
  byGroup?: boolean;
}

type Seen = Bound & { group: Group };

const ENDS = [
  { end: 'min', word: 'minimum', reached: 'atMin' },
  { end: 'max', word: 'maximum', reached: 'atMax' },
] as const;

function extremeOf(bounds: Bound[], end: 'min' | 'max'): string {
  const values = bounds.map((bound) => bound[end]).sort((a, b) => Number(a) - Number(b));
  return values[end === 'min' ? 0 : values.length - 1];
}

function unreached(name: string, seen: Seen[], byGroup: boolean): RedactableFinding[] {
  const parts = byGroup ? [...groupBy(seen, ({ group }) => group).values()] : [seen];
  return ENDS.flatMap(({ end, word, reached }) =>
    // Groups that have the same bound need only one case on it among them.
    [...groupBy(parts, (part) => extremeOf(part, end))].flatMap(([value, alike]): RedactableFinding[] => {
      const isOwn = alike.length < parts.length;
      const scored = alike.map(([{ group }]) => group).filter(({ points }) => points > 0);
      if (alike.flat().some((bound) => bound[reached]) || (isOwn && scored.length === 0)) return [];
      const where = isOwn ? ` of ${scored.map((group) => group.name).join(' or ')}` : '';
      // The value is not public, because a validator may have computed it from a hidden case.
      const publicMessage = `no case${where} has ${name} at its ${word}`;
      return [{ level: 'warning', check: 'bounds', message: `${publicMessage}, ${value}`, publicMessage }];
    }),
  );
}

export function checkBounds(cases: Validated[]): RedactableFinding[] {
  const byGroup = cases.some((one) => one.byGroup);
  const seen = cases.flatMap(({ group, bounds = [] }) => bounds.map((bound) => ({ ...bound, group })));
  const byName = groupBy(seen, ({ name }) => name);
  const findings = [...byName].flatMap(([name, own]) => unreached(name, own, byGroup));
  if (byName.size === 0 || findings.length > 0) return findings;
  const names = [...byName.keys()].join(', ');
  const whose = byGroup ? ', also where a group has its own' : '';
  return [{ level: 'ok', check: 'bounds', message: `every minimum and maximum is reached${whose} (${names})` }];
}
