/** A page for one student. It has no script, so it reads the same in a learning platform's preview. */

import type { VNode } from 'preact';
import type { CommentedWork } from '../../model/comments.ts';
import type { ClassMarks, MarkColumn } from '../../model/marks.ts';
import { redact } from '../../model/redact.ts';
import type { Report, Result } from '../../model/report.ts';
import type { SourceFile } from '../../model/submission.ts';
import { pageNames } from '../../reporters/files.ts';
import { gridOf, type Row } from '../../reporters/grid.ts';
import { memo } from '../../storage/memo.ts';
import { Badge } from '../components/badge.tsx';
import { Cases } from '../components/cases.tsx';
import { Points } from '../components/mark.tsx';
import { Source } from '../components/source.tsx';
import { SourceLines } from '../components/source-lines.tsx';
import { Leftovers } from './leftovers.tsx';
import { plainPage } from './page.tsx';
import { Summary } from './summary.tsx';

export type SourcesOf = (result: Result) => SourceFile[];

interface ColumnProps {
  column: MarkColumn;
  result: Result;
  at: number;
  sourcesOf: SourcesOf;
  commented: CommentedWork[];
}

function Sources({ result, sourcesOf, commented }: Pick<ColumnProps, 'result' | 'sourcesOf' | 'commented'>): VNode {
  const own = commented.find(({ path }) => path === result.path);
  return (
    <>
      {own
        ? own.files.map((file) => <SourceLines file={file} />)
        : sourcesOf(result).map((file) => <Source file={file} />)}
    </>
  );
}

function Column({ column, result, at, sourcesOf, commented }: ColumnProps): VNode {
  return (
    <section class="card" id={`problem-${at}`}>
      <h2>
        <Badge verdict={result.verdict} /> {column.title}{' '}
        {result.entry && (
          <small>
            Started from <code>{result.entry}</code>.
          </small>
        )}
      </h2>
      <Cases result={result} />
      <Sources result={result} sourcesOf={sourcesOf} commented={commented} />
    </section>
  );
}

export function feedbackPage(
  { columns, worth }: ClassMarks,
  row: Row,
  unmatched: Report['unmatched'],
  sourcesOf: SourcesOf,
  commented: CommentedWork[] = [],
): string {
  const others = commented.filter(
    ({ path }) => !row.cells.some((cell) => typeof cell === 'object' && cell.path === path),
  );
  const cells = row.cells.map((cell) => (typeof cell === 'object' ? redact(cell) : cell));
  return plainPage(
    `Feedback for ${row.name}`,
    <main>
      <h1>
        {row.name} <Points mark={row.total} worth={worth} />
      </h1>
      <Summary columns={columns} row={{ ...row, cells }} />
      {cells.map(
        (cell, at) =>
          typeof cell === 'object' && (
            <Column column={columns[at]} result={cell} at={at} sourcesOf={sourcesOf} commented={commented} />
          ),
      )}
      {others.map(({ problem, path, files }) => (
        <section class="card">
          <h2>
            Comments on other work{' '}
            <small>
              {problem} · {path}
            </small>
          </h2>
          {files.map((file) => (
            <SourceLines file={file} />
          ))}
        </section>
      ))}
      {unmatched.length > 0 && (
        <section class="card">
          <h2>Files that were not judged</h2>
          <Leftovers entries={unmatched} />
        </section>
      )}
    </main>,
  );
}

/** Each author's page by its file name. */
export function* feedbackPages(report: Report, sourcesOf: SourcesOf): Generator<[name: string, page: string]> {
  if (!report.marks) return;
  const teams = new Map(report.marks.authors.map(({ author, team }) => [author, team]));
  // A team's files are all its members', whoever handed them in.
  const ownerOf = (author: string): string => teams.get(author) ?? author;
  const unmatched = new Map<string, Report['unmatched']>();
  for (const entry of report.unmatched)
    if (entry.author !== undefined) memo(unmatched, ownerOf(entry.author), () => []).push(entry);
  const names = pageNames(report);
  for (const row of gridOf(report)) {
    if (row.author === null) continue;
    const name = names.get(row.author) as string;
    yield [name, feedbackPage(report.marks, row, unmatched.get(ownerOf(row.author)) ?? [], sourcesOf)];
  }
}
