/** Lists of submissions, newest first. */
import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Badge } from '../../components/badge.tsx';
import { Table } from '../../components/table.tsx';
import { Button } from '../actions.tsx';
import { api, dataOf, isOutage } from '../api.ts';
import { type Load, Loaded, useLoad } from '../loading.tsx';
import { addressOf, type PageProps, type User, when } from '../page.ts';
import type { SubmissionSummary } from './shapes.ts';

const PAGE = 50;
const REFRESH_MS = 2000;

interface Filter {
  problem?: string;
  user?: string;
}

export interface Listing extends Load<SubmissionSummary[]> {
  /** For each page that was turned, the last id on it. */
  turned: number[];
  turnTo(turned: number[]): void;
}

export function useHistory({ problem, user }: Filter): Listing {
  const [turned, turnTo] = useState<number[]>([]);
  // One more than a page tells whether there is another.
  const query = { problem, user, before: turned.at(-1), limit: PAGE + 1 };
  const load = useLoad(() => dataOf(api.GET('/api/submissions', { params: { query } })), [problem, user, query.before]);
  useEffect(() => {
    const isChanging = load.error ? isOutage(load.error) : load.data?.some(({ status }) => status !== 'done');
    const timer = isChanging ? setTimeout(load.reload, REFRESH_MS) : undefined;
    return () => clearTimeout(timer);
  }, [load.data, load.error, query.before]);
  return { ...load, turned, turnTo };
}

function verdictOf({ verdict, score, status }: SubmissionSummary): ComponentChildren {
  if (!verdict) return { queued: 'waiting', running: 'being judged', done: 'not shown for now' }[status];
  return (
    <>
      <Badge verdict={verdict} /> {score ?? 'no score yet'}
    </>
  );
}

export function History({
  listing,
  user,
  hasProblems,
}: {
  listing: Listing;
  user: User;
  hasProblems?: boolean;
}): VNode {
  const { turned, turnTo } = listing;
  const columns: [string, (entry: SubmissionSummary) => ComponentChildren][] = [
    ['No.', ({ id }) => <a href={addressOf('submission', id)}>#{id}</a>],
    [
      'Verdict',
      (entry) => (
        <>
          {verdictOf(entry)}
          {entry.late && <small class="unmatched"> late</small>}
        </>
      ),
    ],
  ];
  if (user.teacher) columns.push(['Student', ({ user: name }) => <a href={addressOf('submissions', name)}>{name}</a>]);
  if (hasProblems)
    columns.push([
      'Problem',
      ({ problem, problemOpen }) => (problemOpen ? <a href={addressOf('problem', problem)}>{problem}</a> : problem),
    ]);
  columns.push(['Language', ({ language }) => language], ['Received', ({ receivedAt }) => when(receivedAt)]);
  return (
    <Loaded load={listing}>
      {(entries) => (
        <>
          <Table items={entries.slice(0, PAGE)} keyOf={({ id }) => id} columns={columns} />
          {(turned.length > 0 || entries.length > PAGE) && (
            <p class="filters actions">
              <Button disabled={turned.length === 0} action={() => turnTo(turned.slice(0, -1))}>
                Newer
              </Button>
              <Button
                disabled={entries.length <= PAGE}
                action={() => turnTo([...new Set([...turned, entries[PAGE - 1].id])])}
              >
                Older
              </Button>
            </p>
          )}
        </>
      )}
    </Loaded>
  );
}

export function HistoryPage({ user, id: name }: PageProps): VNode {
  const listing = useHistory({ user: name || undefined });
  return (
    <>
      <h1>Submissions{user.teacher && name && ` by ${name}`}</h1>
      <section class="card">
        <History listing={listing} user={user} hasProblems />
      </section>
    </>
  );
}
