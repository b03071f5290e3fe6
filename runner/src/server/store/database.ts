import { closeSync, mkdirSync, openSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'libsql';
import { causeOf, InputError } from '../../model/errors.ts';
import { isFile, shownPath, statOrNothing } from '../../storage/files.ts';
import { memo } from '../../storage/memo.ts';
import { MIGRATIONS } from './migrations.ts';

const FILE_NAME = 'umpire.db';
const KEPT_LOG_BYTES = 1 << 23;
/** Holds the judgings of 100,000 submissions, which marks read in no order. */
const CACHE_KB = 16_384;

type Value = string | number | null;

/** Holds all of the server's lasting state. A write that has returned is on the disk. */
export class Database {
  private readonly dir: string;
  private readonly sqlite: Sqlite.Database;
  private readonly statements = new Map<string, Sqlite.Statement<unknown[]>>();
  private readonly idleReaders: Database[] = [];

  constructor(dir: string, mustExist = false) {
    this.dir = dir;
    const path = join(dir, FILE_NAME);
    if (mustExist && !isFile(path))
      throw new InputError(`${shownPath(dir)} holds no server data; name its folder with --data`);
    try {
      mkdirSync(dir, { recursive: true, mode: 0o700 });
      if (!isFile(path)) closeSync(openSync(path, 'a', 0o600));
      this.sqlite = new Sqlite(path);
      this.sqlite.exec(
        'PRAGMA busy_timeout = 10000; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA wal_autocheckpoint = 0',
      );
      this.sqlite.exec(`PRAGMA cache_size = -${CACHE_KB}`);
      this.migrate();
    } catch (error) {
      throw new InputError(`${shownPath(path)} cannot be opened: ${causeOf(error)}`);
    }
  }

  /** Only the server may call this: before 3.51.3, SQLite can lose commits if two processes checkpoint its log. */
  startCheckpointing(): void {
    this.sqlite.exec(`PRAGMA wal_autocheckpoint = 1000; PRAGMA journal_size_limit = ${KEPT_LOG_BYTES}`);
    // A migration can leave a long log, which the first request would otherwise have to wait for.
    this.all('PRAGMA wal_checkpoint(TRUNCATE)');
  }

  /** Whether the log has outgrown its usual size, as it does while a snapshot or a backup keeps it from being emptied. */
  hasLongLog(): boolean {
    return (statOrNothing(join(this.dir, `${FILE_NAME}-wal`))?.size ?? 0) > KEPT_LOG_BYTES;
  }

  private migrate(): void {
    const version = (): number => this.all<{ user_version: number }>('PRAGMA user_version')[0].user_version;
    if (version() > MIGRATIONS.length) throw new Error('a later version of Umpire wrote it');
    if (version() === MIGRATIONS.length) return;
    this.transaction(() => {
      for (const migration of MIGRATIONS.slice(version())) {
        if (typeof migration === 'string') this.sqlite.exec(migration);
        else migration(this);
      }
      this.sqlite.exec(`PRAGMA user_version = ${MIGRATIONS.length}`);
    });
  }

  private withStatement<T>(sql: string, use: (statement: Sqlite.Statement<unknown[]>) => T): T {
    try {
      return use(memo(this.statements, sql, () => this.sqlite.prepare(sql)));
    } catch (error) {
      // A statement that failed may be left half run, so it is prepared afresh next time.
      this.statements.delete(sql);
      throw error;
    }
  }

  all<Row>(sql: string, ...values: Value[]): Row[] {
    return this.withStatement(sql, (statement) => statement.all(values) as Row[]);
  }

  run(sql: string, ...values: Value[]): { id: number; changes: number } {
    const { lastInsertRowid, changes } = this.withStatement(sql, (statement) => statement.run(values));
    return { id: Number(lastInsertRowid), changes };
  }

  transaction<T>(work: () => T): T {
    this.sqlite.exec('BEGIN IMMEDIATE');
    try {
      const value = work();
      this.sqlite.exec('COMMIT');
      return value;
    } catch (error) {
      if (this.sqlite.inTransaction) this.sqlite.exec('ROLLBACK');
      throw error;
    }
  }

  /**
   * Gives `work` a connection that only reads, and sees the data as it is now for as long as `work` takes. A store is
   * made on it as on any database. Writes go on meanwhile, but the log cannot be emptied, so `work` should not linger.
   */
  async snapshot<T>(work: (reader: Database) => Promise<T>): Promise<T> {
    const reader = this.idleReaders.pop() ?? new Database(this.dir, true);
    // The moment is fixed by the first read, not by BEGIN. A connection that never writes never checkpoints.
    reader.sqlite.exec('PRAGMA query_only = ON; BEGIN');
    try {
      reader.all('SELECT 1 FROM settings LIMIT 1');
      return await work(reader);
    } finally {
      if (reader.sqlite.inTransaction) reader.sqlite.exec('ROLLBACK');
      this.idleReaders.push(reader);
    }
  }

  /** A consistent copy, even while the server writes. The folder can be given to `--data` as it is. */
  copyTo(dir: string): string {
    const path = join(dir, FILE_NAME);
    if (statOrNothing(path)) throw new InputError(`${shownPath(path)} exists already, and is never overwritten`);
    const partial = `${path}.partial`;
    try {
      mkdirSync(dir, { recursive: true, mode: 0o700 });
      closeSync(openSync(partial, 'w', 0o600));
      this.run('VACUUM INTO ?', partial);
      renameSync(partial, path);
      return path;
    } catch (error) {
      if (isFile(partial)) rmSync(partial);
      throw new InputError(`${shownPath(path)} cannot be written: ${causeOf(error)}`);
    }
  }
}
