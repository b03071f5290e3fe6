import { inertCell } from '../../../reporters/text.ts';
import { api, base64Of, saveFile } from './api.ts';
import { html } from './markup.ts';
import type { Credentials, UserView } from './shapes.ts';
import { fill, link, notify, onClick, onSubmit, part, table, type Visit } from './view.ts';

function csvOf(accounts: Credentials[]): Blob {
  const cell = (text: string): string => `"${inertCell(text).replaceAll('"', '""')}"`;
  const rows = [
    ['name', 'full name', 'password'],
    ...accounts.map(({ name, fullName, password }) => [name, fullName, password]),
  ];
  return new Blob([`\uFEFF${rows.map((row) => `${row.map(cell).join(',')}\r\n`).join('')}`]);
}

export async function studentsPage({ root }: Visit): Promise<void> {
  fill(
    root,
    html`<h1>Students</h1><form class="card filters"><label>Roster (CSV with an id or a name for each student) <input type="file" name="roster" required></label><button class="primary">Make accounts</button></form><div id="passwords"></div><section class="card" id="list"></section>`,
  );
  const showPasswords = (accounts: Credentials[]): void => {
    const rows = accounts.map(({ name, fullName, password }) => [name, fullName, html`<code>${password}</code>`]);
    fill(
      part(root, '#passwords'),
      html`<section class="card"><p class="hint">These passwords are shown only now. <button type="button" id="save">Save as CSV</button></p>${table(['Name', 'Full name', 'Password'], rows)}</section>`,
    );
    onClick(root, '#save', () => saveFile('passwords.csv', csvOf(accounts)));
    part(root, '#save').focus();
  };
  const showList = async (): Promise<void> => {
    const rows = (await api<UserView[]>('GET', 'users')).map(({ name, fullName, teacher }) => [
      link('submissions', name, name),
      fullName,
      teacher ? 'teacher' : html`<button type="button" data-name="${name}">New password</button>`,
    ]);
    fill(part(root, '#list'), table(['Name', 'Full name', 'Account'], rows));
    onClick(root, '[data-name]', async ({ dataset: { name = '' } }) => {
      if (confirm(`Replace the password of ${name}?`))
        showPasswords([await api('POST', `users/${encodeURIComponent(name)}/password`)]);
    });
  };
  onSubmit(root, 'form', async (fields) => {
    const made = await api<Credentials[]>('POST', 'users', { roster: await base64Of(fields.get('roster') as File) });
    if (made.length > 0) showPasswords(made);
    else notify('Everyone on that roster has an account already.');
    await showList();
  });
  await showList();
}
