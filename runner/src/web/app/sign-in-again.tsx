/** Signing in again over a page that stays as it is, when a session has ended or is now another user's. */

import { render, type VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../../model/errors.ts';
import { Form } from './actions.tsx';
import { type Answer, api, currentAccount, dataOf } from './api.ts';
import { sentence } from './notice.tsx';
import { useSignIn } from './people/sign-in.tsx';

interface QuestionProps {
  name: string;
  close(isSignedIn: boolean): void;
  changeUser(): void;
}

function Question({ name, close, changeUser }: QuestionProps): VNode {
  const [other, setOther] = useState<string>();
  const [fault, setFault] = useState('');
  const [inputs, sendPassword] = useSignIn(name);
  const look = async (): Promise<Answer<'get', '/api/session'>> => {
    const session = await dataOf(api.GET('/api/session'));
    if (session.account === currentAccount()) close(true);
    else setOther(session.user?.name);
    return session;
  };
  useEffect(() => {
    // They may sign in from another tab.
    const lookQuietly = (): void => void look().catch(() => {});
    lookQuietly();
    addEventListener('focus', lookQuietly);
    return () => removeEventListener('focus', lookQuietly);
  }, []);
  const signIn = async (fields: FormData): Promise<void> => {
    try {
      setFault('');
      if ((await sendPassword(fields)) && (await look()).account !== currentAccount()) changeUser();
    } catch (error) {
      setFault(sentence(messageOf(error)));
    }
  };
  return (
    <Form class="narrow" action={signIn}>
      <h2 id="sign-in-again">Sign in again</h2>
      <div>
        {other
          ? `This page is ${name}’s, but ${other} has since signed in on this browser.`
          : 'Your sign-in has ended.'}{' '}
        What you typed is still here, and you go on from where you were.
      </div>
      {inputs}
      <div role="alert" class="WA">
        {fault}
      </div>
      <div class="filters">
        <button type="submit" class="primary">
          Sign in
        </button>
        {other && (
          <button type="button" onClick={changeUser}>
            Go on as {other}
          </button>
        )}
        <button type="button" onClick={() => close(false)}>
          Cancel
        </button>
      </div>
    </Form>
  );
}

let asking: Promise<boolean> | undefined;

/** Tells whether the same account is signed in again. Requests that fail together share one dialog. */
export function signInAgain(name: string, reloadUser: () => unknown): Promise<boolean> {
  asking ??= new Promise((resolve) => {
    const dialog = Object.assign(document.createElement('dialog'), { className: 'question' });
    const close = (isSignedIn: boolean): void => dialog.close(isSignedIn ? 'yes' : '');
    const changeUser = (): void => {
      close(false);
      reloadUser();
    };
    dialog.setAttribute('aria-labelledby', 'sign-in-again');
    dialog.addEventListener('close', () => {
      render(null, dialog);
      dialog.remove();
      asking = undefined;
      resolve(dialog.returnValue === 'yes');
    });
    render(<Question name={name} close={close} changeUser={changeUser} />, dialog);
    document.body.append(dialog);
    dialog.showModal();
  });
  return asking;
}
