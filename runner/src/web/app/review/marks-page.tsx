/** A student's own marks on an assignment, with the teacher's comments in their code. */
import type { VNode } from 'preact';
import { highlighter } from '../../components/highlight.ts';
import { MarkSteps, Points } from '../../components/mark.tsx';
import { SourceLines } from '../../components/source-lines.tsx';
import { api, dataOf } from '../api.ts';
import { Loaded, useLoad } from '../loading.tsx';
import type { PageProps } from '../page.ts';
import { type MarkedWork, Problems } from './work.tsx';

function Marks({ marked }: { marked: MarkedWork }): VNode {
  const { title, released, columns, own, worth } = marked;
  return (
    <>
      <h1>
        {title} <Points mark={own.total} worth={worth} />
      </h1>
      {!released && (
        <p class="quiet">
          These marks are from the tests and the deadline alone. Your teacher has not released comments or marks by
          hand, so the final mark may differ.
        </p>
      )}
      {columns.map(
        (column, at) =>
          column.manual && (
            <section key={column.id} class="card">
              <h2>
                {column.title} <Points mark={own.marks[at].mark} worth={column.worth} />
              </h2>
              <MarkSteps mark={own.marks[at]} column={column} owner={own} reader="student" />
            </section>
          ),
      )}
      <Problems
        marked={marked}
        reader="student"
        code={({ files, language }) =>
          files.map((file) => <SourceLines file={file} highlight={highlighter(language)} />)
        }
      />
    </>
  );
}

export function MarksPage({ id }: PageProps): VNode {
  const load = useLoad(() => dataOf(api.GET('/api/assignments/{id}/marks', { params: { path: { id } } })));
  return <Loaded load={load}>{(marked) => <Marks marked={marked} />}</Loaded>;
}
