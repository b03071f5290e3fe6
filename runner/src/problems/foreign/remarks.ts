import { InputError } from '../../model/errors.ts';
import { listed } from '../../model/lists.ts';
import { memo } from '../../storage/memo.ts';

const MAX_MISTAKES = 200;

/** What has been found wrong with a package, and what was left out of it. */
export class Remarks {
  readonly notes: string[] = [];
  protected readonly mistakes: string[] = [];
  /** For each thing that was left out, its place in `notes` and all the files that it was found in. */
  private readonly leftOut = new Map<string, { at: number; names: Set<string> }>();

  /** Warns once of each `what`, however many files it is found in. */
  leaveOut(what: string, names: string[]): void {
    if (names.length === 0) return;
    const known = memo(this.leftOut, what, () => ({ at: this.notes.length, names: new Set<string>() }));
    for (const name of names) known.names.add(name);
    this.notes[known.at] = `${what}: ${listed(known.names)}`;
  }

  throwMistakes(): void {
    if (this.mistakes.length > 0) throw new InputError([...new Set(this.mistakes)].slice(0, MAX_MISTAKES));
  }
}
