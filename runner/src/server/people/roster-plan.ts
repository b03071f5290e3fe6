/** What a roster would do to the accounts, and doing it. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import { moodle } from '../../submissions/platforms/moodle.ts';
import { nameKey, type Roster } from '../../submissions/roster/roster.ts';
import type { App } from '../app.ts';
import { type Account, caseless, isValidName } from '../store/accounts.ts';
import { newPasswords } from '../store/secrets.ts';
import { type Choice, type Match, matchRows } from './matching.ts';
import { type RosterRow, rowsOf } from './roster-rows.ts';

const SLICE_ROWS = 100;

export interface Matching {
  matches: Match[];
  /** The students' accounts that no row surely means. */
  unlisted: Account[];
}

export interface Step extends Match {
  status: 'new' | 'changed' | 'same' | 'doubtful';
  /** The name of the account to make. */
  newName: string;
  /** Why no account can have that name. */
  obstacle?: string;
}

/** A choice of no account makes a new one, which may be given a name. */
export interface RosterChoice extends Choice {
  newName?: string;
}

/** Other requests are served between the stages. */
export async function matchRoster(
  { accounts, identifiers }: App,
  roster: Roster,
  choices: Choice[],
): Promise<Matching> {
  await nextTurn();
  const rows = rowsOf(roster);
  await nextTurn();
  const students = accounts.all().filter(({ teacher }) => !teacher);
  const matches = await matchRows({
    rows,
    accounts: students,
    kept: identifiers.all(),
    choices,
    isNumberedAnew: roster.platform === moodle,
  });
  const listed = new Set(matches.map(({ account }) => account));
  return { matches, unlisted: students.filter((account) => !listed.has(account)) };
}

function isRenamed({ fullName }: RosterRow, account: Account): boolean {
  return fullName !== '' && fullName !== account.fullName && nameKey(fullName) !== nameKey(account.fullName);
}

export async function planRoster(
  app: App,
  roster: Roster,
  choices: RosterChoice[],
): Promise<{ steps: Step[]; gone: Account[] }> {
  const { matches, unlisted } = await matchRoster(app, roster, choices);
  await nextTurn();
  const newNames = new Map(choices.map(({ id, newName }) => [id, newName?.trim()]));
  const holders = new Map(app.accounts.all().map(({ name }) => [caseless(name), `the account "${name}"`]));
  const obstacleTo = (name: string, line: number): string | undefined => {
    if (!name) return 'the row gives no name for an account';
    if (!isValidName(name)) return `"${name}" cannot be an account's name`;
    const holder = holders.get(caseless(name));
    if (holder) return `"${name}" is the same name as ${holder}, since letter case does not count`;
    holders.set(caseless(name), `"${name}" on line ${line}`);
    return undefined;
  };
  const steps = matches.map((match): Step => {
    const { row, account, candidates } = match;
    if (account) return { ...match, status: isRenamed(row, account) ? 'changed' : 'same', newName: '' };
    const newName = newNames.get(row.id) || row.accountName;
    const obstacle = obstacleTo(newName, row.line);
    return { ...match, status: obstacle || candidates.length > 0 ? 'doubtful' : 'new', newName, obstacle };
  });
  const doubted = new Set(matches.flatMap(({ candidates }) => candidates));
  return { steps, gone: unlisted.filter((account) => !doubted.has(account)) };
}

export async function inSlices<Item>({ database }: App, items: Item[], write: (item: Item) => void): Promise<void> {
  for (let at = 0; at < items.length; at += SLICE_ROWS) {
    database.transaction(() => items.slice(at, at + SLICE_ROWS).forEach(write));
    await nextTurn();
  }
}

/** Returns the new accounts. Doubtful rows are left alone. */
export async function applySteps(app: App, steps: Step[]): Promise<(Account & { password: string })[]> {
  const { accounts, identifiers } = app;
  const secrets = await newPasswords(steps.filter(({ status }) => status === 'new').length);
  const made: (Account & { password: string })[] = [];
  await inSlices(app, steps, ({ status, row, account, newName, learned }) => {
    if (status !== 'new') {
      const current = status === 'changed' && account && accounts.named(account.name);
      if (current) accounts.change(current, { fullName: row.fullName });
      if (account) for (const kept of learned) identifiers.keep(kept);
      return;
    }
    const { password, passwordHash } = secrets[made.length];
    const added = accounts.add({ name: newName, fullName: row.fullName, teacher: false }, passwordHash);
    made.push({ ...added, password });
    for (const identifier of [...row.identifiers, ...learned])
      identifiers.keep({ settled: false, ...identifier, userId: added.id });
  });
  return made;
}
