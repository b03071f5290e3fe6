/** Starts a problem's rejudge, follows it, and lists what it changes. */
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../../../model/errors.ts';
import { counted } from '../../../model/units.ts';
import { Badge } from '../../components/badge.tsx';
import { Table } from '../../components/table.tsx';
import { Button } from '../actions.tsx';
import { type Answer, api, dataOf } from '../api.ts';
import { confirmed } from '../confirm.tsx';
import { Loaded, useLoad } from '../loading.tsx';
import { sentence } from '../notice.tsx';
import { addressOf, type PageProps, when } from '../page.ts';
import './rejudge.css';

const ROUTE = '/api/problems/{id}/rejudge';
const POLL_MS = 1000;

type Rejudge = NonNullable<Answer<'get', typeof ROUTE>['rejudge']>;
type Change = Rejudge['changes'][number];

function Mark({ verdict, score, maxScore }: Change['after']): VNode {
  return (
    <span class="rejudge-mark">
      <Badge verdict={verdict} /> {score === null ? 'no score' : `${score} / ${maxScore}`}
    </span>
  );
}

function statusOf({ state, submissions, judged, changed, judgeErrors, message }: Rejudge): string {
  if (state === 'running')
    return `${judged} of ${counted(submissions, 'submission')} judged. The old marks stand until all are.`;
  if (state === 'applied')
    return `The new marks stand. Of ${counted(submissions, 'submission')}, ${changed || 'none'} changed.`;
  if (state === 'held')
    return `The old marks still stand, because the judge failed on ${counted(judgeErrors, 'submission')} that had a result. Mend the cause and rejudge, or apply this as it is.`;
  return `It was stopped, and the old marks stand. ${sentence(message)}`;
}

function Changes({ changes }: { changes: Change[] }): VNode {
  return (
    <Table
      items={changes}
      keyOf={({ submission }) => submission}
      columns={[
        [
          'Submission',
          ({ submission, user, fullName }) => (
            <a href={addressOf('submission', submission)}>
              {submission}, by {fullName === user ? user : `${fullName} (${user})`}
            </a>
          ),
        ],
        [
          'Change',
          ({ before, after, message }) => (
            <>
              <Mark {...before} /> to <Mark {...after} />
              {message && <p class="rejudge-cause quiet">{message}</p>}
            </>
          ),
        ],
      ]}
    />
  );
}

export function RejudgePage({ id }: PageProps): VNode {
  const path = { id };
  // Where each page of changes that has been turned to begins.
  const [starts, setStarts] = useState([0]);
  const [onlyErrors, setOnlyErrors] = useState(false);
  const [start, setStart] = useState<{ isChecking?: boolean; refusal?: string }>({});
  const query = { after: starts.at(-1), only: onlyErrors ? ('JE' as const) : undefined };
  const load = useLoad(() => dataOf(api.GET(ROUTE, { params: { path, query } })), [query.after, onlyErrors]);
  const rejudge = load.data?.rejudge;
  useEffect(() => {
    if (rejudge?.state !== 'running') return;
    const timer = setTimeout(load.reload, POLL_MS);
    return () => clearTimeout(timer);
  }, [load.data, load.error]);

  const filter = (isOn: boolean): void => {
    setOnlyErrors(isOn);
    setStarts([0]);
  };
  const begin = async (): Promise<void> => {
    setStart({ isChecking: true });
    const refusal = await api.POST(ROUTE, { params: { path } }).then(() => undefined, messageOf);
    filter(false);
    await load.reload();
    setStart({ refusal });
  };
  const end = async ({ id: own, judgeErrors }: Rejudge, state: 'applied' | 'stopped'): Promise<void> => {
    const question = `${counted(judgeErrors, 'submission')} will have no score. A mark that depends on one stays open until you settle it.`;
    if (state === 'applied' && !(await confirmed(question, 'Apply'))) return;
    await api.PUT(ROUTE, { params: { path }, body: { id: own, state } }).finally(load.reload);
  };
  return (
    <Loaded load={load}>
      {({ title }) => (
        <>
          <h1>
            Rejudge <a href={addressOf('problem', id)}>{title}</a>
          </h1>
          <p>
            Every submission is judged again by the problem’s files as they are now. The marks then change all at once.
          </p>
          <p class="filters">
            <Button class="primary" action={begin}>
              {rejudge?.state === 'running' ? 'Start over' : 'Rejudge everyone'}
            </Button>
            <span role="status">{start.isChecking && 'Making the cases and checking the reference…'}</span>
          </p>
          {start.refusal && (
            <p class="card rejudge-refusal" role="alert">
              {sentence(start.refusal)}
            </p>
          )}
          {rejudge && (
            <section class="card rejudge">
              <h2>The rejudge of {when(rejudge.startedAt)}</h2>
              <p class="rejudge-cause" role="status">
                {statusOf(rejudge)}
              </p>
              {rejudge.state === 'running' && (
                <progress aria-label="Judged" max={rejudge.submissions} value={rejudge.judged} />
              )}
              {(rejudge.state === 'running' || rejudge.state === 'held') && (
                <p class="filters">
                  {rejudge.state === 'held' && <Button action={() => end(rejudge, 'applied')}>Apply as it is</Button>}
                  <Button action={() => end(rejudge, 'stopped')}>
                    {rejudge.state === 'held' ? 'Discard' : 'Stop'}
                  </Button>
                </p>
              )}
              {rejudge.state !== 'stopped' && rejudge.changed > 0 && (
                <>
                  <h3>{rejudge.state === 'applied' ? 'What changed' : 'What will change'}</h3>
                  {rejudge.judgeErrors > 0 && (
                    <label>
                      <input type="checkbox" checked={onlyErrors} onChange={() => filter(!onlyErrors)} /> Only judge
                      errors
                    </label>
                  )}
                  <Changes changes={rejudge.changes} />
                  <p class="filters">
                    {starts.length > 1 && <Button action={() => setStarts(starts.slice(0, -1))}>Earlier</Button>}
                    {rejudge.next !== null && (
                      <Button action={() => setStarts([...starts, rejudge.next as number])}>Later</Button>
                    )}
                  </p>
                </>
              )}
            </section>
          )}
        </>
      )}
    </Loaded>
  );
}
