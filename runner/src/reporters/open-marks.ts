/** What a run left open, counted by cause, with what the teacher can do about each. */

import type { Doubt, Report, Unmatched } from '../model/report.ts';
import { counted } from '../model/units.ts';
import { memo } from '../storage/memo.ts';
import { rulesFile } from './class-text.ts';
import { gridOf } from './grid.ts';

type Cause = Doubt | 'fault' | 'time' | 'manual';

/** Advice that replaces the command line's. */
export type OpenAdvice = Partial<Record<Cause, string>>;

const adviceFor = (rules: string): Record<Cause, string> => ({
  entry: 'several files could be the solution. Under matches, give the right one its problem.',
  problem: 'the file’s name does not tell its problem. Say which under matches, or pass --problem.',
  author: 'it is not known whose the work is. Name its author under matches, or mend the roster.',
  format:
    'the work is in no language that Umpire knows. Ask for its source files, name its language under matches, or give an override.',
  unreadable: 'a file cannot be read. Ask for it again, or ignore it under matches.',
  fault: 'the judge or the problem broke down (JE). Mend what the message names, and run again.',
  time: `a late rule needs to know when the work was handed in. In ${rules}, give the time under late.handedIn, a penalty under late.authors, or a score under overrides.`,
  manual: `a person has yet to mark the work. Fill in the sheet ${rules.replace(/yaml$/, 'marks.csv')}, and run again.`,
});

/** Entries that differ only in their files, in the order of the first of each. */
export function alikeEntries(unmatched: Unmatched[]): Unmatched[][] {
  const groups = new Map<string, Unmatched[]>();
  for (const entry of unmatched) {
    const { kind, doubt, reason } = entry;
    const namesFiles = kind === 'superseded' || doubt === 'entry' || doubt === 'author';
    memo(groups, `${kind} ${namesFiles ? doubt : reason}`, () => []).push(entry);
  }
  return [...groups.values()];
}

/** A heading and a sentence for each cause; nothing, where every mark is settled. */
export function openMarksText(report: Report, ownAdvice?: OpenAdvice): string[] {
  const byAuthor = new Map<string | undefined, Unmatched[]>();
  for (const entry of report.unmatched) if (entry.kind === 'source') memo(byAuthor, entry.author, () => []).push(entry);
  const advice = { ...adviceFor(rulesFile(report.marks?.assignment)), ...ownAdvice };
  const causes = gridOf(report).flatMap(({ author, marks }) =>
    marks.flatMap(({ open, work }, at): Cause[] => {
      if (author === null || !open || open === 'waiting') return [];
      if (open !== 'unmatched') return [open];
      const own = byAuthor.get(work?.author || author) ?? [];
      return [(own.find(({ problem }) => problem === report.problems[at].id) ?? own[0]).doubt ?? 'author'];
    }),
  );
  const ownerless = report.authors.length > 0 ? (byAuthor.get(undefined)?.length ?? 0) : 0;
  const lines = (Object.keys(advice) as Cause[]).flatMap((cause) => {
    const marks = causes.filter((other) => other === cause).length;
    const counts = [
      marks > 0 && counted(marks, 'mark'),
      cause === 'author' && ownerless > 0 && counted(ownerless, 'upload'),
    ];
    return counts.some(Boolean) ? [`${counts.filter(Boolean).join(' and ')}: ${advice[cause]}`] : [];
  });
  const heading =
    causes.length > 0 ? `${counted(causes.length, 'mark is', 'marks are')} left open.` : 'Some work was not judged.';
  return lines.length > 0 ? [heading, ...lines] : [];
}
