/** The work that counts in an assignment, as a task for the process that compares. */

import type { Problem } from '../../model/problem.ts';
import type { SourceFile } from '../../model/submission.ts';
import { isSourceOf } from '../../sources/read.ts';
import type { App } from '../app.ts';
import { assignmentMarks, pathOf } from '../course/marks.ts';
import { problemsOf } from '../course/rules.ts';
import { filesFor, providedFiles, starterFiles, starterFolder } from '../offer.ts';
import type { Assignment } from '../store/assignments.ts';
import type { Attempt } from '../store/attempts.ts';
import { giveWay, slices } from '../turns.ts';
import { filesOf } from '../work.ts';
import type { TaskLine } from './task.ts';

/** What the problem's page gives a student who works in one of these languages. */
function givenIn({ engine }: App, problem: Problem, ids: Set<string>): { language: string; text: string }[] {
  const [provided, starters, { languages }] = [providedFiles(problem), starterFolder(problem), engine];
  return languages.all
    .filter(({ id }) => ids.has(id))
    .flatMap((language) => {
      const own = filesFor(provided, language, languages);
      return [...own, ...starterFiles(problem, starters, own, language, languages)].flatMap(({ text }) =>
        text ? { language: language.id, text } : [],
      );
    });
}

/** Data and notes that came with the sources are not code. */
function sourcesOf({ submissions, engine: { languages } }: App, attempt: Attempt): SourceFile[] {
  const language = languages.all.find(({ id }) => id === attempt.language);
  return filesOf(submissions.contentOf(attempt), attempt.language, languages).filter(
    ({ name }, at) => at === 0 || (language && isSourceOf(language, name)),
  );
}

export async function* taskOf(app: App, assignment: Assignment): AsyncGenerator<TaskLine> {
  const pause = slices(giveWay);
  const problems = await problemsOf(app, assignment);
  const { standings } = await assignmentMarks(app, assignment, problems, { pause });
  yield { authors: standings.map(({ user }) => ({ id: user.name, name: user.fullName })) };
  const users = new Map(standings.map(({ user }) => [user.id, user]));
  for (const [at, { id, title }] of problems.entries()) {
    const [seen, languages] = [new Set<number>(), new Set<string>()];
    for (const { user, own, cells } of standings) {
      const { counted } = cells[at];
      // A team's work is compared once, under the name of the member who sent it.
      if (!counted || seen.has(counted.id)) continue;
      const [{ language }, path] = [counted, pathOf(counted)];
      seen.add(counted.id);
      languages.add(language);
      const files = sourcesOf(app, counted).map(({ name, text }) => ({ path: `${path}/${name}`, text }));
      const author = (users.get(counted.userId) ?? user).name;
      yield { work: { id: author, group: own.team, language, path: `${author}, ${path}`, files } };
      await pause();
    }
    const problem = await app.registry.find(id);
    yield { problem: { id, title, given: problem ? givenIn(app, problem, languages) : [] } };
  }
}
