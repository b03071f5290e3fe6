/** Every student's marks in an assignment. */
import type { ComponentChildren, VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { markExplanation, OPEN_CAUSES } from '../../../marks/explain.ts';
import type { MarkColumn } from '../../../model/marks.ts';
import { nameOrder, nameSearch } from '../../../model/names.ts';
import { counted } from '../../../model/units.ts';
import { changeLabel } from '../../../reporters/class-text.ts';
import { Badge } from '../../components/badge.tsx';
import { Table } from '../../components/table.tsx';
import { Button } from '../actions.tsx';
import { type Answer, api } from '../api.ts';
import { download } from '../files.ts';
import { addressOf } from '../page.ts';

export type Standings = Answer<'get', '/api/assignments/{id}/standings'>;
type Student = Standings['students'][number];
type Column = [ComponentChildren, (student: Student) => ComponentChildren];

/** Drawing a thousand rows at each key would make the search slow. */
const PAGE_ROWS = 100;

const FILTERS: Record<string, (student: Student) => boolean> = {
  Everyone: () => true,
  'With an open mark': ({ open }) => open,
  'With late work': ({ cells, marks }) => cells.some(({ late }) => late > 0) || marks.some(({ late }) => late),
  'With work missing': ({ cells }) => cells.some(({ submission }) => submission === null),
};

function Students({ students, columns, empty }: { students: Student[]; columns: Column[]; empty: string }): VNode {
  const [shown, setShown] = useState(PAGE_ROWS);
  return (
    <>
      <Table items={students.slice(0, shown)} keyOf={({ name }) => name} columns={columns} empty={empty} />
      {students.length > shown && (
        <p class="filters actions">
          <button type="button" onClick={() => setShown(students.length)}>
            Show all {students.length}
          </button>
        </p>
      )}
    </>
  );
}

function nameColumn(id: string): Column {
  return [
    'Student',
    ({ name, fullName, team, disabled }) => (
      <>
        <a href={id === 'all' ? addressOf('submissions', name) : addressOf('mark', id, name)}>{fullName}</a>{' '}
        <small>{[fullName !== name && name, team, disabled && 'disabled'].filter(Boolean).join(' · ')}</small>
      </>
    ),
  ];
}

function Cell({
  student,
  column,
  at,
  withSteps,
}: {
  student: Student;
  column: MarkColumn;
  at: number;
  withSteps: boolean;
}): VNode {
  const [mark, cell] = [student.marks[at], student.cells.at(at)];
  const steps = markExplanation(mark, column, { author: student.name, team: student.team }, 'teacher');
  const label = changeLabel(mark);
  const notes = [
    label,
    mark.late && label !== 'late' && 'late',
    !mark.late && cell?.late && `${cell.late} late, not counted`,
    mark.open !== 'waiting' && cell?.waiting && `${cell.waiting} waiting`,
  ];
  const value = (
    <>
      {cell?.verdict && <Badge verdict={cell.verdict} />}{' '}
      {mark.mark ?? (mark.open ? <span class="unmatched">open</span> : <span class="missing">–</span>)}
    </>
  );
  return (
    <div title={steps}>
      {cell?.submission ? <a href={addressOf('submission', cell.submission)}>{value}</a> : value}{' '}
      <small>{notes.filter(Boolean).join(', ')}</small>
      {(withSteps || mark.open) && (
        <small class="steps">{withSteps ? steps : mark.open && OPEN_CAUSES[mark.open]}</small>
      )}
    </div>
  );
}

export function Grid({ id, standings: { students, columns, worth } }: { id: string; standings: Standings }): VNode {
  const [search, setSearch] = useState('');
  const [filter, setFilter] = useState('Everyone');
  const [withSteps, setSteps] = useState(false);
  const sorted = useMemo(() => students.toSorted((a, b) => nameOrder(a.name, b.name)), [students]);
  const isWanted = nameSearch(search);
  const matching = sorted
    .filter(FILTERS[filter])
    .filter(({ name, fullName, team = '' }) => isWanted(`${name}\n${fullName}\n${team}`));
  const heading = (title: string, most: number): VNode => (
    <>
      {title} <small>/{most}</small>
    </>
  );
  const feedback = ({ name }: Student): VNode => (
    <Button
      aria-label={`Save the feedback for ${name}`}
      action={() =>
        download(api.GET('/api/assignments/{id}/feedback/{name}', { params: { path: { id, name } }, parseAs: 'blob' }))
      }
    >
      Save
    </Button>
  );
  return (
    <section class="card course" id="grid">
      <h2>Class grid</h2>
      <div class="filters">
        <input
          type="search"
          placeholder="Find a student or team"
          aria-label="Find a student or team"
          onInput={({ currentTarget }) => setSearch(currentTarget.value)}
        />
        <select aria-label="Which students" onChange={({ currentTarget }) => setFilter(currentTarget.value)}>
          {Object.keys(FILTERS).map((name) => (
            <option>{name}</option>
          ))}
        </select>
        <label>
          <input type="checkbox" onChange={({ currentTarget }) => setSteps(currentTarget.checked)} /> Show each mark’s
          steps
        </label>
        <output class="quiet">{counted(matching.length, 'student')}</output>
      </div>
      <Students
        key={`${filter}/${search}`}
        students={matching}
        empty="No student is listed."
        columns={[
          nameColumn(id),
          ...columns.map(
            (column, at): Column => [
              heading(column.title, column.worth),
              (student) => <Cell student={student} column={column} at={at} withSteps={withSteps} />,
            ],
          ),
          [heading('Total', worth), ({ total, open }) => total ?? (open ? <span class="unmatched">open</span> : '–')],
          ['Feedback', feedback],
        ]}
      />
    </section>
  );
}

export function Scoreboard({ id, standings }: { id: string; standings: Standings }): VNode {
  const ranked = standings.students.filter(({ rank }) => rank).sort((a, b) => Number(a.rank) - Number(b.rank));
  return (
    <section class="card course" id="scoreboard">
      <h2>Scoreboard</h2>
      <Students
        students={ranked}
        empty="Nobody has a total yet."
        columns={[['Rank', ({ rank }) => rank], nameColumn(id), ['Total', ({ total }) => total]]}
      />
    </section>
  );
}
