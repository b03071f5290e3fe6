import type { Database } from './database.ts';

export interface Identifier {
  /**
   * `school` is a student number, a login or an address. `canvas` is Canvas's own number, which may equal another
   * student's school number. `name` stands in for a row that has neither.
   */
  kind: 'school' | 'canvas' | 'name';
  value: string;
}

export interface KeptIdentifier extends Identifier {
  /** Null if the teacher said that it is nobody's. */
  userId: number | null;
  /** Whether the teacher said so by hand. */
  settled: boolean;
}

/** What rosters have called each account. */
export class Identifiers {
  private readonly database: Database;

  constructor(database: Database) {
    this.database = database;
  }

  all(): KeptIdentifier[] {
    return this.database
      .all<KeptIdentifier>('SELECT kind, value, user_id AS userId, settled FROM identifiers')
      .map((kept) => ({ ...kept, settled: Boolean(kept.settled) }));
  }

  /** Only the teacher's word takes an identifier away from another account. */
  keep({ kind, value, userId, settled }: KeptIdentifier): void {
    this.database.run(
      `INSERT INTO identifiers VALUES (?, ?, ?, ?)
       ON CONFLICT DO UPDATE SET user_id = excluded.user_id, settled = excluded.settled
       WHERE excluded.settled OR user_id IS NULL`,
      kind,
      value,
      userId,
      Number(settled),
    );
  }
}
