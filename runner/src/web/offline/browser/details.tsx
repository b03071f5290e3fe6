import { render, type VNode } from 'preact';
import type { Result } from '../../../model/report.ts';
import type { SourceFile } from '../../../model/submission.ts';
import { entryPath, scoreText } from '../../../reporters/text.ts';
import { Badge } from '../../components/badge.tsx';
import { Cases } from '../../components/cases.tsx';
import { highlighter } from '../../components/highlight.ts';
import { MarkSteps } from '../../components/mark.tsx';
import { Source } from '../../components/source.tsx';
import type { Packed, PackedMarks } from '../packed.ts';
import { unpack } from './unpack.ts';

interface DetailsProps {
  result: Result;
  files: SourceFile[];
  columns: PackedMarks['columns'];
  row: PackedMarks['rows'][number];
  at: number;
}

function Details({ result, files, columns, row, at }: DetailsProps): VNode {
  const [mark, column] = [row.marks[at], columns[at]];
  return (
    <>
      <header>
        <h2 id="opened">
          <Badge verdict={result.verdict} /> {row.name}{' '}
          <small>
            {result.problem} · {scoreText({ score: mark.mark, maxScore: column.worth })} · {entryPath(result)}
          </small>
        </h2>
        <button type="button" class="close" autofocus>
          Close
        </button>
      </header>
      <div class="columns">
        <div>
          {row.author !== null && <MarkSteps mark={mark} column={column} owner={row} reader="teacher" />}
          <Cases result={result} />
        </div>
        <div>
          {files.map((file) => (
            <Source file={file} highlight={highlighter(result.language)} />
          ))}
        </div>
      </div>
    </>
  );
}

export function enableDetails(grid: HTMLTableElement, dialog: HTMLDialogElement): void {
  let shared: Promise<[string[], PackedMarks]> | undefined;
  const open = async (number: string, row: number, at: number): Promise<void> => {
    shared ??= Promise.all([unpack<string[]>('texts'), unpack<PackedMarks>('marks')]);
    const [[texts, { columns, rows }], { result: own, files }] = await Promise.all([
      shared,
      unpack<Packed>(`result-${number}`),
    ]);
    const result: Result = {
      ...own,
      cases: own.cases.map((item) => ({
        ...item,
        input: texts[item.input ?? -1],
        expected: texts[item.expected ?? -1],
      })),
    };
    render(<Details key={number} result={result} files={files} columns={columns} row={rows[row]} at={at} />, dialog);
    if (!dialog.open) dialog.showModal();
    dialog.scrollTop = 0;
  };
  grid.addEventListener('click', ({ target }) => {
    const button = (target as Element).closest<HTMLElement>('[data-result]');
    const cell = button?.closest('td');
    if (button?.dataset.result && cell)
      void open(button.dataset.result, Number(cell.parentElement?.dataset.row), cell.cellIndex - 1);
  });
  dialog.addEventListener('click', ({ target }) => {
    if (target === dialog || (target as Element).matches('.close')) dialog.close();
  });
}
