import type { Ref, VNode } from 'preact';
import { useState } from 'preact/hooks';

interface DraftFieldProps {
  /** The text is asked for at each drawing, because what surrounds the field is not drawn again at each key. */
  read(): string;
  write(text: string): void;
  /** Makes it a field of several lines. Ctrl+Enter sends its form. */
  rows?: number;
  boxRef?: Ref<HTMLTextAreaElement>;
  onEscape?(): void;
  placeholder?: string;
  label: string;
}

export function DraftField({ label, read, write, rows, boxRef, onEscape, ...rest }: DraftFieldProps): VNode {
  const [, setTyped] = useState('');
  const onInput = ({ currentTarget }: Event): void => {
    const { value } = currentTarget as HTMLInputElement;
    write(value);
    setTyped(value);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.isComposing) return;
    if (event.key === 'Escape') onEscape?.();
    if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    (event.currentTarget as HTMLInputElement).form?.requestSubmit();
  };
  const shared = { ...rest, value: read(), onInput, onKeyDown };
  return rows ? (
    <label class="whole">
      {label} <textarea ref={boxRef} rows={rows} {...shared} />
    </label>
  ) : (
    <label>
      {label} <input autocomplete="off" {...shared} />
    </label>
  );
}
