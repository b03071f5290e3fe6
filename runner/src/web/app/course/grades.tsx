import type { VNode } from 'preact';
import { Button } from '../actions.tsx';
import { api, dataOf } from '../api.ts';
import { download } from '../files.ts';
import { Loaded, useLoad } from '../loading.tsx';
import { addressOf, type PageProps } from '../page.ts';
import { GoneProblems } from './gone-problems.tsx';
import { Grid, Scoreboard } from './grid.tsx';
import './course.css';

const FILES = ['grades.csv', 'report.html', 'report.json', 'feedback.zip'] as const;

function Exports({ id }: { id: string }): VNode {
  const params = { path: { id } };
  return (
    <section class="card">
      <h2>Exports</h2>
      <div class="filters">
        {FILES.map((name) => (
          <Button action={() => download(api.GET(`/api/assignments/{id}/${name}`, { params, parseAs: 'blob' }))}>
            {name}
          </Button>
        ))}
      </div>
      <a href={addressOf('gradebook', id)}>Fill in your platform’s gradebook</a>
    </section>
  );
}

export function GradesPage({ id }: PageProps): VNode {
  const load = useLoad(() => dataOf(api.GET('/api/assignments/{id}/standings', { params: { path: { id } } })));
  return (
    <Loaded load={load}>
      {(standings) => {
        const gone = standings.problems.filter((problem) => problem.gone).map((problem) => problem.id);
        return (
          <>
            <h1>{standings.title}</h1>
            <div class="filters">
              {id !== 'all' && (
                <>
                  <a href={addressOf('assignments', id)}>Change the rules</a>·
                </>
              )}
              <a href={addressOf('similar', id)}>Find similar work</a>
            </div>
            {gone.length > 0 && <GoneProblems only={gone} onMoved={load.reload} />}
            {standings.problems
              .filter(({ outdated }) => outdated)
              .map((problem) => (
                <p class="hint">
                  <a href={addressOf('rejudge', problem.id)}>{problem.title}</a> has changed since some of this work was
                  judged. The old marks stand until you rejudge it.
                </p>
              ))}
            <Grid id={id} standings={standings} />
            <div class="columns">
              <Scoreboard id={id} standings={standings} />
              <Exports id={id} />
            </div>
          </>
        );
      }}
    </Loaded>
  );
}
