/** What every report says of the accepted solutions that fail on a generated input. */

import { groupBy } from '../model/lists.ts';
import type { Challenge, Report } from '../model/report.ts';
import { detailsOf } from './details.ts';

export const CHALLENGES_HEADING = 'Challenges to accepted solutions';

/** The solutions that fail alike on one input. */
export interface ChallengeGroup {
  title: string;
  /** The first of them, unless its input is withheld. */
  shown?: Challenge;
}

export function challengeGroups({ challenges = [], authors }: Report): ChallengeGroup[] {
  const names = new Map(authors.map(({ id, name }) => [id, name === id ? id : `${name} (${id})`]));
  const groups = groupBy(challenges, ({ problem, verdict, input, files, actual }) =>
    JSON.stringify([problem, verdict, input, files, actual]),
  );
  return [...groups.values()].map(([first, ...others]) => ({
    title: `${first.verdict} on ${first.problem}: ${[first, ...others].map(({ author }) => names.get(author) ?? author).join(', ')}`,
    shown: first.message === undefined ? undefined : first,
  }));
}

export function challengeDetails({ shown }: ChallengeGroup, shownLines?: number): [label: string, text: string][] {
  return shown ? detailsOf(shown, shownLines) : [];
}
