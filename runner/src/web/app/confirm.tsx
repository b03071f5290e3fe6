import { type ComponentChildren, render } from 'preact';

/** Asks in a dialog, whose safe answer has the focus. `yes` says what agreeing does. */
export function confirmed(question: ComponentChildren, yes: string): Promise<boolean> {
  const dialog = Object.assign(document.createElement('dialog'), { className: 'question' });
  render(
    <form method="dialog">
      <div>{question}</div>
      <p class="filters actions">
        <button type="submit" value="">
          Cancel
        </button>
        <button type="submit" value="yes" class="primary">
          {yes}
        </button>
      </p>
    </form>,
    dialog,
  );
  document.body.append(dialog);
  dialog.showModal();
  // The Back button takes away the page that asked.
  addEventListener('hashchange', () => dialog.close(), { once: true });
  return new Promise((resolve) => {
    dialog.addEventListener('close', () => {
      dialog.remove();
      resolve(dialog.returnValue === 'yes');
    });
  });
}
