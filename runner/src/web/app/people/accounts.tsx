/** The list of accounts, and what can be done with those that are ticked. */
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { counted } from '../../../model/units.ts';
import { Table } from '../../components/table.tsx';
import { Button, Form } from '../actions.tsx';
import { api, dataOf } from '../api.ts';
import { confirmed } from '../confirm.tsx';
import { notify } from '../notice.tsx';
import { addressOf } from '../page.ts';
import { type Account, labelOf } from './matching.tsx';
import { Merge } from './merge.tsx';
import { followAccount, showPasswords } from './passwords.tsx';

function Rename({ account, onDone }: { account: Account; onDone(): unknown }): VNode {
  const rename = async (fields: FormData): Promise<void> => {
    const body = { name: String(fields.get('name')), fullName: String(fields.get('fullName')) };
    const now = await dataOf(api.PUT('/api/users/{name}', { params: { path: { name: account.name } }, body }));
    followAccount(account.name, now);
    await onDone();
    notify(`The account is now ${labelOf(now)}.`);
  };
  return (
    <Form class="narrow" action={rename}>
      <label>
        Name for signing in <input name="name" defaultValue={account.name} maxLength={100} required />
      </label>
      <label>
        Full name{' '}
        <input
          name="fullName"
          defaultValue={account.fullName === account.name ? '' : account.fullName}
          maxLength={200}
        />
      </label>
      <button type="submit" class="primary">
        Save
      </button>
    </Form>
  );
}

export function Accounts({ accounts, reload }: { accounts: Account[]; reload(): Promise<void> }): VNode {
  const [search, setSearch] = useState('');
  const [ticked, setTicked] = useState(new Set<string>());
  const [form, setForm] = useState<'rename' | 'merge'>();
  const shown = accounts.filter((account) => labelOf(account).toLowerCase().includes(search.trim().toLowerCase()));
  const students = shown.filter(({ teacher }) => !teacher);
  const chosen = accounts.filter(({ name }) => ticked.has(name));
  const areStudents = chosen.length > 0 && chosen.every(({ teacher }) => !teacher);
  const whom = chosen.length === 1 ? labelOf(chosen[0]) : counted(chosen.length, 'student');

  const tick = (some: Account[], isOn: boolean): void => {
    const names = new Set(ticked);
    for (const { name } of some) isOn ? names.add(name) : names.delete(name);
    setTicked(names);
    setForm(undefined);
  };
  const finish = (): Promise<void> => {
    tick(accounts, false);
    return reload();
  };
  const forEach = async (outcome: string, call: (name: string) => Promise<unknown>): Promise<void> => {
    try {
      for (const { name } of chosen) await call(name);
    } finally {
      await finish();
    }
    notify(`${counted(chosen.length, 'account')} ${outcome}`);
  };
  const setDisabled = (disabled: boolean): Promise<void> =>
    forEach(disabled ? 'disabled' : 'enabled', (name) =>
      api.PUT('/api/users/{name}', { params: { path: { name } }, body: { disabled } }),
    );
  const resetPasswords = async (): Promise<void> => {
    if (!(await confirmed(`Replace the password of ${whom}? This signs them out.`, 'Replace'))) return;
    await showPasswords(dataOf(api.POST('/api/passwords', { body: { names: chosen.map(({ name }) => name) } })));
    tick(accounts, false);
  };
  const disable = async (): Promise<void> => {
    if (await confirmed(`Disable ${whom}? This signs them out. Their work is kept.`, 'Disable'))
      await setDisabled(true);
  };
  const remove = async (): Promise<void> => {
    if (!(await confirmed(`Remove ${whom} with all their work and marks? This cannot be undone.`, 'Remove'))) return;
    await forEach('removed', async (name) => {
      await api.DELETE('/api/users/{name}', { params: { path: { name } } });
      followAccount(name);
    });
  };

  return (
    <section class="card" id="accounts">
      <h2>Accounts</h2>
      <p class="filters">
        <Button disabled={!areStudents} action={resetPasswords}>
          New passwords
        </Button>
        <Button disabled={chosen.length !== 1} action={() => setForm('rename')}>
          Rename
        </Button>
        <Button disabled={!areStudents || chosen.length !== 2} action={() => setForm('merge')}>
          Merge two
        </Button>
        <Button disabled={chosen.every(({ disabled }) => disabled)} action={disable}>
          Disable
        </Button>
        <Button disabled={!chosen.some(({ disabled }) => disabled)} action={() => setDisabled(false)}>
          Enable
        </Button>
        <Button disabled={!areStudents} action={remove}>
          Remove
        </Button>
      </p>
      {form === 'rename' && chosen.length === 1 && <Rename account={chosen[0]} onDone={finish} />}
      {form === 'merge' && chosen.length === 2 && <Merge pair={chosen} onDone={finish} />}
      <p class="filters">
        <input
          type="search"
          aria-label="Find an account"
          placeholder="Find"
          onInput={({ currentTarget }) => setSearch(currentTarget.value)}
        />
        <label>
          <input
            type="checkbox"
            checked={students.length > 0 && students.every(({ name }) => ticked.has(name))}
            onChange={({ currentTarget }) => tick(students, currentTarget.checked)}
          />{' '}
          All students shown
        </label>
        <output>{chosen.length} ticked</output>
      </p>
      <Table
        items={shown}
        keyOf={({ name }) => name}
        empty="No account has that name."
        columns={[
          [
            'Name',
            (account) => (
              <>
                <input
                  type="checkbox"
                  aria-label={`Tick ${account.name}`}
                  checked={ticked.has(account.name)}
                  onChange={({ currentTarget }) => tick([account], currentTarget.checked)}
                />{' '}
                <a href={addressOf('submissions', account.name)}>{account.name}</a>
              </>
            ),
          ],
          ['Full name', ({ fullName }) => fullName],
          [
            'Account',
            ({ teacher, disabled }) => [teacher && 'teacher', disabled && 'disabled'].filter(Boolean).join(', '),
          ],
        ]}
      />
    </section>
  );
}
