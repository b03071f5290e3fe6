/** Finds problems in the names of files and folders. */

import type { ProblemName, Wanted } from '../model/problem.ts';
import { stemOf } from '../storage/files.ts';

export type Named = Pick<ProblemName, 'id' | 'aliases' | 'wanted'>;

/** Runs of letters or of digits, split also where the case or the script changes. */
function wordsOf(text: string): string[] {
  // Plain names take a short cut, because compiling the Unicode patterns takes longer than judging a small case.
  if (/^[a-z\d .-]*$/.test(text)) return text.match(/[a-z]+|\d+/g) ?? [];
  const spaced = text
    .normalize('NFKC')
    .replace(
      /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})|(?<=[a-zA-Z])(?=\p{Lo})|(?<=\p{Lo})(?=[a-zA-Z])/gu,
      ' ',
    );
  return spaced.toLowerCase().match(/[\p{L}\p{M}]+|\p{N}+/gu) ?? [];
}

/** Separators count only between numbers: `crazyrobot` is `crazy-robot`, but `1-2` is not `12`. */
function joined(words: string[]): string {
  return words.reduce((text, word) => (/\d$/.test(text) && /^\d/.test(word) ? `${text} ${word}` : text + word), '');
}

export interface NameMatch {
  problem: string;
  length: number;
  /** The words of the name that are not the problem's. */
  rest: string[];
}

export class ProblemIndex {
  private readonly byKey = new Map<string, Set<string>>();
  private readonly problems: Named[];
  private readonly longest: number;

  constructor(problems: Named[]) {
    this.problems = problems;
    for (const { id, aliases } of problems) {
      for (const key of [id, ...aliases].map((name) => joined(wordsOf(name))).filter(Boolean)) {
        this.byKey.set(key, (this.byKey.get(key) ?? new Set<string>()).add(id));
      }
    }
    this.longest = Math.max(0, ...[...this.byKey.keys()].map(({ length }) => length));
  }

  wantedBy(problem: string | undefined): Wanted | undefined {
    return this.problems.find(({ id }) => id === problem)?.wanted;
  }

  /** Every problem whose id or alias stands as whole words in the name. */
  matches(name: string): NameMatch[] {
    const words = wordsOf(name);
    const found: NameMatch[] = [];
    for (let from = 0; from < words.length; from++) {
      for (let to = from + 1; to <= words.length; to++) {
        const key = joined(words.slice(from, to));
        if (key.length > this.longest) break;
        for (const problem of this.byKey.get(key) ?? [])
          found.push({ problem, length: key.length, rest: words.toSpliced(from, to - from) });
      }
    }
    return found;
  }

  /** The name less the longest id or alias in it. */
  ownWords(name: string): string {
    const [longest] = this.matches(name).sort((a, b) => b.length - a.length);
    return longest?.rest.join('_') ?? name;
  }

  /** The problem that the name is, with no other word. */
  exactly(name: string): string | undefined {
    const [problem, ...others] = this.byKey.get(joined(wordsOf(name))) ?? [];
    return others.length === 0 ? problem : undefined;
  }

  /** The problems that a path may be for: none, one, or several that tie. */
  ofPath(parts: string[]): string[] {
    const names = [...parts.slice(0, -1), stemOf(parts[parts.length - 1] ?? '')];
    // In `crazy-robot/cross-bomb-helper.py` the folder is the surer sign, though the file's match is as long.
    const exact = [...new Set(names.flatMap((name) => this.exactly(name) ?? []))];
    if (exact.length === 1 && names.slice(0, -1).some((name) => this.exactly(name))) return exact;
    const all = names.flatMap((name) => this.matches(name));
    const best = Math.max(...all.map(({ length }) => length));
    return [...new Set(all.filter(({ length }) => length === best).map(({ problem }) => problem))];
  }
}
