import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { Button, Form } from '../actions.tsx';
import { api, dataOf } from '../api.ts';
import { confirmed } from '../confirm.tsx';
import { addressOf, type User } from '../page.ts';
import { LateWork, ManualColumns, type Problem, ProblemChoices } from './class-rules.tsx';
import { bodyOf, type Draft, draftOf, type WholeAssignment } from './draft.ts';
import { Labelled, TextField, TimeField } from './fields.tsx';
import { Extensions, Penalties, StudentList, Teams } from './student-rules.tsx';

/** Says which hidden problems would open for practice, with practice on and the assignment `id` cut down to `kept`. */
export async function openingText(id?: number, kept: string[] = []): Promise<string> {
  const [problems, assignments, { practice }] = await Promise.all([
    dataOf(api.GET('/api/problems')),
    dataOf(api.GET('/api/assignments')),
    dataOf(api.GET('/api/settings')),
  ]);
  if (id !== undefined && !practice) return '';
  const assigned = assignments.flatMap((one) => (one.id === id ? kept : one.problems));
  const freed = assignments.find((one) => one.id === id)?.problems;
  const opening = problems.filter(
    (one) => !one.open && !assigned.includes(one.id) && (freed?.includes(one.id) ?? true),
  );
  const titles = opening.map(({ title }) => title).join(', ');
  return (
    titles &&
    `Students cannot see ${titles} now. This opens ${opening.length > 1 ? 'them' : 'it'} to everyone for practice, at once.`
  );
}

function Overrides({ saved: { id, overrides } }: { saved: WholeAssignment }): VNode {
  return (
    <fieldset>
      <legend>Overrides</legend>
      <small>A mark is overridden on its student’s marking page, which the class grid links to.</small>
      <div class="row">
        {[...new Set(overrides.map(({ user }) => user))].map((user) => (
          <a href={addressOf('mark', id, user)}>{user}</a>
        ))}
      </div>
    </fieldset>
  );
}

interface FormProps {
  saved?: WholeAssignment;
  problems: Problem[];
  students: User[];
  onDone(): unknown;
}

export function AssignmentForm({ saved, problems, students, onDone }: FormProps): VNode {
  const [draft, setDraft] = useState(() => draftOf(saved));
  const change = (part: Partial<Draft>): void => setDraft((before) => ({ ...before, ...part }));
  const parts = { draft, change, students };
  const params = { path: { id: String(saved?.id) } };
  const save = async (): Promise<void> => {
    const body = bodyOf(draft);
    if (saved) {
      const dropped = saved.manual.filter(
        ({ id }) => !draft.manual.some((own) => (own.savedAs ?? own.id.trim()) === id),
      );
      const names = dropped.map(({ id }) => id).join(', ');
      const opening = await openingText(saved.id, body.problems);
      if (opening && !(await confirmed(opening, 'Save, and open for practice'))) return;
      if (names && !(await confirmed(`The marks given under ${names} will no longer count.`, 'Save'))) return;
      await api.PUT('/api/assignments/{id}', { params, body: { ...body, version: saved.version } });
    } else await api.POST('/api/assignments', { body });
    await onDone();
  };
  const remove = async (): Promise<void> => {
    const loss = 'Its submissions stay, but its rules, and the marks and comments that you gave, are lost.';
    if (!(await confirmed(`Remove ${saved?.title}? ${loss} ${await openingText(saved?.id)}`, 'Remove it'))) return;
    await api.DELETE('/api/assignments/{id}', { params });
    await onDone();
  };
  const gone = saved?.problems.filter((id) => !problems.some((problem) => problem.id === id)) ?? [];
  return (
    <Form class="card assignment" action={save}>
      <h2>{saved ? `Change ${saved.title}` : 'New assignment'}</h2>
      <div class="fields">
        <Labelled text="Title">
          <TextField required value={draft.title} onValue={(title) => change({ title })} />
        </Labelled>
        <Labelled text="Opens">
          <TimeField required value={draft.opensAt} onValue={(opensAt) => change({ opensAt })} />
        </Labelled>
        <Labelled text="Deadline, if any">
          <TimeField isEnd value={draft.deadline} onValue={(deadline) => change({ deadline })} />
        </Labelled>
      </div>
      <small>
        Times are on this computer’s clock ({new Intl.DateTimeFormat().resolvedOptions().timeZone}). Work from before
        the opening{' '}
        {saved?.countsEarlyWork ? 'counts too, because Umpire 0.1.0 made this assignment' : 'does not count'}.
      </small>
      <ProblemChoices {...parts} problems={problems} gone={gone} />
      <ManualColumns {...parts} />
      <Teams {...parts} />
      {draft.deadline && (
        <>
          <LateWork {...parts} />
          <Extensions {...parts} />
          <Penalties {...parts} />
        </>
      )}
      {saved && <Overrides saved={saved} />}
      {useMemo(
        () => (
          <StudentList students={students} />
        ),
        [students],
      )}
      <div class="filters">
        <button type="submit" class="primary">
          Save
        </button>
        {saved && <Button action={remove}>Remove the assignment</Button>}
        {saved && <a href="#assignments">Cancel</a>}
      </div>
    </Form>
  );
}
