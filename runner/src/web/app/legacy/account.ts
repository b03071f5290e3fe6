import { api } from './api.ts';
import { html } from './markup.ts';
import { fill, notify, onSubmit, type Visit } from './view.ts';

const NAME = html`<label>Name <input name="name" autocomplete="username" autocapitalize="none" required></label>`;
const NEW_PASSWORD = html`<label>New password, of 10 characters or more <input name="password" type="password" autocomplete="new-password" minlength="10" required></label>`;

export function signInPage({ root, refresh }: Omit<Visit, 'user'>): void {
  fill(
    root,
    html`<form class="card narrow"><h1>Sign in</h1>${NAME}<label>Password <input name="password" type="password" autocomplete="current-password" required></label><button class="primary">Sign in</button></form>`,
  );
  onSubmit(root, 'form', async (fields) => {
    await api('POST', 'session', Object.fromEntries(fields));
    await refresh();
  });
}

export function setupPage({ root, id, refresh }: Omit<Visit, 'user'>): void {
  fill(
    root,
    html`<form class="card narrow"><h1>Create the teacher’s account</h1>${NAME}${NEW_PASSWORD}<button class="primary">Create</button></form>`,
  );
  onSubmit(root, 'form', async (fields) => {
    await api('POST', 'setup', { ...Object.fromEntries(fields), key: id });
    location.replace('#students');
    await refresh();
  });
}

export function accountPage({ root, user }: Visit): void {
  fill(
    root,
    html`<form class="card narrow"><h1>${user.fullName}</h1><label>Current password <input name="current" type="password" autocomplete="current-password" required></label>${NEW_PASSWORD}<button class="primary">Change the password</button></form>`,
  );
  onSubmit(root, 'form', async (fields) => {
    await api('PUT', 'password', Object.fromEntries(fields));
    notify('Your password has been changed.');
  });
}
