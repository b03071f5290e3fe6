/** One side of a pair: its files, with the matching lines coloured. */
import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { LineRange } from '../../model/similarity.ts';
import { highlighter } from '../components/highlight.ts';
import { SourceLines } from '../components/source-lines.tsx';
import type { Names } from './names.ts';

const COLOURS = 5;
const LANGUAGES: Record<string, string> = {
  cs: 'csharp',
  go: 'go',
  java: 'java',
  kt: 'kotlin',
  py: 'python',
  rs: 'rust',
  swift: 'swift',
  ...Object.fromEntries(['c', 'h', 'cc', 'cpp', 'cxx', 'hpp'].map((extension) => [extension, 'cpp'])),
  ...Object.fromEntries(['js', 'mjs', 'cjs', 'ts', 'mts'].map((extension) => [extension, 'typescript'])),
};

export function colourOf(region: number): string {
  return `colour-${region % COLOURS}`;
}

interface Marking {
  regions: LineRange[];
  /** The region or the oddity that is being looked at. */
  chosen?: LineRange;
  choose(region: number): void;
}

interface FileProps extends Marking {
  path: string;
  name: string;
  text: string;
  names: Names;
}

function MarkedFile({ path, name, text, names, regions, chosen, choose }: FileProps): VNode {
  const shown = useMemo(() => names.text(text), [names, text]);
  const highlight = useMemo(() => {
    const colour = highlighter(LANGUAGES[path.slice(path.lastIndexOf('.') + 1).toLowerCase()] ?? '');
    let html: string | undefined;
    return (code: string) => (html ??= colour(code));
  }, [shown]);
  const regionAt: number[] = [];
  // Where regions overlap, the chosen one is drawn over the others.
  for (const range of [...regions, chosen]) {
    const at = range?.path === path ? regions.indexOf(range) : -1;
    if (range && at >= 0) for (let line = range.from; line <= range.to; line++) regionAt[line] = at;
  }
  const own = chosen?.path === path ? chosen : undefined;
  const number = (line: number): VNode => {
    const region: number | undefined = regionAt[line];
    const isChosen = own && own.from <= line && line <= own.to;
    return (
      <span class={`${region === undefined ? '' : colourOf(region)}${isChosen ? ' chosen' : ''}`} data-region={region}>
        {region !== undefined && regionAt[line - 1] !== region && (
          <button type="button" aria-label={`Match ${region + 1}`} onClick={() => choose(region)}>
            {region + 1}
          </button>
        )}
        {line}
      </span>
    );
  };
  const through = Math.max(regionAt.length, own?.to ?? 0);
  return <SourceLines file={{ name, text: shown, comments: [] }} {...{ highlight, number, through }} />;
}

interface SideProps extends Marking {
  title: string;
  files: { path: string; text?: string }[];
  names: Names;
  /** It changes with every choice, so that choosing a region again brings it back into view. */
  choice: unknown;
}

export function Side({ title, files, names, choice, ...marking }: SideProps): VNode {
  const pane = useRef<HTMLDivElement>(null);
  const wasClicked = useRef(false);
  useLayoutEffect(() => {
    const first = pane.current?.querySelector('.chosen');
    // The side that was clicked stays still under the pointer.
    if (pane.current && first && !wasClicked.current)
      pane.current.scrollTop += first.getBoundingClientRect().top - pane.current.getBoundingClientRect().top - 48;
    wasClicked.current = false;
  }, [choice]);
  const onPointerUp = ({ target }: PointerEvent): void => {
    const region = (target as Element).closest('.line')?.querySelector<HTMLElement>('[data-region]')?.dataset.region;
    if (region === undefined || (target as Element).matches('button')) return;
    wasClicked.current = true;
    marking.choose(Number(region));
  };
  return (
    <section class="side" aria-label={title}>
      <h3>{title}</h3>
      <div class="pane" ref={pane} tabIndex={0} onPointerUp={onPointerUp}>
        {files.map(({ path, text }, at) => {
          const name = names.path(path, `File ${at + 1}`);
          return text === undefined ? (
            <p class="hint">{name} could not be read.</p>
          ) : (
            <MarkedFile key={path} {...{ path, name, text, names }} {...marking} />
          );
        })}
      </div>
    </section>
  );
}
