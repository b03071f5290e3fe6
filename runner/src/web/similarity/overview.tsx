/** The class as a whole: each problem's scores and clusters, and the work that was left out. */
import type { VNode } from 'preact';
import { listed } from '../../model/lists.ts';
import type { ProblemSimilarity, SimilarityReport } from '../../model/similarity.ts';
import { counted } from '../../model/units.ts';
import { Histogram } from './histogram.tsx';
import type { Names } from './names.ts';

export interface Cluster {
  problem: string;
  members: string[];
}

export function membersText(members: string[], names: Names): string {
  const named = members.map(names.person).sort(new Intl.Collator(undefined, { numeric: true }).compare);
  return listed(named);
}

interface ProblemProps {
  problem: ProblemSimilarity;
  threshold: number;
  names: Names;
  choose(cluster: Cluster): void;
}

export function ProblemOverview({ problem, threshold, names, choose }: ProblemProps): VNode {
  const { id, title, compared, clusters } = problem;
  return (
    <section class="card overview">
      <div>
        <h2>
          {title} <small>{counted(compared, 'solution')} compared</small>
        </h2>
        <Histogram problem={problem} score={threshold} label="Worth a look from" />
        <small>The bars count solutions by the score of their closest match.</small>
      </div>
      <div class="clusters">
        <h3>Clusters</h3>
        {clusters.length === 0 && <p class="quiet">No three solutions are joined by listed pairs.</p>}
        <ul>
          {clusters.map((members) => (
            <li>
              <button type="button" onClick={() => choose({ problem: id, members })}>
                <b>{members.length} solutions:</b> {membersText(members, names)}
              </button>
            </li>
          ))}
        </ul>
      </div>
    </section>
  );
}

export function Skipped({ skipped, names }: Pick<SimilarityReport, 'skipped'> & { names: Names }): VNode | null {
  return skipped.length > 0 ? (
    <details class="card" open={skipped.length < 10}>
      <summary>Not compared ({skipped.length})</summary>
      <ul>
        {skipped.map(({ path, reason }, at) => (
          <li>
            <b>{names.path(path, `Work ${at + 1}`)}</b>:{' '}
            {names.text(reason.replace(/\S*[/\\]\S*/g, (inner) => names.path(inner, 'a file')))}
          </li>
        ))}
      </ul>
    </details>
  ) : null;
}
