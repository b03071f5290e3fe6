import type { VNode } from 'preact';
import type { Term, TermStudent } from '../../model/term.ts';
import { marksOf, summaryOf, worthText } from '../../reporters/term.ts';
import { plainPage } from './page.tsx';

function StudentRow({ student }: { student: TermStudent }): VNode {
  const { id, name, notes } = student;
  return (
    <tr>
      <th scope="row">
        {name}
        {id !== name && (
          <>
            {' '}
            <small>{id}</small>
          </>
        )}
        {notes.map((note) => (
          <>
            <br />
            <small class="unmatched">{note}</small>
          </>
        ))}
      </th>
      {marksOf(student).map((text) => (
        <td class={text === 'open' ? 'unmatched' : Number.isNaN(Number(text)) ? 'quiet' : undefined}>{text}</td>
      ))}
    </tr>
  );
}

export function termHtml(term: Term): string {
  const { assignments, worth, students, warnings } = term;
  return plainPage(
    'Umpire: the term',
    <main>
      <h1>The term</h1>
      <p class="quiet">{summaryOf(term)}</p>
      {warnings.map((text) => (
        <p class="hint">{text}</p>
      ))}
      <section class="card">
        <div class="scroller term" tabIndex={0}>
          <table>
            <thead>
              <tr>
                <th scope="col">Student</th>
                {[...assignments, { title: 'Total', worth }].map((column) => (
                  <th scope="col">
                    {column.title}
                    <br />
                    <small>{worthText(column)}</small>
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {students.map((student) => (
                <StudentRow student={student} />
              ))}
            </tbody>
          </table>
        </div>
      </section>
    </main>,
  );
}
