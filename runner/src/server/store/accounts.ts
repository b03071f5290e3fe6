import { InputError } from '../../model/errors.ts';
import type { Database } from './database.ts';
import { hashToken, isPassword, newPassword, newToken } from './secrets.ts';

export interface User {
  id: number;
  name: string;
  fullName: string;
  teacher: boolean;
}

export interface Account extends User {
  /** A disabled account keeps its work, but nobody can use it. */
  disabled: boolean;
}

export const SESSION_MS = 30 * 86_400_000;
const COLUMNS = 'users.id, name, full_name AS fullName, teacher, disabled';

function tidyName(name: string): string {
  return name.toWellFormed().normalize().trim();
}

function tidyFullName(fullName: string): string {
  return tidyName(fullName).replace(/\p{Cc}/gu, ' ');
}

/** Names that are the same in this form are one name. */
export function caseless(name: string): string {
  return tidyName(name).normalize('NFKC').toLowerCase().toUpperCase().toLowerCase();
}

export function isValidName(name: string): boolean {
  return /^(?!\.+$)[^\p{C}\\]{1,100}$/u.test(tidyName(name));
}

export class Accounts {
  private readonly database: Database;
  /** Shared, because every snapshot has a store of its own and hashing is slow. */
  private static readonly decoy = newPassword();

  constructor(database: Database) {
    this.database = database;
  }

  private select(rest: string, ...values: (string | number)[]): Account[] {
    return this.database
      .all<Account>(`SELECT ${COLUMNS} FROM users ${rest}`, ...values)
      .map((user) => ({ ...user, teacher: Boolean(user.teacher), disabled: Boolean(user.disabled) }));
  }

  all(): Account[] {
    return this.select('ORDER BY name');
  }

  /** An earlier release let in names that differ only in case, so the exact one comes first. */
  named(name: string): Account | undefined {
    const [exact] = this.select('WHERE name = ?', tidyName(name));
    const alike = exact ? [exact] : this.select('WHERE caseless_name = ?', caseless(name));
    return alike.length === 1 ? alike[0] : undefined;
  }

  private freeName(given: string, owner?: User): string {
    const name = tidyName(given);
    if (name === owner?.name) return name;
    if (!isValidName(name))
      throw new InputError(`"${given}" cannot be a name: use 1 to 100 visible characters, without "\\"`);
    const other = this.select('WHERE caseless_name = ?', caseless(name)).find(({ id }) => id !== owner?.id);
    if (!other) return name;
    const likeness = other.name === name ? '' : `, and "${name}" differs only in the case or form of its letters`;
    throw new InputError(`there is a user called "${other.name}" already${likeness}`);
  }

  browserKeyOf({ id }: User): string {
    return this.database.all<{ key: string }>('SELECT browser_key AS key FROM users WHERE id = ?', id)[0].key;
  }

  hasTeacher(): boolean {
    return this.select('WHERE teacher LIMIT 1').length > 0;
  }

  add({ name: given, fullName, teacher }: Omit<User, 'id'>, passwordHash: string): Account {
    const name = this.freeName(given);
    const shown = tidyFullName(fullName) || name;
    const { id } = this.database.run(
      'INSERT INTO users (name, caseless_name, full_name, teacher, password_hash) VALUES (?, ?, ?, ?, ?)',
      name,
      caseless(name),
      shown,
      Number(teacher),
      passwordHash,
    );
    return { id, name, fullName: shown, teacher, disabled: false };
  }

  /** Disabling ends the account's sessions and API tokens for good. */
  change(account: Account, changes: Partial<Pick<Account, 'name' | 'fullName' | 'disabled'>>): Account {
    const name = this.freeName(changes.name ?? account.name, account);
    const keptFullName = account.fullName === account.name ? '' : account.fullName;
    const fullName = tidyFullName(changes.fullName ?? keptFullName) || name;
    const disabled = changes.disabled ?? account.disabled;
    if (disabled) this.database.run('DELETE FROM tokens WHERE user_id = ?', account.id);
    this.database.run(
      'UPDATE users SET name = ?, caseless_name = ?, full_name = ?, disabled = ? WHERE id = ?',
      name,
      caseless(name),
      fullName,
      Number(disabled),
      account.id,
    );
    return { ...account, name, fullName, disabled };
  }

  /** Ends all the user's sessions and API tokens too. */
  setPassword(user: User, passwordHash: string): void {
    this.setPasswords([{ user, passwordHash }]);
  }

  setPasswords(changes: { user: User; passwordHash: string }[]): void {
    this.database.transaction(() => {
      for (const { user, passwordHash } of changes) {
        this.database.run('UPDATE users SET password_hash = ? WHERE id = ?', passwordHash, user.id);
        this.database.run('DELETE FROM tokens WHERE user_id = ?', user.id);
      }
    });
  }

  /** The account as it is once the password has been checked, which may be after a wait. It may be disabled. */
  async withPassword(name: string, password: string, signal: AbortSignal): Promise<Account | undefined> {
    const id = this.named(name)?.id ?? 0;
    const [row] = this.database.all<{ stored: string }>('SELECT password_hash AS stored FROM users WHERE id = ?', id);
    const matches = await isPassword(password, row?.stored ?? (await Accounts.decoy).passwordHash, signal);
    return row && matches ? this.select('WHERE id = ? AND password_hash = ?', id, row.stored)[0] : undefined;
  }

  issueToken({ id }: User, kind: 'session' | 'api'): string {
    const token = newToken();
    this.database.run('DELETE FROM tokens WHERE user_id = ? AND expires_at < ?', id, Date.now());
    this.database.run(
      'INSERT INTO tokens VALUES (?, ?, ?)',
      hashToken(token),
      id,
      kind === 'api' ? null : Date.now() + SESSION_MS,
    );
    return token;
  }

  withToken(token: string): User | undefined {
    return this.select(
      'JOIN tokens ON user_id = users.id WHERE hash = ? AND NOT disabled AND (expires_at IS NULL OR expires_at > ?)',
      hashToken(token),
      Date.now(),
    )[0];
  }

  revoke(token: string): void {
    this.database.run('DELETE FROM tokens WHERE hash = ?', hashToken(token));
  }
}
