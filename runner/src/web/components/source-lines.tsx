/** A source line by line, so that comments can stand between the lines. */

import type { ComponentChildren, VNode } from 'preact';
import { type CommentedFile, linesOf } from '../../model/comments.ts';
import { Block } from './evidence.tsx';

/** More elements would freeze the page, so later lines stand in one block, unless one has a comment. */
const MAX_LINES = 5000;

/** Splits highlighted code. A span that crosses a line's end is closed there, and opened again on the next line. */
export function splitHighlighted(html: string): string[] {
  const open: string[] = [];
  return html.split('\n').map((line) => {
    const start = open.join('');
    for (const [tag] of line.matchAll(/<[^>]*>/g)) {
      if (tag === '</span>') open.pop();
      else open.push(tag);
    }
    return start + line + '</span>'.repeat(open.length);
  });
}

interface SourceLinesProps {
  file: CommentedFile;
  /** Gives a text as HTML, or nothing if it cannot. */
  highlight?(text: string): string | undefined;
  /** What stands in place of a line's number. */
  number?(line: number): ComponentChildren;
  /** What stands under a line in place of its comment. */
  under?(line: number, comment?: string): ComponentChildren;
  /** A line up to which even a long file is shown line by line. */
  through?: number;
}

function plainComment(_: number, text?: string): ComponentChildren {
  return text && <p class="comment">{text}</p>;
}

export function SourceLines({
  file,
  highlight,
  number = String,
  under = plainComment,
  through = 0,
}: SourceLinesProps): VNode {
  const lines = linesOf(file.text);
  const html = highlight?.(lines.join('\n'));
  const coloured = html === undefined ? undefined : splitHighlighted(html);
  const comments = new Map(file.comments.map(({ line, text }) => [line, text]));
  const count = file.comments.reduce((most, { line }) => Math.max(most, line), Math.max(through, MAX_LINES));
  return (
    <figure>
      <figcaption>{file.name}</figcaption>
      <div class="lines">
        {lines.slice(0, count).map((text, at) => (
          <div class="line">
            <span class="number">{number(at + 1)}</span>
            {coloured ? <code dangerouslySetInnerHTML={{ __html: coloured[at] }} /> : <code>{text}</code>}
            {under(at + 1, comments.get(at + 1))}
          </div>
        ))}
      </div>
      <Block label={`From line ${count + 1}`} text={lines.slice(count).join('\n')} />
    </figure>
  );
}
