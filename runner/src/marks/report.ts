/** Between a report and its marks. */

import type { ClassMarks, Mark } from '../model/marks.ts';
import type { Adjustment, Report, Result } from '../model/report.ts';
import { marksOf } from './marks.ts';
import type { HandIn, ManualMark, MarkRules, Work } from './rules.ts';
import { markedAuthors } from './teams.ts';

export function workOf({ problem, path, exactScore, verdict }: Result, author: string): Work {
  return { author, problem, path, score: exactScore ?? 'fault', accepted: verdict === 'AC' };
}

/** Work that could not be matched is open for each problem that it may be for, unless its author has a result there. */
export function worksOf(
  { problems, results, unmatched }: Pick<Report, 'problems' | 'results' | 'unmatched'>,
  handInOf?: (result: Result) => HandIn,
): Work[] {
  const works = results.flatMap((result) =>
    result.author === null ? [] : [{ ...workOf(result, result.author), ...handInOf?.(result) }],
  );
  const judged = new Set(works.map(({ author, problem }) => `${problem}/${author}`));
  for (const { kind, author, problem: only, path } of unmatched) {
    if (kind !== 'source' || author === undefined) continue;
    for (const { id: problem } of problems)
      if ((only ?? problem) === problem && !judged.has(`${problem}/${author}`))
        works.push({ author, problem, path, score: 'unmatched' });
  }
  return works;
}

/** What a report's `adjustments` say of a mark that is not simply its result's score. */
function adjustmentOf({ exact, steps }: Mark, author: string, problem: string): Adjustment[] {
  const changes = steps.filter(({ kind }) => kind !== 'tests');
  if (exact === null || changes.length === 0) return [];
  const shown = changes.slice(
    Math.max(
      0,
      changes.findLastIndex(({ kind }) => kind === 'override'),
    ),
  );
  const kind = shown.every((step) => step.kind === 'late') ? 'late' : 'override';
  const comment = shown.flatMap(({ text }) => text || []).join('; ');
  return [{ author, problem, kind, mark: exact, comment }];
}

function adjustmentsOf({ columns, authors }: ClassMarks): Adjustment[] {
  const all = authors.flatMap(({ author, marks }) =>
    marks.flatMap((mark, at) => (columns[at].manual ? [] : adjustmentOf(mark, author, columns[at].id))),
  );
  return [...all.filter(({ kind }) => kind === 'late'), ...all.filter(({ kind }) => kind !== 'late')];
}

/** The report with its class marked. A team is no author, and no member misses what the team handed in. */
export function markedReport<Some extends Report>(
  report: Some,
  works: Work[],
  rules: MarkRules,
  manual: ManualMark[] = [],
): Some & { marks: ClassMarks } {
  const authors = markedAuthors(report.authors, rules);
  const marks = marksOf(
    authors.map(({ id }) => id),
    works,
    rules,
    manual,
  );
  return withMarks({ ...report, authors }, marks);
}

export function withMarks<Some extends Report>(report: Some, marks: ClassMarks): Some & { marks: ClassMarks } {
  const missing = marks.authors.flatMap(({ author, marks: own }) =>
    marks.columns.flatMap(({ id, manual }, at) => (manual || own[at].work ? [] : [{ author, problem: id }])),
  );
  return { ...report, marks, missing, adjustments: adjustmentsOf(marks) };
}
