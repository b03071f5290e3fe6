/** One upload to Gradescope's autograder, and an assignment's rules for its students. */
import { readFileSync } from 'node:fs';
import * as z from 'zod';
import type { MarkRules } from '../marks/rules.ts';
import type { Upload } from '../marks/upload.ts';
import { causeOf, InputError } from '../model/errors.ts';
import type { Problem } from '../model/problem.ts';
import { maxScoreOf } from '../model/scoring.ts';
import { shownPath } from '../storage/files.ts';
import type { Matching } from './collection.ts';
import type { GradingFile } from './grading-file.ts';
import type { FindAuthor } from './mark-rules.ts';
import { folded } from './roster/titles.ts';

const metadataSchema = z.object({
  created_at: z.iso.datetime({ offset: true }),
  users: z.array(z.object({ email: z.string(), name: z.string().nullish(), sid: z.string().nullish() })),
});

type Metadata = z.output<typeof metadataSchema>;

function readMetadata(path: string): Metadata {
  try {
    return metadataSchema.parse(JSON.parse(readFileSync(path, 'utf8')));
  } catch (error) {
    const [issue] = error instanceof z.ZodError ? error.issues : [];
    const cause = issue ? `${issue.path.join('.')}: ${issue.message}` : causeOf(error);
    throw new InputError(`${shownPath(path)}: cannot tell who made the upload and when: ${cause}`);
  }
}

/** The autograder does not know the class, so a name that is not of this upload is taken for a classmate's. */
function finderAmong(users: Metadata['users'], { settings: { teams = {} } }: GradingFile): FindAuthor {
  const teamNames = Object.entries(teams).flatMap(([team, members]) =>
    members.includes(team) ? [] : team.normalize(),
  );
  return (text) => {
    const byId = users.filter(({ email, sid }) =>
      [email, email.split('@')[0], sid].some((id) => id?.toLowerCase() === text.toLowerCase()),
    );
    const found = byId.length > 0 ? byId : users.filter(({ name }) => name && folded(name) === folded(text));
    if (teamNames.includes(text)) return [];
    return found.length > 0 ? found.map(({ email }) => ({ id: email, name: email })) : [{ id: text, name: text }];
  };
}

export function readUpload(
  metadataPath: string,
  grading: GradingFile,
  problems: Problem[],
  { inPlay, index }: Matching,
): Upload {
  const { created_at: created, users } = readMetadata(metadataPath);
  const rules: MarkRules = grading.markRules({
    problems: problems.map(({ id, title, groups }) => ({ id, title, maxScore: maxScoreOf(groups) })),
    problemCalled: (name) => (inPlay.includes(name) ? name : index.exactly(name)),
    find: finderAmong(users, grading),
  });
  return { rules, students: users.map(({ email }) => email), time: Date.parse(created) };
}
