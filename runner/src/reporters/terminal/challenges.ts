import type { Report } from '../../model/report.ts';
import { CHALLENGES_HEADING, challengeDetails, challengeGroups } from '../challenges.ts';
import { inertLine } from '../text.ts';
import { labelled, messageLines } from './failure.ts';
import { paint, wrapped } from './style.ts';

const SHOWN_GROUPS = 10;
const SHOWN_LINES = 12;

export function challengeLines(report: Report): string[] {
  if (!report.challengeNotes) return [];
  const groups = challengeGroups(report);
  return [
    '',
    paint.bold(CHALLENGES_HEADING),
    ...groups.flatMap((group, at) => [
      ...wrapped(inertLine(group.title), 2),
      ...(group.shown?.message && at < SHOWN_GROUPS ? messageLines(group.shown.message) : []),
      ...(at < SHOWN_GROUPS ? challengeDetails(group, SHOWN_LINES) : []).flatMap(([label, text]) =>
        labelled(label, text, SHOWN_LINES),
      ),
    ]),
    ...(groups.length > 0 ? [''] : []),
    ...report.challengeNotes.flatMap((note) => wrapped(inertLine(note), 2)),
    '',
  ];
}
