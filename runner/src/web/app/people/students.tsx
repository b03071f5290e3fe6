import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { api, dataOf } from '../api.ts';
import { Loaded, useLoad } from '../loading.tsx';
import type { PageProps } from '../page.ts';
import { Accounts } from './accounts.tsx';
import { RosterField } from './matching.tsx';
import { Passwords } from './passwords.tsx';
import { RosterPreview } from './roster.tsx';

export function StudentsPage({ user, reloadUser }: PageProps): VNode {
  const accounts = useLoad(() => dataOf(api.GET('/api/users')));
  const [roster, setRoster] = useState<string>();
  const [imports, setImports] = useState(0);
  const closeRoster = (): Promise<void> => {
    setRoster(undefined);
    setImports(imports + 1);
    return accounts.reload();
  };
  // A teacher may have renamed their own account.
  const reload = (): Promise<void> => accounts.reload().then(reloadUser);
  return (
    <>
      <h1>Students</h1>
      <section class="card" id="roster">
        <RosterField key={imports} label="Roster (CSV with an id or a name for each student)" onRead={setRoster} />
        {roster === undefined ? (
          <p class="quiet message">You will see what it changes before it is applied.</p>
        ) : (
          <RosterPreview key={roster} roster={roster} onDone={closeRoster} />
        )}
      </section>
      <Passwords teacher={user.name} />
      <Loaded load={accounts}>{(all) => <Accounts accounts={all} reload={reload} />}</Loaded>
    </>
  );
}
