/** A student's manual marks, and the overrides of their problems. */

import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { MarkColumn } from '../../../model/marks.ts';
import { Points } from '../../components/mark.tsx';
import { Button, Form } from '../actions.tsx';
import { type Answer, ApiError, api, dataOf } from '../api.ts';
import { confirmed } from '../confirm.tsx';
import { notify } from '../notice.tsx';
import type { Editing } from './comments.tsx';
import { DraftField } from './draft-field.tsx';

export type Review = Answer<'get', '/api/assignments/{id}/review/{name}'>;
type Part = 'score' | 'adjust' | 'comment';

const PARTS: Part[] = ['score', 'adjust', 'comment'];

interface MarksFormProps {
  review: Review;
  editing: Editing;
  onSaved(saved: Review, forTeam: boolean): void;
  moveOn(): void;
}

/** A number field would give nothing for a slip such as "1o", and so clear the mark. */
function numberIn(text: string, { title }: MarkColumn): number | undefined {
  const plain = text.normalize('NFKC').trim().replace('−', '-');
  if (plain === '') return undefined;
  if (!/^[-+]?(\d+|\d*\.\d+|\d+,\d\d?)$/.test(plain)) throw new Error(`${title}: "${text}" is not a number`);
  return Number(plain.replace(',', '.'));
}

export function MarksForm({ review, editing: { assignment, drafts, reload }, onSaved, moveOn }: MarksFormProps): VNode {
  const { name, columns, own, given, works, teamMates } = review;
  const team = useRef<HTMLInputElement>(null);
  const fieldOf = (column: MarkColumn, part: Part): string => `${part} ${column.id}`;
  const savedText = ({ id }: MarkColumn, part: Part): string =>
    String(given.find(({ column }) => column === id)?.[part] ?? '');
  const textOf = (column: MarkColumn, part: Part): string =>
    drafts.get(fieldOf(column, part)) ?? savedText(column, part);
  const isEdited = (column: MarkColumn): boolean =>
    PARTS.some((part) => drafts.get(fieldOf(column, part)) !== undefined);
  const discard = async (): Promise<void> => {
    if (await confirmed('Discard the marks that you typed?', 'Discard'))
      for (const field of typedFields()) drafts.set(field);
  };
  const typedFields = (): string[] =>
    drafts.fields().filter((field) => PARTS.some((part) => field.startsWith(`${part} `)));

  const save = async (): Promise<Review> => {
    const forTeam = team.current?.checked ?? false;
    const sent = typedFields().map((field) => [field, drafts.get(field)] as const);
    const body = {
      given: columns
        .filter(
          (column) => isEdited(column) || (forTeam && column.manual && PARTS.some((part) => savedText(column, part))),
        )
        .map((column) => ({
          column: column.id,
          score: numberIn(textOf(column, 'score'), column),
          adjust: numberIn(textOf(column, 'adjust'), column),
          comment: textOf(column, 'comment').trim() || undefined,
        })),
      replaces: given,
      seen: works.filter(({ counts }) => counts).map(({ id }) => id),
      forTeam,
    };
    const params = { path: { id: assignment, name } };
    const saved = await dataOf(api.PUT('/api/assignments/{id}/review/{name}', { params, body })).catch(
      async (error: unknown) => {
        if (error instanceof ApiError && error.status === 409) await reload();
        throw error;
      },
    );
    await reload();
    for (const [field, text] of sent) drafts.settle(field, text);
    onSaved(saved, forTeam);
    if (saved.state === 'changed')
      notify('Saved, but other work has come to count meanwhile. Read it, and save again', true);
    else if (saved.state === 'unmarked') notify('Saved. A manual column still has no mark');
    else notify('Saved');
    return saved;
  };
  const saveAndMoveOn = async (): Promise<void> => {
    const { state } = await save();
    if (state !== 'changed') moveOn();
  };

  const bound = (column: MarkColumn, part: Part): { read(): string; write(text: string): void } => ({
    read: () => textOf(column, part),
    write: (text) => drafts.set(fieldOf(column, part), text),
  });
  const fields = (column: MarkColumn, at: number): VNode => (
    <fieldset key={column.id}>
      <legend>
        {column.title} <Points mark={own.marks[at].mark} worth={column.worth} />
      </legend>
      {!column.manual && <DraftField label="Add or take off" placeholder="such as -2" {...bound(column, 'adjust')} />}
      <DraftField label={column.manual ? 'Mark' : 'Or set to'} {...bound(column, 'score')} />
      <DraftField label="Comment" rows={column.manual ? 2 : 1} {...bound(column, 'comment')} />
    </fieldset>
  );
  return (
    <Form action={saveAndMoveOn} class="card given" aria-label="Marks">
      {columns.map((column, at) => column.manual && fields(column, at))}
      {columns.map((column, at) => !column.manual && fields(column, at))}
      {teamMates.length > 0 && (
        <label>
          <input ref={team} type="checkbox" /> Give the manual marks and these changes to {teamMates.join(', ')} too
        </label>
      )}
      <div class="filters">
        <button type="submit" class="primary">
          Save and go on
        </button>
        <Button action={save}>Save</Button>
        {typedFields().length > 0 && (
          <>
            <Button action={discard}>Discard</Button>
            <small>Not saved yet</small>
          </>
        )}
      </div>
    </Form>
  );
}
