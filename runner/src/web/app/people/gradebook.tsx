import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { nameSearch } from '../../../model/names.ts';
import { counted } from '../../../model/units.ts';
import { Form } from '../actions.tsx';
import { type Answer, api, dataOf } from '../api.ts';
import { download } from '../files.ts';
import { Loaded, useLoad } from '../loading.tsx';
import { notify } from '../notice.tsx';
import { addressOf, type PageProps } from '../page.ts';
import {
  AccountPicker,
  type Choice,
  Doubt,
  Group,
  labelOf,
  RosterField,
  type Row,
  rowLabel,
  withChoice,
} from './matching.tsx';

type Matching = Answer<'post', '/api/gradebook/preview'> & { choices: Choice[] };

/** Canvas writes "Lee, Ann" for Ann Lee. */
function isSameName(a: string, b: string): boolean {
  return nameSearch(a)(b) && nameSearch(b)(a);
}

function ColumnField({ platform, columns }: Matching): VNode | null {
  if (columns.length === 0) return null;
  return (
    <label>
      The column for the marks
      <select name="column" required={platform !== undefined}>
        {(!platform || columns.length > 1) && <option value="">{platform ? 'Choose one' : 'A new column'}</option>}
        {columns.map((title, at) => {
          const alike = [...columns.keys()].filter((other) => columns[other] === title);
          return (
            <option value={at}>
              {title}
              {alike.length > 1 && ` (${alike.indexOf(at) + 1} of ${alike.length}, from the left)`}
            </option>
          );
        })}
      </select>
    </label>
  );
}

interface ExportProps {
  id: string;
  roster: string;
  students: Answer<'get', '/api/assignments/{id}/standings'>['students'];
}

function Export({ id, roster, students }: ExportProps): VNode {
  const [choices, setChoices] = useState<Choice[]>([]);
  const matching = useLoad(
    async () => ({ ...(await dataOf(api.POST('/api/gradebook/preview', { body: { roster, choices } }))), choices }),
    [choices],
  );
  const view = (shown: Matching): VNode => {
    const { rows, unlisted } = shown;
    const matched = new Set(rows.flatMap(({ account }) => account?.name ?? []));
    const summary = `${matched.size} of ${counted(rows.length, 'row')} matched to an account`;
    const unmarked = students.filter(({ name, total }) => total === null && matched.has(name));
    const save = async (fields: FormData): Promise<void> => {
      const column = fields.get('column');
      const body = { roster, choices, position: column ? Number(column) : undefined, skipUnmatched: true };
      await download(
        api.POST('/api/assignments/{id}/gradebook.csv', { params: { path: { id } }, body, parseAs: 'blob' }),
      );
      const left = unmarked.length > 0 ? ` ${counted(unmarked.length, 'of them gets', 'of them get')} no mark.` : '';
      notify(`The gradebook is saved, with ${summary}.${left}`);
    };
    const groupOf = (row: Row): string => {
      if (!row.account || shown.choices.some((choice) => choice.id === row.id)) return 'open';
      return row.by === 'id' && row.fullName && !isSameName(row.fullName, row.account.fullName)
        ? 'renamed'
        : String(row.by);
    };
    const group = (title: string, kinds: string[], note?: string): VNode => (
      <Group
        title={title}
        note={note}
        items={rows.filter((row) => kinds.includes(groupOf(row)))}
        keyOf={(row) => row.id}
        isClosed={!note}
      >
        {(row) => (
          <>
            <span>
              {rowLabel(row)} <Doubt row={row} />
            </span>
            <AccountPicker
              row={row}
              free={unlisted}
              none="Nobody here"
              onChoose={(choice) => setChoices(withChoice(choices, row.id, choice))}
            />
          </>
        )}
      </Group>
    );
    return (
      <>
        <p role="status">{summary}.</p>
        {group(
          'Rows to settle',
          ['open'],
          'A row without an account gets no mark. What you choose is remembered when you save.',
        )}
        <Group
          title="Accounts without a row"
          note="Their marks are not exported."
          items={unlisted}
          keyOf={({ name }) => name}
        >
          {labelOf}
        </Group>
        <Group
          title="Marks that are still open"
          note="Their cells keep what your file has. The grid says why each is open."
          items={unmarked.filter(({ open }) => open)}
          keyOf={({ name }) => name}
        >
          {labelOf}
        </Group>
        <Group
          title="Nothing handed in"
          note="Their cells keep what your file has, and get no 0."
          items={unmarked.filter(({ open }) => !open)}
          keyOf={({ name }) => name}
        >
          {labelOf}
        </Group>
        {group('Matched by id, under another name', ['renamed'], 'Check that each is the same person.')}
        {group('Matched by name alone', ['name'], 'Nobody else has these names.')}
        {group('Matched', ['id', 'hand'])}
        <Form class="narrow actions" action={save}>
          <ColumnField {...shown} />
          <button type="submit" class="primary" disabled={shown.choices !== choices}>
            Save with the marks
          </button>
        </Form>
      </>
    );
  };
  return <Loaded load={matching}>{view}</Loaded>;
}

export function GradebookPage({ id }: PageProps): VNode {
  const [roster, setRoster] = useState<string>();
  const standings = useLoad(() => dataOf(api.GET('/api/assignments/{id}/standings', { params: { path: { id } } })));
  // Marks may have been given in another tab since this one was opened.
  const onRead = async (read?: string): Promise<void> => {
    await standings.reload();
    setRoster(read);
  };
  return (
    <Loaded load={standings}>
      {({ title, students }) => (
        <>
          <h1>
            Gradebook for <a href={addressOf('grades', id)}>{title}</a>
          </h1>
          <section class="card">
            <RosterField label="Your platform’s gradebook export or grading worksheet (CSV)" onRead={onRead} />
            {roster !== undefined && <Export key={roster} id={id} roster={roster} students={students} />}
          </section>
        </>
      )}
    </Loaded>
  );
}
