/** An assignment as its form holds it. Numbers are the text that was typed, and times are in ISO 8601 or empty. */

import type { Paths } from 'umpire-api';
import { DAY, MINUTE } from '../../../marks/clock.ts';
import type { Answer } from '../api.ts';

export type WholeAssignment = Answer<'get', '/api/assignments/{id}'>;
type Body = Paths['/api/assignments']['post']['requestBody']['content']['application/json'];

export interface Draft {
  title: string;
  opensAt: string;
  deadline: string;
  problems: { id: string; worth: string }[];
  /** `savedAs` is the name that a column's marks are stored under. */
  manual: { id: string; worth: string; savedAs?: string }[];
  takesLateWork: boolean;
  graceMinutes: string;
  penalty: string;
  perDay: string;
  end: 'never' | 'days' | 'time';
  endDays: string;
  endTime: string;
  zone: string;
  extensions: { user: string; deadline: string }[];
  penalties: { user: string; penalty: string }[];
  teams: { name: string; members: string[] }[];
}

export interface DraftProps {
  draft: Draft;
  change(part: Partial<Draft>): void;
}

function textOf(value: number | undefined, unit = 1): string {
  return value === undefined ? '' : String(value / unit);
}

function numberOf(text: string): number | undefined {
  return text === '' ? undefined : Number(text);
}

export function draftOf(saved?: WholeAssignment): Draft {
  const { graceMs, penalty, perDay, until } = saved?.late ?? {};
  return {
    title: saved?.title ?? '',
    opensAt: saved?.opensAt ?? new Date().toISOString(),
    deadline: saved?.deadline ?? '',
    problems:
      saved?.problems.map((id) => ({ id, worth: textOf(saved.worth.find((own) => own.id === id)?.worth) })) ?? [],
    manual: saved?.manual.map(({ id, worth }) => ({ id, worth: textOf(worth), savedAs: id })) ?? [],
    takesLateWork: Boolean(saved?.late),
    graceMinutes: textOf(graceMs, MINUTE),
    penalty: textOf(penalty),
    perDay: textOf(perDay),
    end: until === undefined ? 'never' : typeof until === 'number' ? 'days' : 'time',
    endDays: typeof until === 'number' ? textOf(until, DAY) : '',
    endTime: typeof until === 'string' ? until : '',
    zone:
      saved && (saved.late || saved.zone !== 'UTC') ? saved.zone : new Intl.DateTimeFormat().resolvedOptions().timeZone,
    extensions: saved?.extensions ?? [],
    penalties: saved?.penalties.map((own) => ({ ...own, penalty: textOf(own.penalty) })) ?? [],
    teams: saved?.teams ?? [],
  };
}

/** Overrides are left out, so that they stay as the marking page set them. So are the late rules, without a deadline. */
export function bodyOf(draft: Draft): Body {
  const { title, opensAt, deadline, problems, manual, zone, extensions, penalties, teams } = draft;
  const late = {
    graceMs: Math.round(Number(draft.graceMinutes) * MINUTE) || undefined,
    penalty: numberOf(draft.penalty),
    perDay: numberOf(draft.perDay),
    until: { never: undefined, days: Math.round(Number(draft.endDays) * DAY), time: draft.endTime }[draft.end],
  };
  return {
    title,
    opensAt,
    deadline: deadline || null,
    problems: problems.map(({ id }) => id),
    worth: problems.flatMap(({ id, worth }) => (worth === '' ? [] : { id, worth: Number(worth) })),
    manual: manual.map(({ id, worth }) => ({ id, worth: Number(worth) })),
    renamed: manual.flatMap(({ id, savedAs }) => (savedAs && savedAs !== id ? { from: savedAs, to: id } : [])),
    teams,
    ...(deadline && {
      zone,
      late: draft.takesLateWork ? late : null,
      extensions,
      penalties: penalties.map(({ user, penalty }) => ({ user, penalty: Number(penalty) })),
    }),
  };
}

export function withItem<Item>(items: Item[], at: number, part: Partial<Item>): Item[] {
  return items.with(at, { ...items[at], ...part });
}
