import type { Result } from '../../model/report.ts';
import type { SourceFile } from '../../model/submission.ts';
import { type Attempt, rounded } from './attempts.ts';
import type { Database } from './database.ts';

/** An attempt with its author's names. */
export interface Entry extends Attempt {
  user: string;
  fullName: string;
}

export interface Judged {
  result: Result;
  stamp: string | null;
}

export interface SubmittedText {
  /** The text of the file that starts the program. */
  source: string;
  /** That file's name and the other files, unless the text was sent alone. */
  name?: string;
  others?: SourceFile[];
  /** A trial's own arguments. */
  arguments?: string[];
  /** A trial's own input. Without one, a trial runs the public cases. */
  input?: string;
  /** The sender's own word for this request, by which a retry is known. */
  key?: string;
}

export interface Filter {
  userId?: number;
  problem?: string;
  /** Lists only the submissions whose id is below this one. */
  before?: number;
  limit?: number;
}

const TRIAL_LIFE_MS = 86_400_000;

/** The round of a submission's standing judging. All of a rejudge's judgings stand from the moment it is applied. */
const STANDING_ROUND = `(SELECT max(round) FROM judgings AS any WHERE any.submission_id = submissions.id
  AND (any.round = 0 OR (SELECT state FROM rejudges WHERE rejudges.id = any.round) = 'applied'))`;
const WITH_STANDING = `submissions LEFT JOIN judgings ON submission_id = submissions.id AND round = ${STANDING_ROUND}`;
const SELECT = `SELECT submissions.id, user_id AS userId, name AS user, full_name AS fullName, problem, language, trial,
  received_at AS receivedAt, round, stamp, done, verdict, score AS exactScore, max_score AS maxScore
  FROM ${WITH_STANDING} JOIN users ON users.id = user_id`;

export class Submissions {
  private readonly database: Database;

  constructor(database: Database) {
    this.database = database;
  }

  private select(rest: string, ...values: (string | number)[]): Entry[] {
    return this.database
      .all<Omit<Entry, 'score'>>(`${SELECT} ${rest}`, ...values)
      .map((row) => ({ ...row, score: rounded(row.exactScore) }));
  }

  add(
    userId: number,
    problem: string,
    language: string,
    content: SubmittedText,
    trial: boolean,
    receivedAt: number,
  ): Entry {
    const insert = 'INSERT INTO submissions (user_id, problem, language, trial, received_at) VALUES (?, ?, ?, ?, ?)';
    return this.database.transaction(() => {
      if (trial)
        this.database.run(
          'DELETE FROM submissions WHERE user_id = ? AND trial AND done AND received_at < ?',
          userId,
          receivedAt - TRIAL_LIFE_MS,
        );
      const { id } = this.database.run(insert, userId, problem, language, Number(trial), receivedAt);
      this.database.run('INSERT INTO sources VALUES (?, ?)', id, JSON.stringify(content));
      return this.get(id) as Entry;
    });
  }

  /** The id of a submission since a time that has just this content, and so this key. */
  twinOf(userId: number, problem: string, language: string, content: SubmittedText, since: number): number | undefined {
    const select = `SELECT id FROM submissions INDEXED BY submissions_by_user CROSS JOIN sources ON submission_id = id
      WHERE user_id = ? AND problem = ? AND language = ? AND received_at > ? AND content = ?`;
    return this.database.all<{ id: number }>(select, userId, problem, language, since, JSON.stringify(content))[0]?.id;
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

  contentOf({ id }: Pick<Entry, 'id'>): SubmittedText {
    return JSON.parse(
      this.database.all<{ content: string }>('SELECT content FROM sources WHERE submission_id = ?', id)[0].content,
    );
  }

  /** It names the author as they are called now, since accounts are renamed and merged. */
  resultOf({ id, round }: Pick<Entry, 'id' | 'round'>): Result | null {
    const select = `SELECT result, found, name AS author, full_name AS authorName
      FROM results LEFT JOIN searches USING (submission_id, round)
      JOIN submissions ON submissions.id = submission_id JOIN users ON users.id = user_id
      WHERE submission_id = ? AND round = ?`;
    const [row] = this.database.all<{ result: string; found: string | null; author: string; authorName: string }>(
      select,
      id,
      round,
    );
    return row
      ? { ...JSON.parse(row.result), ...JSON.parse(row.found ?? '{}'), author: row.author, authorName: row.authorName }
      : null;
  }

  /** Call it in a transaction. A round keeps only its first judging, and a submission that is gone gets none. */
  private addJudging(id: number, round: number, { result, stamp }: Judged, was?: Entry): void {
    const insert = 'INSERT OR IGNORE INTO judgings SELECT id, ?, ?, ?, ?, ?, ?, ?, ? FROM submissions WHERE id = ?';
    const marks = [result, was].map((one) => [one?.verdict ?? null, one?.exactScore ?? null, one?.maxScore ?? null]);
    if (this.database.run(insert, round, ...marks[0], stamp, ...marks[1], id).changes > 0)
      this.database.run('INSERT INTO results VALUES (?, ?, ?)', id, round, JSON.stringify(result));
  }

  /** Adds what the search for a counterexample found to a judging, unless that is gone. */
  addSearch({ id, round }: Pick<Entry, 'id' | 'round'>, found: Pick<Result, 'counterexample' | 'searchNote'>): void {
    const insert = `INSERT OR IGNORE INTO searches
      SELECT submission_id, round, ? FROM judgings WHERE submission_id = ? AND round = ?`;
    this.database.run(insert, JSON.stringify(found), id, round);
  }

  /** Saves a submission's first judging. */
  finish({ id }: Pick<Entry, 'id'>, judged: Judged): void {
    this.database.transaction(() => {
      this.addJudging(id, 0, judged);
      this.database.run('UPDATE submissions SET done = 1 WHERE id = ?', id);
    });
  }

  /** Saves a judging that stands once its rejudge is applied. Of the earlier ones, only the standing one is kept. */
  finishAgain({ id }: Pick<Entry, 'id'>, round: number, judged: Judged): void {
    const drop = `DELETE FROM judgings WHERE submission_id = ? AND round < ?
      AND round IS NOT (SELECT ${STANDING_ROUND} FROM submissions WHERE id = ?)`;
    this.database.transaction(() => {
      this.database.run(drop, id, round, id);
      const was = this.get(id);
      const isSame = (['verdict', 'score', 'maxScore'] as const).every((key) => was?.[key] === judged.result[key]);
      this.addJudging(id, round, judged, isSame ? undefined : was);
    });
  }
}
