import { InputError } from '../../model/errors.ts';
import { inertLine } from '../../reporters/text.ts';
import { Accounts, type User } from '../../server/store/accounts.ts';
import { Database } from '../../server/store/database.ts';
import { newPassword } from '../../server/store/secrets.ts';
import { dataDirFor } from '../../workspace/workspace.ts';
import { EXIT } from '../exit.ts';
import { printLines } from '../output.ts';

interface UserOptions {
  data?: string;
  teacher?: boolean;
  json?: boolean;
}

function printCredentials(accounts: Accounts, user: User, password: string, { json }: UserOptions): number {
  const secrets = { name: user.name, password, token: accounts.issueToken(user, 'api') };
  printLines(
    json
      ? [JSON.stringify(secrets)]
      : Object.entries(secrets).map(([label, text]) => `${label.padEnd(10)}${inertLine(text)}`),
  );
  return EXIT.ok;
}

export async function addUser(name: string, options: UserOptions): Promise<number> {
  const accounts = new Accounts(new Database(dataDirFor(options)));
  const { password, passwordHash } = await newPassword();
  return printCredentials(
    accounts,
    accounts.add({ name, fullName: '', teacher: options.teacher ?? false }, passwordHash),
    password,
    options,
  );
}

export async function resetUser(name: string, options: UserOptions): Promise<number> {
  const accounts = new Accounts(new Database(dataDirFor(options), true));
  const user = accounts.named(name);
  if (!user) throw new InputError(`there is no user called "${name}"`);
  if (user.disabled) throw new InputError(`"${user.name}" is disabled; enable the account on the Students page first`);
  const { password, passwordHash } = await newPassword();
  accounts.setPassword(user, passwordHash);
  return printCredentials(accounts, user, password, options);
}
