/** Moves or removes all that belongs to an account, in whichever tables have a foreign key to `users`. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Database } from './database.ts';

const SLICE_ROWS = 25;

export type Row = Record<string, string | number | null>;

interface Reference {
  table: string;
  column: string;
  /** The columns that single out a row. */
  key: string[];
  /** For each unique index that has the column, its other columns. */
  uniques: string[][];
}

/** Two rows of which an account can have only one. */
export interface Conflict {
  table: string;
  /** What they are both about. */
  subject: Row;
  from: Row;
  into: Row;
}

export type Side = 'from' | 'into';

function quoted(names: string[]): string {
  return names.map((name) => `"${name}"`).join(', ');
}

function referencesIn(database: Database): Reference[] {
  const names = (sql: string, of: string): string[] => database.all<{ name: string }>(sql, of).map(({ name }) => name);
  return database
    .all<{ table: string; column: string }>(
      `SELECT own.name AS "table", link."from" AS "column"
       FROM sqlite_schema own, pragma_foreign_key_list(own.name) link
       WHERE own.type = 'table' AND link."table" = 'users'`,
    )
    .map(({ table, column }) => {
      const key = names('SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk', table);
      const indexes = names('SELECT name FROM pragma_index_list(?) WHERE "unique"', table).map((index) =>
        names('SELECT name FROM pragma_index_info(?)', index),
      );
      // A key of one integer has no index.
      const uniques = [...indexes, ...(key.length === 1 ? [key] : [])]
        .filter((columns) => columns.includes(column))
        .map((columns) => columns.filter((name) => name !== column));
      return { table, column, key: key.length > 0 ? key : ['rowid'], uniques };
    });
}

/** The condition for a row of one account that has a counterpart of another. It takes their two ids. */
function clashing({ table, column }: Reference, unique: string[]): string {
  const same = unique.map((name) => ` AND other."${name}" = "${table}"."${name}"`).join('');
  return `"${column}" = ? AND EXISTS (SELECT 1 FROM "${table}" other WHERE other."${column}" = ?${same})`;
}

function sliceOf({ table, column, key }: Reference): string {
  return `(${quoted(key)}) IN (SELECT ${quoted(key)} FROM "${table}" WHERE "${column}" = ? LIMIT ${SLICE_ROWS})`;
}

/** Rows that say the same are no conflict. */
export function conflictsOf(database: Database, from: number, into: number): Conflict[] {
  return referencesIn(database).flatMap((reference) =>
    reference.uniques.flatMap((unique) => {
      const { table, column, key } = reference;
      const rowsOf = (...ids: number[]): Row[] =>
        database.all<Row>(`SELECT * FROM "${table}" WHERE ${clashing(reference, unique)}`, ...ids);
      const part = (row: Row, isWanted: (name: string) => boolean): Row =>
        Object.fromEntries(Object.entries(row).filter(([name]) => isWanted(name)));
      const content = (row: Row): Row => part(row, (name) => ![column, ...key, ...unique].includes(name));
      const others = rowsOf(into, from);
      return rowsOf(from, into).flatMap((row) => {
        const other = others.find((one) => unique.every((name) => one[name] === row[name])) as Row;
        const subject = part(row, (name) => unique.includes(name));
        const conflict = { table, subject, from: content(row), into: content(other) };
        return JSON.stringify(conflict.from) === JSON.stringify(conflict.into) ? [] : [conflict];
      });
    }),
  );
}

/** How many rows each table has of the account's. */
export function countRecords(database: Database, id: number): { table: string; count: number }[] {
  return referencesIn(database)
    .map(({ table, column }) => ({
      table,
      ...database.all<{ count: number }>(`SELECT count(*) AS count FROM "${table}" WHERE "${column}" = ?`, id)[0],
    }))
    .filter(({ count }) => count > 0);
}

/** Repeats `slice` until it changes nothing, and then deletes the account in the same transaction. */
async function emptyAndDelete(database: Database, id: number, slice: (reference: Reference) => number): Promise<void> {
  const references = referencesIn(database);
  const step = (): boolean => {
    if (references.some((reference) => slice(reference) > 0)) return true;
    database.run('DELETE FROM users WHERE id = ?', id);
    return false;
  };
  while (database.transaction(step)) await nextTurn();
}

export function removeAccount(database: Database, id: number): Promise<void> {
  return emptyAndDelete(
    database,
    id,
    (reference) => database.run(`DELETE FROM "${reference.table}" WHERE ${sliceOf(reference)}`, id).changes,
  );
}

/**
 * `keep` says whose row stays wherever only one can. A conflict that arises once the merge has begun stops it, and
 * nothing is lost. The caller ends the sessions of `from` first, or they would move too.
 */
export function mergeAccounts(database: Database, from: number, into: number, keep: Side): Promise<void> {
  const [loser, winner] = keep === 'into' ? [from, into] : [into, from];
  database.transaction(() => {
    for (const reference of referencesIn(database))
      for (const unique of reference.uniques)
        database.run(`DELETE FROM "${reference.table}" WHERE ${clashing(reference, unique)}`, loser, winner);
  });
  return emptyAndDelete(database, from, (reference) => {
    const { table, column } = reference;
    return database.run(`UPDATE "${table}" SET "${column}" = ? WHERE ${sliceOf(reference)}`, into, from).changes;
  });
}
