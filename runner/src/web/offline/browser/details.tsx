import { render, type VNode } from 'preact';
import type { Result } from '../../../model/report.ts';
import type { SourceFile } from '../../../model/submission.ts';
import { entryPath, ownerOf, scoreText } from '../../../reporters/text.ts';
import { Badge } from '../../components/badge.tsx';
import { Cases } from '../../components/cases.tsx';
import { highlighter } from '../../components/highlight.ts';
import { Source } from '../../components/source.tsx';
import type { Packed } from '../packed.ts';

function Details({ result, files, steps }: { result: Result; files: SourceFile[]; steps: string }): VNode {
  return (
    <>
      <header>
        <h2 id="opened">
          <Badge verdict={result.verdict} /> {ownerOf(result)}{' '}
          <small>
            {result.problem} · {scoreText(result)} · {entryPath(result)}
          </small>
        </h2>
        <button type="button" class="close" autofocus>
          Close
        </button>
      </header>
      <div class="columns">
        <div>
          {steps && <p class="hint">{steps}</p>}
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

function unpack<T>(id: string): Promise<T> {
  const bytes = Uint8Array.from(atob(document.getElementById(id)?.textContent ?? ''), (byte) => byte.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate-raw'))).json();
}

export function enableDetails(grid: HTMLTableElement, dialog: HTMLDialogElement): void {
  let sharedTexts: Promise<string[]> | undefined;
  const open = async (number: string, steps: string): Promise<void> => {
    sharedTexts ??= unpack('texts');
    const [texts, { result: own, files }] = await Promise.all([sharedTexts, unpack<Packed>(`result-${number}`)]);
    const result: Result = {
      ...own,
      cases: own.cases.map((item) => ({
        ...item,
        input: texts[item.input ?? -1],
        expected: texts[item.expected ?? -1],
      })),
    };
    render(<Details key={number} result={result} files={files} steps={steps} />, dialog);
    if (!dialog.open) dialog.showModal();
    dialog.scrollTop = 0;
  };
  grid.addEventListener('click', ({ target }) => {
    const button = (target as Element).closest<HTMLElement>('[data-result]');
    if (button?.dataset.result) void open(button.dataset.result, button.title);
  });
  dialog.addEventListener('click', ({ target }) => {
    if (target === dialog || (target as Element).matches('.close')) dialog.close();
  });
}
