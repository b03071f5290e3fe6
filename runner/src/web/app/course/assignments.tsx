/** The list of assignments over the form for a new one, or the form of the one that the address names. */
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Table } from '../../components/table.tsx';
import { Button } from '../actions.tsx';
import { api, dataOf } from '../api.ts';
import { confirmed } from '../confirm.tsx';
import { download } from '../files.ts';
import { Loaded, useLoad } from '../loading.tsx';
import { attempt, notify } from '../notice.tsx';
import { addressOf, type PageProps } from '../page.ts';
import { AssignmentForm, openingText } from './assignment-form.tsx';
import { type Assignment, datesOf } from './dates.ts';
import { GoneProblems } from './gone-problems.tsx';
import './course.css';

function Practice({ isOn }: { isOn: boolean }): VNode {
  const set = async (box: HTMLInputElement): Promise<void> => {
    const practice = box.checked;
    let isSet = false;
    await attempt(async () => {
      const opening = practice && (await openingText());
      if (opening && !(await confirmed(opening, 'Open for practice'))) return;
      await api.PUT('/api/settings', { body: { practice } });
      isSet = true;
    });
    if (!isSet) box.checked = !practice;
  };
  return (
    <p>
      <label>
        <input type="checkbox" defaultChecked={isOn} onChange={({ currentTarget }) => set(currentTarget)} /> Students
        may practise on problems that are in no assignment
      </label>
    </p>
  );
}

function List({ assignments, practice }: { assignments: Assignment[]; practice: boolean }): VNode {
  return (
    <section class="card course">
      <Table
        items={assignments}
        keyOf={({ id }) => id}
        empty="There is no assignment yet."
        columns={[
          ['Marks', ({ id, title }) => <a href={addressOf('grades', id)}>{title}</a>],
          ['Problems', ({ problems }) => problems.join(', ')],
          ['When', datesOf],
          ['Rules', ({ id }) => <a href={addressOf('assignments', id)}>Change</a>],
        ]}
      />
      <p class="filters actions">
        <a href={addressOf('grades', 'all')}>All problems</a>
        <Button action={() => download(api.GET('/api/term.html', { parseAs: 'blob' }))}>The term as a page</Button>
        <Button action={() => download(api.GET('/api/term.csv', { parseAs: 'blob' }))}>The term as CSV</Button>
      </p>
      <Practice isOn={practice} />
    </section>
  );
}

export function AssignmentsPage({ id }: PageProps): VNode {
  const [added, setAdded] = useState(0);
  const load = useLoad(() =>
    Promise.all([
      dataOf(api.GET('/api/assignments')),
      dataOf(api.GET('/api/problems')),
      dataOf(api.GET('/api/settings')),
      dataOf(api.GET('/api/users')).then((users) => users.filter(({ teacher }) => !teacher)),
      id ? dataOf(api.GET('/api/assignments/{id}', { params: { path: { id } } })) : undefined,
    ]),
  );
  const onDone = async (): Promise<void> => {
    if (id) return location.assign('#assignments');
    await load.reload();
    setAdded(added + 1);
    notify('The assignment is set.');
  };
  return (
    <>
      <h1>Assignments</h1>
      {!id && <GoneProblems onMoved={load.reload} />}
      <Loaded load={load}>
        {([assignments, problems, { practice }, students, saved]) => (
          <>
            {!saved && <List assignments={assignments} practice={practice} />}
            <AssignmentForm key={added} saved={saved} problems={problems} students={students} onDone={onDone} />
          </>
        )}
      </Loaded>
    </>
  );
}
