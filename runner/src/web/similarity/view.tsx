/** A similarity report, as the offline page and the server both show it. */
import './style.css';
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { ProblemSimilarity, SimilarityReport, SimilarPair } from '../../model/similarity.ts';
import { counted } from '../../model/units.ts';
import { Comparison, type TextOf } from './comparison.tsx';
import { percent } from './histogram.tsx';
import { hiddenNames, type Names, shownNames } from './names.ts';
import { type Cluster, membersText, ProblemOverview, Skipped } from './overview.tsx';

/** Rows are drawn this many at a time, however many pairs there are. */
const PAGE_ROWS = 100;

interface Filter {
  query: string;
  problem: string;
  members?: string[];
  rows: number;
}

function pairsMatching(pairs: SimilarPair[], { query, problem, members }: Filter, names: Names): SimilarPair[] {
  const [sought, inCluster] = [query.trim().toLowerCase(), members && new Set(members)];
  return pairs.filter(
    (pair) =>
      (!problem || pair.problem === problem) &&
      (!inCluster || (inCluster.has(pair.a) && inCluster.has(pair.b))) &&
      [pair.a, pair.b].some((id) => names.person(id).toLowerCase().includes(sought)),
  );
}

function Modal({ onClose, children }: { onClose(): void; children: ComponentChildren }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-labelledby="compared" onClose={onClose}>
      {children}
    </dialog>
  );
}

export function SimilarityView({ report, textOf }: { report: SimilarityReport; textOf: TextOf }): VNode {
  const { problems, threshold } = report;
  // The history keeps the switch, so that a reload does not show the names.
  const [hides, setHides] = useState<boolean>(history.state?.hidesNames === true);
  const [filter, setFilter] = useState<Filter>({ query: '', problem: '', rows: PAGE_ROWS });
  const [opened, setOpened] = useState<SimilarPair>();
  const list = useRef<HTMLElement>(null);
  const names = useMemo(() => (hides ? hiddenNames : shownNames)(report), [report, hides]);
  const pairs = useMemo(() => pairsMatching(report.pairs, filter, names), [report, filter, names]);
  const narrow = (change: Partial<Filter>): void => setFilter({ ...filter, rows: PAGE_ROWS, ...change });
  const problemOf = (pair: SimilarPair): ProblemSimilarity =>
    problems.find(({ id }) => id === pair.problem) as ProblemSimilarity;
  const toggle = (): void => {
    history.replaceState({ hidesNames: !hides }, '');
    setHides(!hides);
    setFilter({ ...filter, query: '' });
  };
  const showCluster = (cluster: Cluster): void => {
    narrow({ ...cluster, query: '' });
    list.current?.focus();
  };
  const nameSwitch = (
    <label class="switch">
      <input type="checkbox" checked={hides} onChange={toggle} /> Hide names
    </label>
  );
  const place = opened ? pairs.indexOf(opened) : -1;
  return (
    <div class="similarity">
      <p class="hint">
        This page shows evidence, and a person decides what it means. Work can be alike for good reasons, so read both
        sources and talk to their authors. No mark has changed.
      </p>
      <section class="card" ref={list} tabIndex={-1} aria-label="Pairs">
        <h2>Pairs</h2>
        <div class="filters">
          <input
            type="search"
            aria-label="Find a student"
            placeholder="Find a student"
            value={filter.query}
            onInput={({ currentTarget }) => narrow({ query: currentTarget.value })}
          />
          {problems.length > 1 && (
            <select
              aria-label="Problem"
              value={filter.problem}
              onChange={({ currentTarget }) => narrow({ problem: currentTarget.value, members: undefined })}
            >
              <option value="">All problems</option>
              {problems.map(({ id, title }) => (
                <option value={id}>{title}</option>
              ))}
            </select>
          )}
          {nameSwitch}
          <output class="quiet">{counted(pairs.length, 'pair')}</output>
        </div>
        {filter.members && (
          <p class="filters">
            The cluster of {membersText(filter.members, names)}.
            <button type="button" onClick={() => narrow({ members: undefined, problem: '' })}>
              Show all pairs
            </button>
          </p>
        )}
        {report.pairs.length === 0 && <p>No pair reaches a score of {percent(threshold)}.</p>}
        <ol class="pairs">
          {pairs.slice(0, filter.rows).map((pair) => (
            <li>
              <button type="button" onClick={() => setOpened(pair)}>
                <b>{percent(pair.score)}</b>
                <span>
                  {names.person(pair.a)} <span class="quiet">and</span> {names.person(pair.b)}
                </span>
                <small>
                  {[
                    pair.outside && 'from outside the class',
                    pair.score < threshold && 'below the threshold',
                    pair.oddities.length > 0 && `${counted(pair.oddities.length, 'rare thing')} shared`,
                    problems.length > 1 && problemOf(pair).title,
                  ]
                    .filter(Boolean)
                    .join(' · ')}
                </small>
              </button>
            </li>
          ))}
        </ol>
        {pairs.length > filter.rows && (
          <p class="filters">
            <button type="button" onClick={() => narrow({ rows: filter.rows + PAGE_ROWS })}>
              Show more pairs
            </button>
          </p>
        )}
        <p class="quiet note">
          Solutions of a few lines score too low to be worth a look, even if they are identical: there may be only one
          way to write them. Code that was given, or that most of a large class has, counts for nothing.
        </p>
      </section>
      <Skipped skipped={report.skipped} names={names} />
      {problems.map((problem) => (
        <ProblemOverview {...{ problem, threshold, names }} choose={showCluster} />
      ))}
      {opened && (
        <Modal onClose={() => setOpened(undefined)}>
          <header>
            <h2 id="compared">
              Score {percent(opened.score)}{' '}
              <small>
                {problemOf(opened).title} · pair {place + 1} of {pairs.length}
              </small>
            </h2>
            <form method="dialog" class="filters">
              {nameSwitch}
              {(['Previous', 'Next'] as const).map((word) => {
                const other = pairs[place + (word === 'Next' ? 1 : -1)];
                return (
                  <button
                    type="button"
                    aria-label={`${word} pair`}
                    aria-disabled={!other}
                    onClick={() => setOpened(other ?? opened)}
                  >
                    {word}
                  </button>
                );
              })}
              <button type="submit" autofocus>
                Close
              </button>
            </form>
          </header>
          <Comparison key={opened} pair={opened} problem={problemOf(opened)} {...{ names, textOf }} />
        </Modal>
      )}
    </div>
  );
}
