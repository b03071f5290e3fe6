import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { counted } from '../../../model/units.ts';
import { Button } from '../actions.tsx';
import { type Answer, api, dataOf } from '../api.ts';
import { confirmed } from '../confirm.tsx';
import { Loaded, useLoad } from '../loading.tsx';
import { notify } from '../notice.tsx';
import { AccountPicker, type Choice, Doubt, Group, labelOf, rowLabel, withChoice } from './matching.tsx';
import { followAccount, showPasswords } from './passwords.tsx';

type Plan = Answer<'post', '/api/roster/preview'>;
type Step = Plan['rows'][number];

const FATES = { keep: 'Keep', disable: 'Disable, and keep the work', remove: 'Remove, with all the work' };
type Fate = keyof typeof FATES;

function FatePicker({ label, fate, onChoose }: { label: string; fate: Fate; onChoose(fate: Fate): void }): VNode {
  return (
    <select aria-label={label} value={fate} onChange={({ currentTarget }) => onChoose(currentTarget.value as Fate)}>
      {Object.entries(FATES).map(([value, text]) => (
        <option value={value}>{text}</option>
      ))}
    </select>
  );
}

export function RosterPreview({ roster, onDone }: { roster: string; onDone(): unknown }): VNode {
  const [choices, setChoices] = useState<Choice[]>([]);
  const [fates, setFates] = useState({ all: 'keep' as Fate, own: new Map<string, Fate>() });
  const body = { roster, choices };
  const plan = useLoad(
    async () => ({ ...(await dataOf(api.POST('/api/roster/preview', { body }))), choices }),
    [choices],
  );
  const fateOf = (name: string): Fate => fates.own.get(name) ?? fates.all;

  const apply = async ({ gone, rows }: Plan): Promise<void> => {
    const [disabled, removed] = ['disable', 'remove'].map((fate) => gone.filter(({ name }) => fateOf(name) === fate));
    const question = `Remove ${counted(removed.length, 'student')} with all their work? This cannot be undone.`;
    if (removed.length > 0 && !(await confirmed(question, 'Remove'))) return;
    const made = await showPasswords(dataOf(api.POST('/api/roster', { body })));
    for (const { name } of disabled)
      await api.PUT('/api/users/{name}', { params: { path: { name } }, body: { disabled: true } });
    for (const { name } of removed) {
      await api.DELETE('/api/users/{name}', { params: { path: { name } } });
      followAccount(name);
    }
    await onDone();
    const count = (wanted: Step['status']): number => rows.filter(({ status }) => status === wanted).length;
    const others = {
      changed: count('changed'),
      disabled: disabled.length,
      removed: removed.length,
      'left unsettled': count('doubtful'),
    };
    const parts = Object.entries(others).flatMap(([what, number]) => (number > 0 ? [`${number} ${what}`] : []));
    notify([`${counted(made, 'account')} made`, ...parts].join(', '));
  };

  const view = (shown: Plan & { choices: Choice[] }): VNode => {
    const { rows, gone } = shown;
    const isSettled = ({ id }: Step): boolean => shown.choices.some((choice) => choice.id === id);
    const group = (title: string, status: Step['status'], note?: string): VNode => (
      <Group
        title={title}
        note={note}
        items={rows.filter((row) => (isSettled(row) ? 'doubtful' : row.status) === status)}
        keyOf={({ id }) => id}
        isClosed={status === 'same'}
      >
        {(row) => (
          <>
            <span>
              {rowLabel(row)} {row.obstacle ? <small>{row.obstacle}.</small> : <Doubt row={row} />}
              {row.status === 'changed' && <small>The full name was {row.account?.fullName}.</small>}
              {row.status === 'new' && row.newName !== row.identifiers[0] && <small>Signs in as {row.newName}.</small>}
              {row.account?.disabled && <small>The account stays disabled.</small>}
            </span>
            <AccountPicker
              row={row.status === 'new' ? { ...row, by: 'hand' } : row}
              free={gone}
              none="A new account"
              onChoose={(choice) => setChoices(withChoice(choices, row.id, choice))}
            />
            {(row.obstacle || choices.some(({ id, newName }) => id === row.id && newName)) && (
              <input
                aria-label={`Another name for ${rowLabel(row)}`}
                placeholder="Another name"
                onChange={({ currentTarget: { value } }) =>
                  setChoices(withChoice(choices, row.id, { account: null, newName: value }))
                }
              />
            )}
          </>
        )}
      </Group>
    );
    return (
      <>
        {group('To settle', 'doubtful', 'A row that is not settled is left out.')}
        {group('New', 'new')}
        {group('Changed', 'changed')}
        <Group
          title="Gone"
          items={gone}
          keyOf={({ name }) => name}
          note={
            <>
              They have accounts, but are not on this roster. For all of them:{' '}
              <FatePicker
                label="For all who are gone"
                fate={fates.all}
                onChoose={(all) => setFates({ all, own: new Map() })}
              />
            </>
          }
        >
          {(account) => (
            <>
              <span>
                {labelOf(account)} {account.disabled && <small>Disabled already.</small>}
              </span>
              <FatePicker
                label={`For ${labelOf(account)}`}
                fate={fateOf(account.name)}
                onChoose={(fate) => setFates({ ...fates, own: new Map(fates.own).set(account.name, fate) })}
              />
            </>
          )}
        </Group>
        {group('Unchanged', 'same')}
        <p class="filters actions">
          <Button class="primary" disabled={shown.choices !== choices} action={() => apply(shown)}>
            Apply the roster
          </Button>
          <Button action={onDone}>Cancel</Button>
        </p>
      </>
    );
  };
  return <Loaded load={plan}>{view}</Loaded>;
}
