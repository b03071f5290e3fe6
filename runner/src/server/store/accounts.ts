import { InputError } from '../../model/errors.ts';
import type { Database } from './database.ts';
import { hashToken, isPassword, newPassword, newToken } from './secrets.ts';

export interface User {
  id: number;
  name: string;
  fullName: string;
  teacher: boolean;
}

export const SESSION_MS = 30 * 86_400_000;
const COLUMNS = 'users.id, name, full_name AS fullName, teacher';

function tidyName(name: string): string {
  return name.toWellFormed().normalize().trim();
}

export class Accounts {
  private readonly database: Database;
  private readonly decoy = newPassword();

  constructor(database: Database) {
    this.database = database;
  }

  private select(rest: string, ...values: (string | number)[]): User[] {
    return this.database
      .all<User>(`SELECT ${COLUMNS} FROM users ${rest}`, ...values)
      .map((user) => ({ ...user, teacher: Boolean(user.teacher) }));
  }

  all(): User[] {
    return this.select('ORDER BY name');
  }

  named(name: string): User | undefined {
    return this.select('WHERE name = ?', tidyName(name))[0];
  }

  hasTeacher(): boolean {
    return this.select('WHERE teacher LIMIT 1').length > 0;
  }

  add({ name: given, fullName, teacher }: Omit<User, 'id'>, passwordHash: string): User {
    const name = tidyName(given);
    if (!/^(?!\.+$)[^\p{C}/\\]{1,100}$/u.test(name))
      throw new InputError(`"${given}" cannot be a name: use 1 to 100 visible characters, without "/"`);
    if (this.named(name)) throw new InputError(`there is a user called "${name}" already`);
    const shown = tidyName(fullName).replace(/\p{Cc}/gu, ' ') || name;
    const { id } = this.database.run(
      'INSERT INTO users (name, full_name, teacher, password_hash) VALUES (?, ?, ?, ?)',
      name,
      shown,
      Number(teacher),
      passwordHash,
    );
    return { id, name, fullName: shown, teacher };
  }

  /** Ends all the user's sessions and API tokens too. */
  setPassword({ id }: User, passwordHash: string): void {
    this.database.transaction(() => {
      this.database.run('UPDATE users SET password_hash = ? WHERE id = ?', passwordHash, id);
      this.database.run('DELETE FROM tokens WHERE user_id = ?', id);
    });
  }

  async withPassword(name: string, password: string): Promise<User | undefined> {
    const [row] = this.database.all<{ stored: string }>(
      'SELECT password_hash AS stored FROM users WHERE name = ?',
      tidyName(name),
    );
    const matches = await isPassword(password, row?.stored ?? (await this.decoy).passwordHash);
    return row && matches ? this.named(name) : undefined;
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
      'JOIN tokens ON user_id = users.id WHERE hash = ? AND (expires_at IS NULL OR expires_at > ?)',
      hashToken(token),
      Date.now(),
    )[0];
  }

  revoke(token: string): void {
    this.database.run('DELETE FROM tokens WHERE hash = ?', hashToken(token));
  }
}
