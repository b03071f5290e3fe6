/** Buttons and forms that act once however often they are pressed, and show a failure as a notice. */
import type { ComponentChildren, VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { attempt } from './notice.tsx';

export function useAction(): [isBusy: boolean, run: (work: () => unknown) => Promise<void>] {
  const [isBusy, setBusy] = useState(false);
  // State changes only at the next drawing, which a second click can beat.
  const running = useRef(false);
  const run = async (work: () => unknown): Promise<void> => {
    if (running.current) return;
    running.current = true;
    setBusy(true);
    await attempt(work);
    running.current = false;
    setBusy(false);
  };
  return [isBusy, run];
}

interface ActionProps<Action> {
  action: Action;
  class?: string;
  'aria-label'?: string;
  children: ComponentChildren;
}

export function Button({ action, ...rest }: ActionProps<() => unknown> & { disabled?: boolean }): VNode {
  const [isBusy, run] = useAction();
  return (
    <button
      type="button"
      {...rest}
      aria-busy={isBusy || undefined}
      onClick={({ detail }) => detail <= 1 && run(action)}
    />
  );
}

export function Form({ action, ...rest }: ActionProps<(fields: FormData) => unknown>): VNode {
  const [isBusy, run] = useAction();
  const submit = (event: Event): void => {
    event.preventDefault();
    const fields = new FormData(event.currentTarget as HTMLFormElement);
    void run(() => action(fields));
  };
  return <form {...rest} aria-busy={isBusy || undefined} onSubmit={submit} />;
}
