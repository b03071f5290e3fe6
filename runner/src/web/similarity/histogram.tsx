/** Where a score stands among the class's. */
import type { VNode } from 'preact';
import type { ProblemSimilarity } from '../../model/similarity.ts';
import { counted } from '../../model/units.ts';

const [LEFT, WIDTH, BASE, TALLEST] = [14, 320, 78, 52];

export function percent(score: number): string {
  return `${Math.round(score * 100)}%`;
}

/** The histogram knows a score only to its bar, so the sentence speaks of the bar's lower end. */
export function standingText({ histogram, compared }: ProblemSimilarity, score: number): string {
  const bar = Math.min(histogram.length - 1, Math.floor(score * histogram.length));
  const count = histogram.slice(bar).reduce((sum, own) => sum + own, 0);
  return `${count} of ${counted(compared, 'solution')} ${count === 1 ? 'has' : 'have'} a match of ${percent(bar / histogram.length)} or more.`;
}

interface HistogramProps {
  problem: ProblemSimilarity;
  /** The score at which a line is drawn, and what it is. */
  score: number;
  label: string;
}

export function Histogram({ problem, score, label }: HistogramProps): VNode {
  const { histogram } = problem;
  const [most, step, x] = [Math.max(1, ...histogram), WIDTH / histogram.length, LEFT + score * WIDTH];
  return (
    <svg
      class="histogram"
      viewBox={`0 0 ${WIDTH + 2 * LEFT} ${BASE + 14}`}
      role="img"
      aria-label={`Each solution’s highest score. ${standingText(problem, score)}`}
    >
      {histogram.map((count, at) => {
        const height = Math.max(1.5, (count / most) * TALLEST);
        return (
          count > 0 && (
            <g>
              <rect x={LEFT + at * step + 1} y={BASE - height} width={step - 2} height={height} />
              <text x={LEFT + (at + 0.5) * step} y={BASE - height - 2}>
                {count}
              </text>
            </g>
          )
        );
      })}
      <path class="base" d={`M${LEFT} ${BASE}h${WIDTH}`} />
      {[0, 0.25, 0.5, 0.75, 1].map((share) => (
        <text class="axis" x={LEFT + share * WIDTH} y={BASE + 11}>
          {percent(share)}
        </text>
      ))}
      <path class="marker" d={`M${x} 2V${BASE}`} />
      <text class={score > 0.5 ? 'before' : 'after'} x={x + (score > 0.5 ? -4 : 4)} y={9}>
        {label} {percent(score)}
      </text>
    </svg>
  );
}
