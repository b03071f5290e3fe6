/** Reads a class with its roster and the teacher's rules. Every mistake in them shows before anything is judged. */

import { gatherMistakes } from '../model/errors.ts';
import type { Gradebook } from '../model/gradebook.ts';
import type { Problem } from '../model/problem.ts';
import type { Adjustment, Author, Result } from '../model/report.ts';
import { maxScoreOf, totalOf } from '../model/scoring.ts';
import { shownPath } from '../storage/files.ts';
import { memo } from '../storage/memo.ts';
import { adjustmentsOf } from './adjust.ts';
import { readClass } from './class-folder.ts';
import type { Collection, Matching } from './collection.ts';
import { listDownload, type Scratch } from './download.ts';
import { type FindAuthor, GradingFile } from './grading-file.ts';
import { platformWarnings } from './platforms/warnings.ts';
import { recognise } from './recognise.ts';
import { blankGradebook, checkWorth, gradebookOf } from './roster/gradebook.ts';
import { Roster } from './roster/roster.ts';
import { readTable } from './roster/table.ts';
import { folded } from './roster/titles.ts';
import { Matches } from './teacher-matches.ts';

export interface ClassFiles {
  /** A folder or a zip file. */
  source: string;
  roster?: string;
  column?: string;
  grading?: string;
}

export interface Marking {
  adjust(results: Result[]): Adjustment[];
  gradebook?: Gradebook;
  warnings: string[];
}

export interface Intake {
  collection: Collection;
  /** Reads the marking rules and the gradebook, which can be checked only once the problems that count are known. */
  marking(problems: Problem[]): Marking;
}

function finderAmong(authors: Author[]): FindAuthor {
  const byId = new Map(authors.map((author) => [author.id, [author]]));
  const byName = new Map<string, Author[]>();
  for (const author of authors) memo(byName, folded(author.name), () => []).push(author);
  return (text) => byId.get(text) ?? byName.get(folded(text)) ?? [];
}

export async function readIntake(files: ClassFiles, given: Matching, scratch: Scratch): Promise<Intake> {
  const download = shownPath(files.source);
  const matching = { ...given, download };
  const read: { roster?: Roster; gradebook?: Gradebook; grading?: GradingFile } = {};
  await gatherMistakes<void>([
    () => {
      read.roster = files.roster === undefined ? undefined : new Roster(readTable(files.roster));
      read.gradebook = read.roster && gradebookOf(read.roster, files.column);
    },
    () => {
      read.grading = files.grading === undefined ? undefined : new GradingFile(files.grading, matching);
    },
  ]);
  const { roster, grading } = read;
  const onRoster = roster?.find.bind(roster);
  const matches = new Matches(download, grading?.matches(onRoster) ?? []);
  const { listing, layout, platform } = recognise(
    await listDownload(files.source, matching, scratch),
    matching,
    roster,
  );
  const collection = readClass(listing, matching, { layout, roster, matches, due: grading?.due });
  const { authors, submissions } = collection;

  const lateWork = new Set(submissions.filter(({ late }) => late).map(({ author, problem }) => `${problem}/${author}`));
  const lateStudents = new Set(roster?.sheet.students.filter(({ late }) => late).map(({ id }) => id));
  const isLate = (author: string, problem: string): boolean =>
    lateStudents.has(author) || lateWork.has(`${problem}/${author}`);

  const marking = (problems: Problem[]): Marking => {
    const maxScores = new Map(problems.map(({ id, groups }) => [id, maxScoreOf(groups)]));
    const full = totalOf([...maxScores.values()]);
    const rules = grading?.markRules(onRoster ?? finderAmong(authors), maxScores) ?? {
      penalties: new Map(),
      overrides: [],
    };
    const warnings = matches.unused().map((path) => `${grading?.shown}: matches: ${download} has no "${path}"`);
    if (grading?.due !== undefined && !listing.files.some((file) => layout?.(file)?.attempt))
      warnings.push(`${grading.shown}: late.due has no effect, as ${download} does not say when work was handed in`);
    if (roster && platform?.gradebook && roster.platform !== platform)
      warnings.push(
        `${roster.table.shown} is not ${platform.name}’s export, so ${platform.name} cannot import gradebook.csv`,
      );
    const placed = listing.files.flatMap((file) => layout?.(file) ?? []);
    const lateRules = { hasPenalty: 'penalty' in rules && !!rules.penalty, hasDue: grading?.due !== undefined };
    warnings.push(...platformWarnings({ download, platform, roster, placed, ...lateRules }));
    let { gradebook } = read;
    if (roster && gradebook) checkWorth(gradebook, roster, full);
    if (!roster && platform?.gradebook && full === 0)
      warnings.push('the problems that count are worth 0 points, so there is no gradebook.csv');
    else if (!roster && platform?.gradebook) {
      const title = files.column ?? problems.map((problem) => problem.title).join(', ');
      gradebook = blankGradebook(platform.gradebook, authors, title, full);
      warnings.push(
        `without ${platform.name}’s export as --roster, gradebook.csv has marks out of ${full} and knows of no excused students`,
      );
    }
    return { adjust: (results) => adjustmentsOf(results, isLate, rules), gradebook, warnings };
  };
  return { collection, marking };
}
