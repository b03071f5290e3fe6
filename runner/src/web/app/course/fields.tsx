import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';

interface FieldProps {
  value: string;
  onValue(value: string): void;
  required?: boolean;
  placeholder?: string;
  'aria-label'?: string;
}

export function Labelled({ text, children }: { text: string; children: ComponentChildren }): VNode {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: its child is the field
    <label>
      {text} {children}
    </label>
  );
}

export function TextField({ onValue, ...rest }: FieldProps & { list?: string }): VNode {
  return <input type="text" {...rest} onInput={({ currentTarget }) => onValue(currentTarget.value)} />;
}

export function NumberField({ onValue, ...rest }: FieldProps & { max?: number }): VNode {
  return (
    <input type="number" min="0" step="any" {...rest} onInput={({ currentTarget }) => onValue(currentTarget.value)} />
  );
}

function localText(time: string): string {
  return time && new Date(Date.parse(time) - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

/** A time on this computer's clock. An end lasts through its minute, as in an assignment's file. */
export function TimeField({ value, onValue, isEnd, ...rest }: FieldProps & { isEnd?: boolean }): VNode {
  // What is half typed is no time yet, and must not be drawn over.
  const [text, setText] = useState(() => localText(value));
  const read = (typed: string): void => {
    setText(typed);
    onValue(typed && new Date(new Date(typed).getTime() + (isEnd ? 59_999 : 0)).toISOString());
  };
  return (
    <input
      type="datetime-local"
      max="9999-12-30T23:59"
      {...rest}
      value={text}
      onInput={({ currentTarget }) => read(currentTarget.value)}
    />
  );
}

export function RemoveButton({ what, remove }: { what: string; remove(): void }): VNode {
  return (
    <button type="button" aria-label={`Remove ${what}`} title={`Remove ${what}`} onClick={remove}>
      ×
    </button>
  );
}
