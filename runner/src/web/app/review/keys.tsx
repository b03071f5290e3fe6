import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';

/** Runs a letter's action, except while something is being typed. Escape leaves a field. */
export function useKeys(actions: Record<string, () => void>): void {
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent): void => {
      const target = event.target as HTMLElement;
      if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || target.closest('dialog')) return;
      if (target.matches('textarea, select, input:not([type=checkbox])')) {
        if (event.key === 'Escape') target.blur();
        return;
      }
      // On a keyboard without Latin letters, the key's place counts.
      const letter = /^[ -~]$/.test(event.key) ? event.key : /^Key(\w)$/.exec(event.code)?.[1];
      const action = letter && actions[letter.toLowerCase()];
      if (!action) return;
      event.preventDefault();
      action();
    };
    addEventListener('keydown', press);
    return () => removeEventListener('keydown', press);
  });
}

export function KeyHelp(): VNode {
  return (
    <p class="quiet keys">
      <kbd>C</kbd> goes to the code, where <kbd>↑</kbd> <kbd>↓</kbd> choose a line and <kbd>Enter</kbd> comments on it.{' '}
      <kbd>M</kbd> goes to the marks. <kbd>Ctrl</kbd>+<kbd>Enter</kbd> saves, and <kbd>Esc</kbd> leaves a field.
    </p>
  );
}
