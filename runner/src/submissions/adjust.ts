/** Late penalties and overrides, applied to judged work. */
import type { Adjustment, Result } from '../model/report.ts';

export interface MarkRules {
  /** The percentage of its mark that late work loses. */
  penalty?: number;
  /** Penalties by author, which apply whatever the platform says about lateness. */
  penalties: Map<string, number>;
  overrides: Adjustment[];
}

/** An override is final. Late work is marked as such even where it loses nothing. */
export function adjustmentsOf(
  results: Result[],
  isLate: (author: string, problem: string) => boolean,
  { penalty = 0, penalties, overrides }: MarkRules,
): Adjustment[] {
  const overridden = new Set(overrides.map(({ author, problem }) => `${problem}/${author}`));
  const late = results.flatMap(({ author, problem, exactScore }): Adjustment[] => {
    if (author === null || exactScore === null || overridden.has(`${problem}/${author}`)) return [];
    if (!isLate(author, problem) && !penalties.get(author)) return [];
    const share = penalties.get(author) ?? penalty;
    const comment = share > 0 ? `late, ${share}% off` : 'late, no penalty';
    return [{ author, problem, kind: 'late', mark: (exactScore * (100 - share)) / 100, comment }];
  });
  return [...late, ...overrides];
}
