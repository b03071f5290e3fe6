import { join } from 'node:path';
import { Accounts } from '../../src/server/store/accounts.ts';
import { Database } from '../../src/server/store/database.ts';
import { newPassword } from '../../src/server/store/secrets.ts';
import { background, folder, SUM_C, until } from './umpire.ts';

export const COURSE = {
  'problems/sum/cases.yaml': 'samples: [{ input: 1 2, output: 3 }]\nhidden: [{ input: 987654 1 }, { input: 5 5 }]',
  'problems/sum/statement.md': '# Sum\n\nAdd $a_1 + a_2$. <script>alert(1)</script>',
  'problems/sum/statement.ko.md': '# 합\n\n두 수를 더하라.',
  'problems/sum/solutions/reference.c': `${SUM_C}// REFERENCE-SECRET`,
  'problems/exam/cases.yaml': 'samples: [{ input: EXAM-SECRET, output: 1 }]',
};
export const WRONG = SUM_C.replace('printf', 'if (a > 9) { fprintf(stderr, "%d", a); b = 0; } printf');

export async function startServer(dir, flags = [], options = {}) {
  const server = background(dir, ['serve', '--port', '0', ...flags], options);
  const [url] = await until(
    () =>
      /http:\/\/127\.0\.0\.1:\d+(?=\/\n.*Data)/.exec(server.log) ??
      (/error/.test(server.log) && Promise.reject(new Error(server.log))),
    'the server',
  );
  const call = async (token, method, path, body = undefined, headers = {}) => {
    const sent = {
      ...(token && { authorization: `Bearer ${token}` }),
      ...(body && { 'content-type': 'application/json' }),
      ...headers,
    };
    const response = await fetch(url + path, { method, headers: sent, body: JSON.stringify(body) });
    const text = await response.text();
    return {
      status: response.status,
      headers: response.headers,
      text,
      json: /^[[{]/.test(text) ? JSON.parse(text) : undefined,
    };
  };
  const submit = (token, source, more = {}) =>
    call(token, 'POST', '/api/submissions', { problem: 'sum', language: 'c', source, ...more });
  const verdict = (token, id) =>
    until(async () => (await call(token, 'GET', `/api/submissions/${id}`)).json.result, `submission ${id}`);
  return Object.assign(server, { url, call, submit, verdict });
}

export async function courseWithUsers(files = {}) {
  const dir = folder({ ...COURSE, ...files });
  const accounts = new Accounts(new Database(join(dir, 'umpire-data')));
  const add = async (name) => {
    const { password, passwordHash } = await newPassword();
    const user = accounts.add({ name, fullName: name, teacher: name === 'teacher' }, passwordHash);
    return { name, password, token: accounts.issueToken(user, 'api') };
  };
  return { dir, teacher: await add('teacher'), one: await add('s01'), two: await add('s02') };
}
