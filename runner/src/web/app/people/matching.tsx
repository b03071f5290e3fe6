/** What the previews of a roster and of a gradebook share. */
import './people.css';
import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Answer } from '../api.ts';
import { base64Of } from '../files.ts';
import { attempt } from '../notice.tsx';

export type Account = Answer<'get', '/api/users'>[number];
export type Row = Answer<'post', '/api/gradebook/preview'>['rows'][number];

export interface Choice {
  id: string;
  account: string | null;
  newName?: string;
}

export function labelOf({ name, fullName }: Pick<Account, 'name' | 'fullName'>): string {
  return fullName === name ? name : `${fullName} (${name})`;
}

export function rowLabel({ fullName, identifiers, line, id }: Row): string {
  return `${[fullName, ...identifiers.slice(0, 2)].filter(Boolean).join(' · ') || id}, line ${line}`;
}

/** Choosing an account takes it away from any other row. Without a choice, the row is left undecided. */
export function withChoice(choices: Choice[], id: string, choice?: Omit<Choice, 'id'>): Choice[] {
  const others = choices.filter((other) => other.id !== id && !(other.account && other.account === choice?.account));
  return choice ? [...others, { ...choice, id }] : others;
}

export function RosterField({ label, onRead }: { label: string; onRead(roster?: string): void }): VNode {
  const read = (file?: File): Promise<void> => attempt(async () => onRead(file && (await base64Of(file))));
  return (
    <label class="file">
      {label} <input type="file" onChange={({ currentTarget }) => read(currentTarget.files?.[0])} />
    </label>
  );
}

interface PickerProps {
  row: Row;
  /** The accounts that no row has. */
  free: Account[];
  /** What choosing no account means. */
  none: string;
  onChoose(choice?: Omit<Choice, 'id'>): void;
}

export function AccountPicker({ row, free, none, onChoose }: PickerProps): VNode {
  // A large class would otherwise draw every account for every row.
  const [isUsed, setUsed] = useState(false);
  const offered = [
    ...(row.account ? [row.account] : []),
    ...row.candidates,
    ...(isUsed || free.length < 50 ? free : []),
  ];
  return (
    <select
      aria-label={`Account for ${rowLabel(row)}`}
      value={row.account ? `=${row.account.name}` : row.by ? 'none' : ''}
      onFocus={() => setUsed(true)}
      onPointerDown={() => setUsed(true)}
      onChange={({ currentTarget: { value } }) =>
        onChoose(value ? { account: value === 'none' ? null : value.slice(1) } : undefined)
      }
    >
      <option value="">Not settled</option>
      <option value="none">{none}</option>
      {[...new Map(offered.map((one) => [one.name, one])).values()].map((one) => (
        <option key={one.name} value={`=${one.name}`}>
          {labelOf(one)}
        </option>
      ))}
    </select>
  );
}

interface GroupProps<Item> {
  title: string;
  items: Item[];
  keyOf(item: Item): string;
  isClosed?: boolean;
  note?: ComponentChildren;
  children(item: Item): ComponentChildren;
}

export function Group<Item>({ title, items, keyOf, isClosed, note, children }: GroupProps<Item>): VNode | null {
  const [isOpen, setOpen] = useState(!isClosed);
  if (items.length === 0) return null;
  return (
    <details class="people" open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        {title}: {items.length}
      </summary>
      {note && <p class="quiet">{note}</p>}
      <ul>{isOpen && items.map((item) => <li key={keyOf(item)}>{children(item)}</li>)}</ul>
    </details>
  );
}

export function Doubt({ row: { candidates, by } }: { row: Row }): VNode | null {
  return by || candidates.length === 0 ? null : <small>May be {candidates.map(labelOf).join(' or ')}.</small>;
}
