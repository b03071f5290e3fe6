/** New passwords, which the server cannot show again. They stay in this tab's memory until the teacher is done. */
import type { VNode } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { counted } from '../../../model/units.ts';
import { Table } from '../../components/table.tsx';
import { Button } from '../actions.tsx';
import { confirmed } from '../confirm.tsx';
import { saveFile } from '../files.ts';
import { type Credentials, passwordsCsv } from './passwords-csv.ts';

const held = { teacher: '', list: [] as Credentials[], isSaved: true, awaited: 0 };
let redraw = (): void => {};

addEventListener('beforeunload', (event) => {
  if (held.awaited > 0 || (held.list.length > 0 && !held.isSaved)) event.preventDefault();
});

/** Adds the passwords that the call gives to those that are shown, and returns how many they are. */
export async function showPasswords(call: Promise<Credentials[]>): Promise<number> {
  held.awaited++;
  try {
    const made = await call;
    const names = new Set(made.map(({ name }) => name));
    held.list = [...held.list.filter(({ name }) => !names.has(name)), ...made];
    held.isSaved &&= made.length === 0;
    redraw();
    return made.length;
  } finally {
    held.awaited--;
  }
}

/** Follows an account that has been renamed, or, without `now`, removed. */
export function followAccount(name: string, now?: Omit<Credentials, 'password'>): void {
  if (now && held.teacher === name) held.teacher = now.name;
  held.list = held.list.flatMap((one) => (one.name !== name ? [one] : now ? [{ ...one, ...now }] : []));
  redraw();
}

export function Passwords({ teacher }: { teacher: string }): VNode | null {
  const [round, setRound] = useState(0);
  const heading = useRef<HTMLHeadingElement>(null);
  redraw = () => setRound((before) => before + 1);
  // Another teacher may have signed in on this tab.
  useMemo(() => held.teacher !== teacher && Object.assign(held, { teacher, list: [] }), [teacher]);
  const { list } = held;
  useEffect(() => void (round > 0 && heading.current?.focus()), [list.at(-1)?.password]);
  if (list.length === 0) return null;
  const save = (): void => {
    saveFile('passwords.csv', new Blob([passwordsCsv(list)]));
    held.isSaved = true;
  };
  const close = async (): Promise<void> => {
    const question = `${counted(list.length, 'password')} cannot be shown again. Have you saved or printed the list?`;
    if (!(await confirmed(question, 'Close the list'))) return;
    held.list = [];
    redraw();
  };
  return (
    <section class="card" id="passwords">
      <h2 ref={heading} tabIndex={-1}>
        New passwords
      </h2>
      <p class="hint">They are kept only in this tab, until you close the list. Save or print them.</p>
      <p class="filters">
        <Button class="primary" action={save}>
          Save as CSV
        </Button>
        <Button action={() => print()}>Print</Button>
        <Button action={close}>Close the list</Button>
      </p>
      <Table
        items={list}
        keyOf={({ name }) => name}
        columns={[
          ['Name', ({ name }) => name],
          ['Full name', ({ fullName }) => fullName],
          ['Password', ({ password }) => <code>{password}</code>],
        ]}
      />
    </section>
  );
}
