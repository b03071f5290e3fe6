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

/** A reference of such a name says nothing about which problem a file is for. */
const COMMON_NAME = /^(reference|solution|main|index|app|program|__\w+__)$/i;

export class ProblemIndex {
  private readonly byKey = new Map<string, Set<string>>();
  private readonly problems: Named[];
  private readonly longest: number;
  private byModule?: ProblemIndex;

  constructor(problems: Named[], namesOf = ({ id, aliases }: Named): string[] => [id, ...aliases]) {
    this.problems = problems;
    for (const problem of problems) {
      for (const key of namesOf(problem)
        .map((name) => joined(wordsOf(name)))
        .filter(Boolean)) {
        this.byKey.set(key, (this.byKey.get(key) ?? new Set<string>()).add(problem.id));
      }
    }
    this.longest = Math.max(0, ...[...this.byKey.keys()].map(({ length }) => length));
  }

  wantedBy(problem: string | undefined): Wanted | undefined {
    return this.problems.find(({ id }) => id === problem)?.wanted;
  }

  /** Where cases call into a solution, students are told to name their files as the reference's are named. */
  private get modules(): ProblemIndex {
    const stemsOf = ({ wanted }: Named): string[] => (wanted?.named ?? []).map(stemOf);
    this.byModule ??= new ProblemIndex(this.problems, (one) => stemsOf(one).filter((stem) => !COMMON_NAME.test(stem)));
    return this.byModule;
  }

  /** Whether a file's own name says that it is for one of these problems. */
  isNamedFor(name: string, problems: string[]): boolean {
    const isExact = (problem: string): boolean => this.wantedBy(problem)?.named?.includes(name) ?? false;
    const found = [this, this.modules].flatMap((index) => index.matches(stemOf(name)));
    return problems.some(isExact) || found.some(({ problem }) => problems.includes(problem));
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
    const byId = names.flatMap((name) => this.matches(name));
    const all = byId.length > 0 ? byId : this.modules.matches(names[names.length - 1]);
    const best = Math.max(...all.map(({ length }) => length));
    return [...new Set(all.filter(({ length }) => length === best).map(({ problem }) => problem))];
  }
}
