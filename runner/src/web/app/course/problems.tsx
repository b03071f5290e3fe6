/** The problems by assignment, with the user's own deadlines and marks. */
import type { VNode } from 'preact';
import { Table } from '../../components/table.tsx';
import { type Answer, api, dataOf } from '../api.ts';
import { Loaded, useLoad } from '../loading.tsx';
import { addressOf, type PageProps } from '../page.ts';
import { type Assignment, datesOf, lateRuleText } from './dates.ts';
import './course.css';

type Summary = Answer<'get', '/api/problems'>[number];
type Progress = Answer<'get', '/api/progress'>[number];
type OwnMark = Progress['manual'][number];

function ProblemLink({ id, title, open }: Pick<Summary, 'id' | 'title' | 'open'>): VNode {
  return (
    <>
      <a href={addressOf('problem', id)}>{title}</a>
      {!open && <small> hidden from students</small>}
    </>
  );
}

function Score({ mark, worth }: { mark: number | null; worth: number }): VNode {
  return (
    <span class={mark === worth ? 'AC' : ''}>
      {mark ?? '–'} / {worth}
    </span>
  );
}

function AssignmentCard(props: {
  assignment: Assignment;
  own?: Progress;
  problems: Summary[];
  isTeacher: boolean;
}): VNode {
  const { assignment, own, problems, isTeacher } = props;
  const nameOf = (one: OwnMark): VNode | string => {
    const { id, title } = one;
    if (own?.manual.includes(one)) return title;
    const problem = problems.find((other) => other.id === id);
    return problem ? (
      <ProblemLink {...problem} />
    ) : (
      <>
        {title} <small>not available now</small>
      </>
    );
  };
  const markOf = (one: OwnMark): VNode => (
    <>
      <Score {...one} />
      {(one.mark !== null || one.open) && <small class="steps">{one.explanation}</small>}
    </>
  );
  return (
    <section class="card course" aria-label={assignment.title}>
      <h2>
        {assignment.title} <small>{datesOf(assignment)}</small>
      </h2>
      <Table
        items={own ? [...own.problems, ...own.manual] : []}
        keyOf={({ id }) => id}
        columns={[
          ['Problem', nameOf],
          ['Your mark so far', markOf],
        ]}
      />
      <p class="quiet">
        {lateRuleText(assignment)}{' '}
        {isTeacher ? (
          <a href={addressOf('grades', assignment.id)}>The class’s marks</a>
        ) : (
          <a href={addressOf('marks', assignment.id)}>Your teacher’s marks and comments</a>
        )}
      </p>
    </section>
  );
}

export function ProblemsPage({ user }: PageProps): VNode {
  const load = useLoad(() =>
    Promise.all([
      dataOf(api.GET('/api/problems')),
      dataOf(api.GET('/api/assignments')),
      dataOf(api.GET('/api/progress')),
    ]),
  );
  return (
    <>
      <h1>Problems</h1>
      <Loaded load={load}>
        {([problems, assignments, progress]) => {
          const practice = problems.filter(({ id }) => !assignments.some((one) => one.problems.includes(id)));
          return (
            <>
              {assignments.toReversed().map((assignment) => (
                <AssignmentCard
                  key={assignment.id}
                  assignment={assignment}
                  own={progress.find((own) => own.assignment === assignment.id)}
                  problems={problems}
                  isTeacher={user.teacher}
                />
              ))}
              {(practice.length > 0 || assignments.length === 0) && (
                <section class="card course" aria-label="Practice">
                  <h2>Practice</h2>
                  <Table
                    items={practice}
                    keyOf={({ id }) => id}
                    columns={[
                      ['Problem', (problem) => <ProblemLink {...problem} />],
                      ['Your best', ({ bestScore, maxScore }) => <Score mark={bestScore} worth={maxScore} />],
                    ]}
                  />
                </section>
              )}
            </>
          );
        }}
      </Loaded>
    </>
  );
}
