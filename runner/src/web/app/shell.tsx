/** What surrounds every page: the navigation, the notice, and the choice of page by address and user. */
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Button } from './actions.tsx';
import { ApiError, actAs, api, dataOf } from './api.ts';
import { Loaded, useLoad } from './loading.tsx';
import { Notice, notify } from './notice.tsx';
import { addressOf, type User } from './page.ts';
import { PAGES } from './pages.ts';
import { SetupPage, SignInPage } from './people/sign-in.tsx';
import { signInAgain } from './sign-in-again.tsx';

function readAddress(): string[] {
  try {
    return location.hash.slice(1).split('/').map(decodeURIComponent);
  } catch {
    return [''];
  }
}

function Navigation({ user, current, signOut }: { user?: User | null; current: string; signOut(): unknown }): VNode {
  const links = Object.entries(PAGES).flatMap(([name, { label, forTeachers }]) =>
    label && (user?.teacher || !forTeachers) ? [[name, label]] : [],
  );
  return (
    <nav aria-label="Main">
      <b>Umpire</b>
      {user &&
        [...links, ['account', user.name]].map(([name, label]) => (
          <a key={name} href={addressOf(name)} aria-current={name === current ? 'page' : undefined}>
            {label}
          </a>
        ))}
      {user && <Button action={signOut}>Sign out</Button>}
    </nav>
  );
}

export function Shell(): VNode {
  const [[wanted, id = '', ...rest], setAddress] = useState(readAddress);
  const session = useLoad(() => dataOf(api.GET('/api/session')));
  const main = useRef<HTMLElement>(null);
  const user = session.data?.user;
  const account = session.data?.account;
  actAs(account, () => signInAgain((user as User).name, session.reload));
  const isAllowed = Object.hasOwn(PAGES, wanted) && (user?.teacher || !PAGES[wanted].forTeachers);
  const name = isAllowed ? wanted : 'problems';
  useEffect(() => addEventListener('hashchange', () => setAddress(readAddress())), []);
  useEffect(() => {
    notify('');
    document.title = wanted === 'setup' ? 'Umpire' : [id, name, 'Umpire'].filter(Boolean).join(' · ');
    main.current?.focus({ preventScroll: true });
  }, [wanted, id]);
  const signOut = async (): Promise<void> => {
    await api.DELETE('/api/session').catch((error: unknown) => {
      if (!(error instanceof ApiError && error.status === 401)) throw error;
    });
    await session.reload();
    location.hash = '';
  };
  const Page = wanted === 'setup' ? SetupPage : user ? PAGES[name].page : SignInPage;
  return (
    <>
      <Navigation user={user} current={name} signOut={signOut} />
      <Notice />
      <main ref={main} tabIndex={-1} class={PAGES[name].wide ? 'wide' : ''}>
        <Loaded load={session}>
          {() => (
            <Page
              key={`${account}/${wanted}/${id}`}
              user={user as User}
              id={id}
              rest={rest}
              reloadUser={session.reload}
            />
          )}
        </Loaded>
      </main>
    </>
  );
}
