/** A student's code between visits. Whatever replaces a draft first adds it to the earlier drafts. */
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { SourceFile } from '../../../model/submission.ts';
import { currentAccount } from '../api.ts';
import { keep, recall, unsavedKeys } from './storage.ts';

const KEPT_DRAFTS = 20;

export interface EarlierDraft {
  time: string;
  files: SourceFile[];
}

export function keyFor(what: string, ...parts: string[]): string {
  return JSON.stringify([what, currentAccount(), ...parts]);
}

export function hasUnsavedDrafts(): boolean {
  return unsavedKeys().some((key) => ['files', 'earlier'].some((what) => key.startsWith(keyFor(what).slice(0, -1))));
}

addEventListener('beforeunload', (event) => hasUnsavedDrafts() && event.preventDefault());

function listIn<Item>(json = '[]'): Item[] {
  try {
    return JSON.parse(json);
  } catch {
    return [];
  }
}

function areSame(a: SourceFile[], b: SourceFile[]): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

export class Draft {
  files: SourceFile[] = [];
  private readonly key: string;
  private readonly earlierKey: string;
  private readonly starter: SourceFile[];
  /** What the storage held when this tab last looked. */
  private seen?: string;

  constructor(userName: string, problem: string, language: string, starter: SourceFile[]) {
    this.key = keyFor('files', problem, language);
    this.earlierKey = keyFor('earlier', problem, language);
    this.starter = starter;
    // The first release kept one text, under the user's name.
    const text = recall(JSON.stringify(['draft', userName, problem, language]));
    this.files = text === undefined ? starter : [{ name: starter[0].name, text }];
    this.refresh();
  }

  get earlier(): EarlierDraft[] {
    return listIn(recall(this.earlierKey));
  }

  /** Takes up what another tab has written. */
  refresh(): void {
    this.seen = recall(this.key);
    const files = listIn<SourceFile>(this.seen);
    if (files.length > 0) this.files = files;
  }

  private setAside(files: SourceFile[]): void {
    if (files.every(({ text }) => text === '') || areSame(files, this.starter)) return;
    const others = this.earlier.filter((other) => !areSame(other.files, files));
    keep(this.earlierKey, JSON.stringify([{ time: new Date().toISOString(), files }, ...others].slice(0, KEPT_DRAFTS)));
  }

  edit(files: SourceFile[]): void {
    // A tab that was asleep has not heard what another wrote.
    const stored = recall(this.key);
    if (stored !== this.seen) this.setAside(listIn(stored));
    this.files = files;
    this.seen = JSON.stringify(files);
    keep(this.key, this.seen);
  }

  replace(files: SourceFile[]): void {
    if (!areSame(files, this.files)) this.setAside(this.files);
    this.edit(files);
  }
}

export interface DraftInUse extends Pick<Draft, 'files' | 'edit' | 'replace'> {
  earlier: EarlierDraft[];
}

export function useDraft(...given: ConstructorParameters<typeof Draft>): DraftInUse {
  const draft = useMemo(() => new Draft(...given), given.slice(1, 3));
  const [, setRound] = useState(0);
  const redraw = (): void => setRound((round) => round + 1);
  useEffect(() => {
    const leaving = new AbortController();
    const refresh = (): void => {
      draft.refresh();
      redraw();
    };
    for (const event of ['storage', 'focus', 'pageshow']) addEventListener(event, refresh, { signal: leaving.signal });
    return () => leaving.abort();
  }, [draft]);
  const drawing = (change: 'edit' | 'replace') => (files: SourceFile[]) => {
    draft[change](files);
    redraw();
  };
  return {
    get files() {
      return draft.files;
    },
    earlier: draft.earlier,
    edit: drawing('edit'),
    replace: drawing('replace'),
  };
}
