import type { Engine } from '../judge/engine.ts';
import type { EngineRecycler } from '../judge/engine-recycler.ts';
import { JudgeError } from '../model/errors.ts';
import type { Problem } from '../model/problem.ts';
import type { Catalog } from '../problems/catalog.ts';
import { Dispatcher } from './dispatcher.ts';
import { ProblemRegistry } from './problem-registry.ts';
import { Rejudger } from './rejudger.ts';
import { Searcher } from './searcher.ts';
import { Comparer } from './similarity/comparer.ts';
import { Accounts } from './store/accounts.ts';
import { Assignments } from './store/assignments.ts';
import type { Database } from './store/database.ts';
import { Identifiers } from './store/identifiers.ts';
import { Rejudges } from './store/rejudges.ts';

import { Reviews } from './store/reviews.ts';
import { newToken } from './store/secrets.ts';
import { StudentRules } from './store/student-rules.ts';
import { Submissions } from './store/submissions.ts';

/** What the routes work with. */
export interface App {
  /** The parts that stay the same when the engine is replaced. */
  engine: Pick<Engine, 'cache' | 'languages' | 'sandbox'>;
  engines: EngineRecycler;
  database: Database;
  accounts: Accounts;
  identifiers: Identifiers;
  assignments: Assignments;
  studentRules: StudentRules;
  submissions: Submissions;
  reviews: Reviews;
  registry: ProblemRegistry;
  dispatcher: Dispatcher;
  rejudges: Rejudges;
  rejudger: Rejudger;
  searcher: Searcher;
  comparer: Comparer;
  /** How many submissions a student may make in a minute, and as many trials. */
  submitsAMinute: number;
  /** The key in the link that creates the first teacher's account. It works only while there is no teacher. */
  setupKey: string;
  /** The ids of the languages that are installed here, or of all if workers judge. */
  languages: string[];
  warn(text: string): void;
}

export interface AppParts
  extends Pick<App, 'engine' | 'engines' | 'database' | 'languages' | 'submitsAMinute' | 'warn'> {
  /** How many submissions are judged at once. */
  capacity: number;
  catalog: Catalog;
  problems: Problem[];
}

export function makeApp({
  engine,
  engines,
  database,
  capacity,
  catalog,
  problems,
  languages,
  submitsAMinute,
  warn,
}: AppParts): App {
  const submissions = new Submissions(database);
  const registry = new ProblemRegistry(catalog, problems, warn);
  const assignments = new Assignments(database, (id) => registry.has(id));
  const dispatcher = new Dispatcher(engines, capacity, registry, submissions, warn);
  const rejudges = new Rejudges(database);
  const searcher = new Searcher({ engines, assignments, dispatcher, registry, submissions, warn });
  dispatcher.onSaved((id) => {
    const entry = submissions.get(id);
    if (entry) searcher.offer(entry);
  });
  return {
    engine,
    engines,
    database,
    accounts: new Accounts(database),
    identifiers: new Identifiers(database),
    assignments,
    studentRules: new StudentRules(database),
    reviews: new Reviews(database),
    submissions,
    registry,
    dispatcher,
    rejudges,
    rejudger: new Rejudger({ engines, database, dispatcher, registry, rejudges, submissions, warn }),
    searcher,
    comparer: new Comparer(warn),
    submitsAMinute,
    setupKey: newToken(),
    languages,
    warn,
  };
}

/** Takes up what an earlier start left waiting, and makes each problem's cases before anyone asks for them. */
export async function startJudging({ dispatcher, rejudger, submissions, registry, engines, warn }: App): Promise<void> {
  dispatcher.enqueue(submissions.waiting());
  rejudger.resume();
  for (const problem of await registry.all()) {
    await engines
      .run((inUse) => registry.supplyOf(problem, inUse)())
      .catch(
        (error: unknown) => error instanceof JudgeError && warn(`${problem.id} cannot be judged: ${error.message}`),
      );
  }
}
