import type { ProblemSimilarity, SimilarityReport } from '../../model/similarity.ts';
import { counted } from '../../model/units.ts';
import { inertLine } from '../text.ts';
import { alignColumns, clipped, paint, wrapped } from './style.ts';

const [MAX_PAIRS, MAX_CLUSTERS, MAX_MEMBERS, MAX_SKIPPED] = [15, 5, 8, 5];
const NAME_WIDTH = 44;
const UNSEEN =
  'Short solutions, and code that most of the class has, are not listed even if they are copies. Add --top 5 to see the closest pairs.';

function firstOf(lines: string[], most: number): string[] {
  return lines.length > most ? [...lines.slice(0, most), `… and ${lines.length - most} more`] : lines;
}

/** Namesakes are told apart by their ids. */
function namesOf({ authors }: SimilarityReport): Map<string, string> {
  const counts = new Map<string, number>();
  for (const { name } of authors) counts.set(name, (counts.get(name) ?? 0) + 1);
  return new Map(authors.map(({ id, name }) => [id, counts.get(name) === 1 ? name : `${name} (${id})`]));
}

function problemLines({ id, compared, clusters }: ProblemSimilarity, report: SimilarityReport, top?: number): string[] {
  const names = namesOf(report);
  const nameOf = (author: string): string => {
    const name = names.get(author);
    return name === undefined ? inertLine(author) : clipped(inertLine(name), NAME_WIDTH);
  };
  const pairs = report.pairs.filter(({ problem }) => problem === id);
  const count = pairs.filter(({ score }) => score >= report.threshold).length;
  const shown = pairs.slice(0, top ?? MAX_PAIRS);
  const rows = shown.map(({ a, b, score }) => [score.toFixed(2), nameOf(a), nameOf(b)]);
  const groups = clusters.map((all) => `Cluster of ${all.length}: ${firstOf(all.map(nameOf), MAX_MEMBERS).join(', ')}`);
  const worth = `${count === 0 ? 'no pair' : counted(count, 'pair')}${count === top ? ' or more' : ''} worth a look`;
  return [
    `${paint.bold(inertLine(id))}: ${counted(compared, 'solution')}, ${worth}`,
    ...[
      ...(rows.length > 0 ? alignColumns(rows) : []),
      ...(pairs.length > shown.length ? [`… and ${pairs.length - shown.length} more`] : []),
      ...firstOf(groups, MAX_CLUSTERS),
    ].flatMap((line) => wrapped(`  ${line}`, 4)),
    '',
  ];
}

/** With `top`, every listed pair is shown. */
export function similarityLines(report: SimilarityReport, top?: number): string[] {
  const { problems, pairs, skipped, threshold } = report;
  const reasons = skipped.map(({ path, reason }) => inertLine(`${path}: ${reason}`));
  const advice = `Scores run from 0 to 1, and a pair is worth a look from ${threshold}. Read the sources before you decide anything.`;
  return [
    ...(problems.length === 0 ? ['There are no solutions to compare.', ''] : []),
    ...problems.flatMap((problem) => problemLines(problem, report, top)),
    ...(reasons.length > 0 ? ['Not compared:', ...firstOf(reasons, MAX_SKIPPED).map((line) => `  ${line}`), ''] : []),
    ...(pairs.length > 0
      ? wrapped(advice, 0)
      : problems.some(({ compared }) => compared > 1)
        ? wrapped(UNSEEN, 0)
        : []),
  ];
}
