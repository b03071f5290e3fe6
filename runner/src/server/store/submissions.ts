import type { Result } from '../../model/report.ts';
import { roundScore } from '../../model/scoring.ts';
import type { Verdict } from '../../model/verdict.ts';
import type { Database } from './database.ts';

/** A submission without its source and result. `verdict` and `score` stay from the last round until a rejudge ends. */
export interface Entry {
  id: number;
  userId: number;
  user: string;
  fullName: string;
  problem: string;
  language: string;
  trial: number;
  receivedAt: number;
  round: number;
  done: number;
  verdict: Verdict | null;
  score: number | null;
  /** The score before rounding, so that a total is rounded only once. */
  exactScore: number | null;
  maxScore: number | null;
}

export interface SubmittedText {
  source: string;
  /** A trial's own input. Without one, a trial runs the public cases. */
  input?: string;
}

export interface Filter {
  userId?: number;
  problem?: string;
  /** Lists only the submissions whose id is below this one. */
  before?: number;
  limit?: number;
}

const TRIAL_LIFE_MS = 86_400_000;
const SELECT = `SELECT submissions.id, user_id AS userId, name AS user, full_name AS fullName, problem, language, trial,
  received_at AS receivedAt, round, done, verdict, score AS exactScore, max_score AS maxScore
  FROM submissions JOIN users ON users.id = user_id`;

export class Submissions {
  private readonly database: Database;

  constructor(database: Database) {
    this.database = database;
  }

  private select(rest: string, ...values: (string | number)[]): Entry[] {
    return this.database
      .all<Omit<Entry, 'score'>>(`${SELECT} ${rest}`, ...values)
      .map((row) => ({ ...row, score: row.exactScore === null ? null : roundScore(row.exactScore) }));
  }

  add(
    userId: number,
    problem: string,
    language: string,
    content: SubmittedText,
    trial: boolean,
    receivedAt: number,
  ): Entry {
    const insert =
      'INSERT INTO submissions (user_id, problem, language, trial, received_at, content) VALUES (?, ?, ?, ?, ?, ?)';
    return this.database.transaction(() => {
      if (trial)
        this.database.run(
          'DELETE FROM submissions WHERE user_id = ? AND trial AND done AND received_at < ?',
          userId,
          receivedAt - TRIAL_LIFE_MS,
        );
      return this.get(
        this.database.run(insert, userId, problem, language, Number(trial), receivedAt, JSON.stringify(content)).id,
      ) as Entry;
    });
  }

  get(id: number): Entry | undefined {
    return this.select('WHERE submissions.id = ?', id)[0];
  }

  /** Newest first, without trials. */
  list({ userId, problem, before, limit = -1 }: Filter): Entry[] {
    const conditions = Object.entries({ 'user_id =': userId, 'problem =': problem, 'submissions.id <': before }).filter(
      ([, value]) => value !== undefined,
    );
    const where = conditions.map(([test]) => ` AND ${test} ?`).join('');
    return this.select(
      `WHERE NOT trial${where} ORDER BY submissions.id DESC LIMIT ?`,
      ...conditions.map(([, value]) => value as string | number),
      limit,
    );
  }

  waiting(): Entry[] {
    return this.select('WHERE NOT done ORDER BY submissions.id');
  }

  contentOf({ id }: Entry): SubmittedText {
    return JSON.parse(
      this.database.all<{ content: string }>('SELECT content FROM submissions WHERE id = ?', id)[0].content,
    );
  }

  resultOf({ id }: Entry): Result | null {
    return JSON.parse(
      this.database.all<{ result: string | null }>('SELECT result FROM submissions WHERE id = ?', id)[0].result ??
        'null',
    );
  }

  /** Only the first result of the current round is kept, however often the submission was judged. */
  finish({ id, round }: Entry, result: Result): void {
    const update =
      'UPDATE submissions SET done = 1, verdict = ?, score = ?, max_score = ?, result = ? WHERE id = ? AND round = ? AND NOT done';
    this.database.run(update, result.verdict, result.exactScore, result.maxScore, JSON.stringify(result), id, round);
  }

  reopen(problem: string): number {
    return this.database.run(
      'UPDATE submissions SET done = 0, round = round + 1 WHERE problem = ? AND NOT trial',
      problem,
    ).changes;
  }
}
