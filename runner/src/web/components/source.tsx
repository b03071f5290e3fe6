import type { VNode } from 'preact';
import type { SourceFile } from '../../model/submission.ts';

/** `highlight` gives a text as HTML, or nothing if it cannot. */
export function Source({ file, highlight }: { file: SourceFile; highlight?(text: string): string | undefined }): VNode {
  const code = file.text.replace(/\n$/, '');
  const numbers = code.split('\n').map((_, at) => at + 1);
  const coloured = highlight?.(code);
  const shown = coloured === undefined ? <code>{code}</code> : <code dangerouslySetInnerHTML={{ __html: coloured }} />;
  return (
    <figure>
      <figcaption>{file.name}</figcaption>
      <div class="source" tabIndex={0}>
        <pre aria-hidden="true">{numbers.join('\n')}</pre>
        <pre>{shown}</pre>
      </div>
    </figure>
  );
}
