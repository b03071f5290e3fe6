/** The line at the top of the page that says how an action went. */
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { messageOf } from '../../model/errors.ts';

let show: (notice: { text: string; isError: boolean }) => void = () => {};

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[\p{L}\d"]$/u.test(text) ? '.' : '');
}

export function notify(text: string, isError = false): void {
  show({ text: sentence(text), isError });
}

/** Runs the work, and shows why if it fails. */
export async function attempt(work: () => unknown): Promise<void> {
  notify('');
  try {
    await work();
  } catch (error) {
    notify(messageOf(error), true);
  }
}

export function Notice(): VNode {
  const [{ text, isError }, setNotice] = useState({ text: '', isError: false });
  show = setNotice;
  return (
    <p id="notice" role="alert" class={isError ? 'error' : ''}>
      {text}
    </p>
  );
}
