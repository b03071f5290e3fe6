/** The work on each problem, as the teacher's and the student's page both show it. */
import './style.css';
import type { ComponentChildren, VNode } from 'preact';
import { Badge } from '../../components/badge.tsx';
import { Cases } from '../../components/cases.tsx';
import { MarkSteps, Points } from '../../components/mark.tsx';
import type { Answer } from '../api.ts';
import { when } from '../page.ts';

export type MarkedWork = Answer<'get', '/api/assignments/{id}/marks'>;
export type Work = MarkedWork['works'][number];

interface ProblemsProps {
  marked: MarkedWork;
  reader: 'teacher' | 'student';
  code(work: Work): ComponentChildren;
}

function Submission({ work, code }: Pick<ProblemsProps, 'code'> & { work: Work }): VNode {
  const { id, user, receivedAt, counts, result } = work;
  return (
    <div class="work">
      {!counts && <h3>Comments on work that does not count</h3>}
      <p class="quiet">
        Submission {id}, by {user}, {when(receivedAt)}
      </p>
      {result && (
        <details>
          <summary>
            <Badge verdict={result.verdict} /> The result of the tests
          </summary>
          <Cases result={result} />
        </details>
      )}
      {code(work)}
    </div>
  );
}

export function Problems({ marked: { columns, own, works }, reader, code }: ProblemsProps): VNode {
  const shown = (problem: string): VNode[] =>
    works
      .filter((work) => work.problem === problem)
      .map((work) => <Submission key={work.id} work={work} code={code} />);
  const former = new Set(
    works.map(({ problem }) => problem).filter((id) => columns.every((column) => column.id !== id)),
  );
  return (
    <>
      {columns.map(
        (column, at) =>
          !column.manual && (
            <section key={column.id} class="card">
              <h2>
                {column.title} <Points mark={own.marks[at].mark} worth={column.worth} />
              </h2>
              {/* The submission below says when it came, on the reader's own clock. */}
              <MarkSteps mark={{ ...own.marks[at], handedIn: undefined }} column={column} owner={own} reader={reader} />
              {shown(column.id)}
            </section>
          ),
      )}
      {[...former].map((id) => (
        <section key={id} class="card">
          <h2>
            {id} <small>no longer in this assignment</small>
          </h2>
          {shown(id)}
        </section>
      ))}
    </>
  );
}
