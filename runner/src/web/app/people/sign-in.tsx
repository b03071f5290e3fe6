/** The pages that take a password: signing in, the first teacher's account, and one's own. */
import './people.css';
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Form } from '../actions.tsx';
import { ApiError, api } from '../api.ts';
import { notify } from '../notice.tsx';
import type { PageProps } from '../page.ts';

const SLOW_MS = 1500;

function textOf(fields: FormData, name: string): string {
  return String(fields.get(name));
}

/** Sends a password until the server has room to check it, and says so meanwhile. Leaving the page gives up. */
function useTurn(): [status: VNode, inTurn: (send: (signal: AbortSignal) => Promise<unknown>) => Promise<boolean>] {
  const [isWaiting, setWaiting] = useState(false);
  const page = useRef(new AbortController());
  useEffect(() => () => page.current.abort(), []);
  const inTurn = async (send: (signal: AbortSignal) => Promise<unknown>): Promise<boolean> => {
    const { signal } = page.current;
    const timer = setTimeout(() => setWaiting(true), SLOW_MS);
    try {
      while (!signal.aborted) {
        try {
          await send(signal);
          return true;
        } catch (error) {
          if (signal.aborted) break;
          if (!(error instanceof ApiError && error.status === 503 && error.retrySeconds)) throw error;
          setWaiting(true);
          // Those who were turned away together come back at different times.
          const pauseMs = error.retrySeconds * 1000 * (1 + Math.random());
          await new Promise((resolve) => setTimeout(resolve, pauseMs));
        }
      }
      return false;
    } finally {
      clearTimeout(timer);
      setWaiting(false);
    }
  };
  const text = 'Many people are signing in. Keep this page open, and it will go on by itself.';
  return [
    <p role="status" class="waiting">
      {isWaiting && text}
    </p>,
    inTurn,
  ];
}

function NameField({ name }: { name?: string }): VNode {
  return (
    <label>
      Name{' '}
      <input
        name="name"
        defaultValue={name}
        autocomplete="username"
        autocapitalize="none"
        spellcheck={false}
        maxLength={100}
        required
      />
    </label>
  );
}

interface PasswordProps {
  label: string;
  name: string;
  isNew?: boolean;
  hasFocus?: boolean;
}

function PasswordField({ label, name, isNew, hasFocus }: PasswordProps): VNode {
  const [isShown, setShown] = useState(false);
  const kind = { type: isShown ? 'text' : 'password' } as { type: 'text' };
  return (
    <div class="password">
      <label>
        {label}
        <input
          {...kind}
          name={name}
          autocomplete={isNew ? 'new-password' : 'current-password'}
          autocapitalize="none"
          spellcheck={false}
          minLength={isNew ? 10 : undefined}
          maxLength={200}
          autofocus={hasFocus}
          required
        />
      </label>
      <button type="button" onClick={() => setShown(!isShown)}>
        {isShown ? 'Hide' : 'Show'}
      </button>
    </div>
  );
}

function NewPasswordField(): VNode {
  return <PasswordField label="New password, of 10 characters or more" name="password" isNew />;
}

/** Gives the form's fields, and an action that tells whether it signed in. */
export function useSignIn(name?: string): [fields: VNode, signIn: (fields: FormData) => Promise<boolean>] {
  const [status, inTurn] = useTurn();
  const signIn = (fields: FormData): Promise<boolean> => {
    const body = { name: textOf(fields, 'name'), password: textOf(fields, 'password') };
    return inTurn((signal) => api.POST('/api/session', { body, signal }));
  };
  return [
    <>
      <NameField name={name} />
      <PasswordField label="Password" name="password" hasFocus={name !== undefined} />
      {status}
    </>,
    signIn,
  ];
}

export function SignInPage({ reloadUser }: Pick<PageProps, 'reloadUser'>): VNode {
  const [fields, signIn] = useSignIn();
  return (
    <Form class="card narrow" action={async (given) => (await signIn(given)) && reloadUser()}>
      <h1>Sign in</h1>
      {fields}
      <button type="submit" class="primary">
        Sign in
      </button>
    </Form>
  );
}

export function SetupPage({ id, reloadUser }: PageProps): VNode {
  const create = async (fields: FormData): Promise<void> => {
    const body = { key: id, name: textOf(fields, 'name'), password: textOf(fields, 'password') };
    await api.POST('/api/setup', { body });
    await reloadUser();
    location.replace('#students');
  };
  return (
    <Form class="card narrow" action={create}>
      <h1>Create the teacher’s account</h1>
      <NameField />
      <NewPasswordField />
      <button type="submit" class="primary">
        Create
      </button>
    </Form>
  );
}

export function AccountPage({ user }: PageProps): VNode {
  const [status, inTurn] = useTurn();
  const [changes, setChanges] = useState(0);
  const change = async (fields: FormData): Promise<void> => {
    const body = { current: textOf(fields, 'current'), password: textOf(fields, 'password') };
    // It is never cut short, since the answer carries the only session that is left.
    if (!(await inTurn(() => api.PUT('/api/password', { body })))) return;
    setChanges(changes + 1);
    notify('Your password has been changed.');
  };
  return (
    <Form key={changes} class="card narrow" action={change}>
      <h1>{user.fullName}</h1>
      <PasswordField label="Current password" name="current" />
      <NewPasswordField />
      <button type="submit" class="primary">
        Change the password
      </button>
      {status}
    </Form>
  );
}
