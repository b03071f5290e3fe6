/** Reads a class with its roster and the teacher's rules. Every mistake in them shows before anything is judged. */

import { columnsOf } from '../marks/marks.ts';
import type { MarkRules } from '../marks/rules.ts';
import type { Gradebook } from '../model/gradebook.ts';
import type { Problem } from '../model/problem.ts';
import { maxScoreOf, totalOf } from '../model/scoring.ts';
import { readClass } from './class-folder.ts';
import type { Collection, Matching } from './collection.ts';
import type { Scratch } from './download.ts';
import { feedbackNames } from './feedback-names.ts';
import type { GradingFile } from './grading-file.ts';
import { readReceipts } from './hand-in.ts';
import { lateWarnings, type MarkingFacts } from './marking.ts';
import { openClass, peopleIn, readRoster } from './open-class.ts';
import type { Platform } from './platforms/platform.ts';
import { named, platformWarnings } from './platforms/warnings.ts';
import { blankGradebook, checkWorth, gradebookOf } from './roster/gradebook.ts';
import type { Roster } from './roster/roster.ts';

export interface ClassFiles {
  /** A folder or a zip file. */
  source: string;
  roster?: string;
  /** A table of who is in which group, where the roster does not say. */
  groups?: string;
  column?: string;
  grading?: GradingFile;
}

export interface Marking extends MarkingFacts {
  roster?: Roster;
  platform?: Platform;
  gradebook?: Gradebook;
  /** By author, where the platform takes feedback back in a zip file. */
  feedbackNames: Map<string, string>;
  warnings: string[];
}

export interface Intake {
  collection: Collection;
  /** Reads the marking rules and the gradebook, which can be checked only once the problems that count are known. */
  marking(problems: Problem[]): Marking;
}

export async function readIntake(files: ClassFiles, given: Matching, scratch: Scratch): Promise<Intake> {
  const { grading, column = grading?.settings.column } = files;
  const roster = readRoster(files.roster);
  const filled = roster && gradebookOf(roster, column);
  const opened = await openClass({ ...files, roster }, given, scratch);
  const { download, matching, listing, layout, platform, place, matches, teams, groups } = opened;
  const collection = readClass(listing, matching, opened);
  const receipts = await readReceipts(collection.submissions, {
    source: files.source,
    listing,
    place,
    roster,
    hasDue: !!grading?.settings.late?.due,
    scratch,
  });
  const students = collection.authors.filter(({ id }) => !teams.includes(id));

  const rulesFor = (problems: MarkRules['problems']): MarkRules =>
    grading?.markRules({
      problems,
      problemCalled: (name) => (matching.inPlay.includes(name) ? name : matching.index.exactly(name)),
      ...peopleIn(opened, collection.authors),
    }) ?? { problems, teams: groups?.teams };

  const marking = (problems: Problem[]): Marking => {
    const rules = rulesFor(problems.map(({ id, title, groups }) => ({ id, title, maxScore: maxScoreOf(groups) })));
    const facts = { download, rules, grading, receipts };
    const full = totalOf(columnsOf(rules).map(({ worth }) => worth));
    const warnings = matches.unused().map((path) => `${grading?.shown}: matches: ${download} has no "${path}"`);
    warnings.push(...lateWarnings(facts), ...(groups?.warnings ?? []));
    if (grading?.settings.problems && collection.misnamed)
      warnings.push(
        `${download}: all the work of ${named(collection.misnamed)} is named for problems that do not count; if it is for one that does, say so under matches`,
      );
    if (roster && platform?.gradebook && roster.platform !== platform)
      warnings.push(
        `${roster.table.shown} is not ${platform.name}’s export, so ${platform.name} cannot import gradebook.csv`,
      );
    const placed = listing.files.flatMap((file) => layout?.(file) ?? []);
    const lateRules = { hasPenalty: !!rules.late?.penalty, hasDue: rules.late?.due !== undefined };
    warnings.push(...platformWarnings({ download, platform, roster, placed, teams: rules.teams, ...lateRules }));
    let gradebook = filled;
    if (roster && gradebook) checkWorth(gradebook, roster, full);
    if (!roster && platform?.gradebook && full === 0)
      warnings.push('the problems that count are worth 0 points, so there is no gradebook.csv');
    else if (!roster && platform?.gradebook) {
      const title = column ?? grading?.settings.title ?? problems.map((problem) => problem.title).join(', ');
      gradebook = blankGradebook(platform.gradebook, students, title, full);
      warnings.push(
        `without ${platform.name}’s export as --roster, ${gradebook ? `gradebook.csv has marks out of ${full} and knows of no excused students` : 'there is no gradebook.csv'}`,
      );
    }
    return {
      ...facts,
      roster,
      platform,
      gradebook,
      warnings,
      feedbackNames: feedbackNames({ collection, listing, layout, roster, teams }),
    };
  };
  return { collection, marking };
}
