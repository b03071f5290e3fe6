import type { FunctionComponent } from 'preact';
import type { Answer } from './api.ts';

export type User = Answer<'post', '/api/session'>;

/** A page's address is `#name/id/rest…`. It starts afresh whenever its name, its id or the user changes. */
export interface PageProps {
  user: User;
  id: string;
  rest: string[];
  /** Asks the server again who is signed in. */
  reloadUser(): Promise<void>;
}

export type Page = FunctionComponent<PageProps>;

export function addressOf(...parts: (string | number)[]): string {
  return `#${parts.map(encodeURIComponent).join('/')}`;
}

export function when(time: string): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}
