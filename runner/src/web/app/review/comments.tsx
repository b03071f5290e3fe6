/** A submission's files, with a way to comment on each line. */

import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { highlighter } from '../../components/highlight.ts';
import { SourceLines } from '../../components/source-lines.tsx';
import { Button, Form } from '../actions.tsx';
import { api } from '../api.ts';
import { confirmed } from '../confirm.tsx';
import { DraftField } from './draft-field.tsx';
import type { Drafts } from './drafts.ts';
import type { Work } from './work.tsx';

export interface Editing {
  assignment: string;
  drafts: Drafts;
  reload(): Promise<void>;
}

interface Place {
  submission: number;
  file: number;
  line: number;
}

/** Names a line's draft, and is the id of its number. */
function fieldOf({ submission, file, line }: Place): string {
  return `line-${submission}-${file}-${line}`;
}

export function submissionsWithDrafts(drafts: Drafts): string[] {
  return [...new Set(drafts.fields().flatMap((field) => /^line-(\d+)/.exec(field)?.[1] ?? []))];
}

function Comment({
  place,
  saved = '',
  isAsked,
  open,
  editing,
}: {
  place: Place;
  saved?: string;
  isAsked: boolean;
  open(): void;
  editing: Editing;
}): VNode {
  const { assignment, drafts, reload } = editing;
  const field = fieldOf(place);
  const draft = drafts.get(field);
  const box = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => void (isAsked && box.current?.focus()), [isAsked]);
  const toLine = (): void => document.getElementById(field)?.focus();
  const save = async (text: string): Promise<void> => {
    const body = { ...place, text, replaces: saved };
    await api.PUT('/api/assignments/{id}/comments', { params: { path: { id: assignment } }, body }).finally(reload);
    if (drafts.get(field) === text && box.current?.form?.contains(document.activeElement)) toLine();
    drafts.settle(field, text);
  };
  const isUntouched = (): boolean => drafts.get(field) === saved;
  const discard = async (): Promise<void> => {
    if (!isUntouched() && !(await confirmed('Discard what you typed?', 'Discard'))) return;
    drafts.set(field);
    toLine();
  };
  const remove = async (): Promise<void> => {
    if (!(await confirmed(`Delete the comment on line ${place.line}?`, 'Delete'))) return;
    toLine();
    await save('');
  };
  const leave = (): void => {
    toLine();
    drafts.settle(field, saved);
  };
  return (
    <div class="comment">
      {saved && <p>{saved}</p>}
      {draft === undefined ? (
        <div class="filters">
          <Button action={open}>Edit</Button>
          <Button action={remove}>Delete</Button>
        </div>
      ) : (
        <Form action={() => save(drafts.get(field) ?? '')}>
          <DraftField
            boxRef={box}
            rows={3}
            label={`Comment on line ${place.line}`}
            read={() => drafts.get(field) ?? ''}
            write={(text) => drafts.set(field, text)}
            onEscape={leave}
          />
          <div class="filters">
            <button type="submit" class="primary">
              Save comment
            </button>
            <Button action={discard}>Cancel</Button>
            <small>Not saved yet</small>
          </div>
        </Form>
      )}
    </div>
  );
}

/** The up and down keys go through the lines of every file on the page. */
function stepLine(event: KeyboardEvent): void {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const all = [...document.querySelectorAll<HTMLElement>('.number button')];
  all[all.indexOf(event.currentTarget as HTMLElement) + step]?.focus();
}

export function CommentedCode({ work, editing }: { work: Work; editing: Editing }): VNode {
  const { drafts } = editing;
  const [asked, setAsked] = useState('');
  // The request for the focus is over once it has been drawn.
  useLayoutEffect(() => setAsked(''), [asked]);
  return (
    <>
      {work.files.map((file, at) => {
        const placeOf = (line: number): Place => ({ submission: work.id, file: at, line });
        const open = (line: number): void => {
          const field = fieldOf(placeOf(line));
          drafts.set(field, drafts.get(field) ?? file.comments.find((other) => other.line === line)?.text ?? '');
          setAsked(field);
        };
        return (
          <SourceLines
            file={file}
            highlight={highlighter(work.language)}
            number={(line) => (
              <button
                type="button"
                id={fieldOf(placeOf(line))}
                tabIndex={line === 1 ? 0 : -1}
                aria-label={`Line ${line} of ${file.name}`}
                onClick={() => open(line)}
                onKeyDown={stepLine}
              >
                {line}
              </button>
            )}
            under={(line, saved) => {
              const field = fieldOf(placeOf(line));
              return (
                (saved || drafts.get(field) !== undefined) && (
                  <Comment
                    place={placeOf(line)}
                    saved={saved}
                    isAsked={asked === field}
                    open={() => open(line)}
                    editing={editing}
                  />
                )
              );
            }}
          />
        );
      })}
    </>
  );
}
