import { join } from 'node:path';
import { Accounts } from '../../src/server/store/accounts.ts';
import { Database } from '../../src/server/store/database.ts';
import { COURSE, startServer } from './server.ts';
import { folder } from './umpire.ts';

/** A running server with a teacher and these students, whose work can be given any time of arrival. */
export async function startCourse(names, files = {}) {
  const dir = folder({ ...COURSE, ...files });
  const database = new Database(join(dir, 'umpire-data'));
  const accounts = new Accounts(database);
  const tokens = Object.fromEntries(
    ['teacher', ...names].map((name) => [
      name,
      accounts.issueToken(accounts.add({ name, fullName: name, teacher: name === 'teacher' }, 'none'), 'api'),
    ]),
  );
  const server = await startServer(dir);
  const as = (name, method, path, body = undefined) => server.call(tokens[name], method, `/api/${path}`, body);
  const handIn = async (name, source, time, problem = 'sum') => {
    const { id } = (await server.submit(tokens[name], source, { problem })).json;
    await server.verdict(tokens[name], id);
    database.run('UPDATE submissions SET received_at = ? WHERE id = ?', Date.parse(time), id);
    return id;
  };
  return { dir, database, server, tokens, as, handIn };
}
