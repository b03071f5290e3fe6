import type { Engine } from '../judge/engine.ts';
import type { Judge } from '../judge/judge.ts';
import { JudgeError } from '../model/errors.ts';
import type { Problem } from '../model/problem.ts';
import type { Catalog } from '../problems/catalog.ts';
import { Dispatcher } from './dispatcher.ts';
import { ProblemShelf } from './problem-shelf.ts';
import { RateLimit } from './rate-limit.ts';
import { Accounts } from './store/accounts.ts';
import { Assignments } from './store/assignments.ts';
import type { Database } from './store/database.ts';
import { newToken } from './store/secrets.ts';
import { Submissions } from './store/submissions.ts';

/** What the routes work with. */
export interface App {
  engine: Engine;
  database: Database;
  accounts: Accounts;
  assignments: Assignments;
  submissions: Submissions;
  shelf: ProblemShelf;
  dispatcher: Dispatcher;
  /** Both count by account, never by address alone: a whole class may share one. */
  limits: { signIn: RateLimit; submit: RateLimit };
  /** Creates the first teacher's account, and is good only while there is none. */
  setupKey: string;
  /** The ids of the languages that are installed here, or of all if workers judge. */
  languages: string[];
  warn(text: string): void;
}

export interface AppParts extends Pick<App, 'engine' | 'database' | 'languages' | 'warn'> {
  judge: Judge;
  catalog: Catalog;
  problems: Problem[];
  submitsAMinute: number;
}

export function makeApp({
  engine,
  database,
  judge,
  catalog,
  problems,
  languages,
  submitsAMinute,
  warn,
}: AppParts): App {
  const submissions = new Submissions(database);
  const shelf = new ProblemShelf(catalog, problems, engine, judge, warn);
  return {
    engine,
    database,
    accounts: new Accounts(database),
    assignments: new Assignments(database),
    submissions,
    shelf,
    dispatcher: new Dispatcher(engine, judge, shelf, submissions, warn),
    limits: { signIn: new RateLimit(10, 20_000), submit: new RateLimit(submitsAMinute, 60_000 / submitsAMinute) },
    setupKey: newToken(),
    languages,
    warn,
  };
}

/** Takes up what an earlier start left waiting, and makes each problem's cases before anyone asks for them. */
export async function startJudging({ dispatcher, submissions, shelf, warn }: App): Promise<void> {
  dispatcher.enqueue(submissions.waiting());
  for (const problem of await shelf.all()) {
    await shelf
      .prepared(problem)
      .catch(
        (error: unknown) => error instanceof JudgeError && warn(`${problem.id} cannot be judged: ${error.message}`),
      );
  }
}
