import { setImmediate as yieldTurn } from 'node:timers/promises';
import { roundScore } from '../../model/scoring.ts';
import type { Verdict } from '../../model/verdict.ts';
import type { Database } from './database.ts';

/** `held` waits for the teacher, because it would put a judge error in place of a result. Only `applied` counts. */
export const REJUDGE_STATES = ['running', 'held', 'applied', 'stopped'] as const;
type State = (typeof REJUDGE_STATES)[number];

export interface Rejudge {
  id: number;
  problem: string;
  state: State;
  /** Of the cases that it judges by. One that the first release began has none until it goes on. */
  stamp: string | null;
  /** Later submissions are no part of it. */
  lastSubmission: number;
  startedAt: number;
  /** Why it stopped. */
  message: string;
}

export interface RejudgeCounts {
  judged: number;
  changed: number;
  /** How many of the changes are from a result to a judge error. */
  judgeErrors: number;
}

interface Mark {
  verdict: Verdict;
  score: number | null;
  maxScore: number;
}

export interface Change {
  submission: number;
  user: string;
  fullName: string;
  before: Mark;
  after: Mark;
}

interface ChangeRow extends Omit<Change, 'before' | 'after'>, Mark {
  wasVerdict: Verdict;
  wasScore: number | null;
  wasMaxScore: number;
}

const SLICE_ROWS = 500;
const SELECT = `SELECT id, problem, state, stamp, last_submission AS lastSubmission, started_at AS startedAt, message
  FROM rejudges`;
const ITS_SUBMISSIONS = 'submissions WHERE problem = ? AND id <= ? AND NOT trial';
// SQLite uses the partial index only where its condition is spelt out.
const ITS_JUDGINGS = 'round = ? AND round > 0';

function markOf(verdict: Verdict, score: number | null, maxScore: number): Mark {
  return { verdict, score: score === null ? null : roundScore(score), maxScore };
}

export class Rejudges {
  private readonly database: Database;

  constructor(database: Database) {
    this.database = database;
  }

  get(id: number): Rejudge {
    return this.database.all<Rejudge>(`${SELECT} WHERE id = ?`, id)[0];
  }

  latest(problem: string): Rejudge | undefined {
    return this.database.all<Rejudge>(`${SELECT} WHERE problem = ? ORDER BY id DESC LIMIT 1`, problem)[0];
  }

  running(): Rejudge[] {
    return this.database.all<Rejudge>(`${SELECT} WHERE state = 'running' ORDER BY id`);
  }

  /** It takes the place of any earlier one of the problem that was not applied. */
  begin(problem: string, stamp: string): Rejudge {
    const insert = `INSERT INTO rejudges (problem, state, stamp, last_submission, started_at)
      SELECT ?, 'running', ?, coalesce(max(id), 0), ? FROM submissions`;
    return this.database.transaction(() => {
      const earlier = this.latest(problem);
      if (earlier) this.end(earlier, 'stopped');
      return this.get(this.database.run(insert, problem, stamp, Date.now()).id);
    });
  }

  /** One that was applied or stopped stays so. To apply one changes all of its problem's marks in this one write. */
  end({ id }: Rejudge, state: Exclude<State, 'running'>, message = ''): void {
    const update = "UPDATE rejudges SET state = ?, message = ? WHERE id = ? AND state IN ('running', 'held')";
    this.database.run(update, state, message, id);
  }

  setStamp({ id }: Rejudge, stamp: string): void {
    this.database.run('UPDATE rejudges SET stamp = ? WHERE id = ?', stamp, id);
  }

  size({ problem, lastSubmission }: Rejudge): number {
    const select = `SELECT count(*) AS size FROM ${ITS_SUBMISSIONS}`;
    return this.database.all<{ size: number }>(select, problem, lastSubmission)[0].size;
  }

  /** The ids of the submissions that it has yet to judge. */
  async *unjudged({ id, problem, lastSubmission }: Rejudge): AsyncGenerator<number> {
    const select = `SELECT id, EXISTS (SELECT 1 FROM judgings WHERE submission_id = id AND round = ?) AS judged
      FROM ${ITS_SUBMISSIONS} AND id > ? ORDER BY id LIMIT ${SLICE_ROWS}`;
    for (let after = 0; ; await yieldTurn()) {
      const rows = this.database.all<{ id: number; judged: number }>(select, id, problem, lastSubmission, after);
      if (rows.length === 0) return;
      after = rows[rows.length - 1].id;
      for (const row of rows) if (!row.judged) yield row.id;
    }
  }

  counts({ id }: Rejudge): RejudgeCounts {
    const select = `SELECT count(*) AS judged, count(was_verdict) AS changed,
      count(*) FILTER (WHERE verdict = 'JE' AND was_verdict <> 'JE') AS judgeErrors FROM judgings WHERE ${ITS_JUDGINGS}`;
    return this.database.all<RejudgeCounts>(select, id)[0];
  }

  /** Oldest first, from after the submission with the id `after`. */
  changes({ id }: Rejudge, after: number, limit: number, onlyJudgeErrors: boolean): Change[] {
    const select = `SELECT submission_id AS submission, name AS user, full_name AS fullName, verdict, score,
      max_score AS maxScore, was_verdict AS wasVerdict, was_score AS wasScore, was_max_score AS wasMaxScore
      FROM judgings JOIN submissions ON submissions.id = submission_id JOIN users ON users.id = user_id
      WHERE ${ITS_JUDGINGS} AND submission_id > ? AND was_verdict IS NOT NULL ${onlyJudgeErrors ? "AND verdict = 'JE' AND was_verdict <> 'JE'" : ''}
      ORDER BY submission_id LIMIT ?`;
    return this.database.all<ChangeRow>(select, id, after, limit).map(({ submission, user, fullName, ...row }) => ({
      submission,
      user,
      fullName,
      before: markOf(row.wasVerdict, row.wasScore, row.wasMaxScore),
      after: markOf(row.verdict, row.score, row.maxScore),
    }));
  }
}
