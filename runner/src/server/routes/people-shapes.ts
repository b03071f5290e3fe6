/** What the routes for accounts, rosters and gradebooks share. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import * as z from 'zod';
import { MB } from '../../model/limits.ts';
import { Roster } from '../../submissions/roster/roster.ts';
import { parseTable } from '../../submissions/roster/table.ts';
import type { Match } from '../people/matching.ts';

export const MAX_ROSTER_BODY = 8 * MB;

export const roster = z.base64().describe('The bytes of a CSV file, as `umpire grade --roster` takes it');
export const credentials = z.object({ name: z.string(), fullName: z.string(), password: z.string() });
export const account = z.object({
  name: z.string(),
  fullName: z.string(),
  teacher: z.boolean(),
  disabled: z.boolean(),
});

export const choice = z.object({
  id: z.string().describe('The row’s id, as the preview gives it'),
  account: z.string().nullable().describe('The name of its account, or null if it has none'),
});

export const matchedRow = z.object({
  id: z.string(),
  line: z.int(),
  fullName: z.string(),
  identifiers: z.array(z.string()),
  account: account.optional().describe('Only if it is sure'),
  by: z.enum(['id', 'name', 'hand']).optional(),
  candidates: z.array(account).describe('Whom the row may mean, if that is in doubt'),
});

export async function rosterOf(base64: string): Promise<Roster> {
  await nextTurn();
  const table = parseTable(() => Buffer.from(base64, 'base64'), 'the roster');
  await nextTurn();
  return new Roster(table);
}

export function rowView<Own extends Match>(match: Own): Own & z.output<typeof matchedRow> {
  return { ...match, ...match.row, identifiers: match.row.identifiers.map(({ value }) => value) };
}

export type Credentials = z.output<typeof credentials>;
