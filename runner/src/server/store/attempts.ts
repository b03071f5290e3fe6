/** Reads what marks are made from. The grid does this for every submission of a class, so it must be quick. */
import { roundScore } from '../../model/scoring.ts';
import type { Verdict } from '../../model/verdict.ts';
import type { Database } from './database.ts';

/** A submission with its standing judging, without its source and result. */
export interface Attempt {
  id: number;
  userId: number;
  problem: string;
  language: string;
  trial: number;
  receivedAt: number;
  /** Whether it has been judged. A rejudge does not undo that. */
  done: number;
  /** 0 for the first judging, or else the id of the rejudge. */
  round: number | null;
  /** Of the cases and settings that it was judged by. Judgings of the first release have none. */
  stamp: string | null;
  verdict: Verdict | null;
  score: number | null;
  /** The score before rounding, so that a total is rounded only once. */
  exactScore: number | null;
  maxScore: number | null;
}

/** SQLite's own JSON would cut a fraction to 15 digits, so it goes as text. Whole numbers are much quicker to write. */
function exactJson(column: string): string {
  const whole = `CAST(${column} AS INTEGER)`;
  return `iif(${column} <> ${whole}, printf('%!.20e', ${column}), ${whole})`;
}

const ATTEMPT_COLUMNS = {
  id: 'id',
  problem: 'problem',
  language: 'language',
  receivedAt: 'received_at',
  done: 'done',
  round: 'round',
  stamp: 'stamp',
  verdict: 'verdict',
  exactScore: exactJson('score'),
  maxScore: exactJson('max_score'),
};

const ATTEMPT_LISTS = Object.entries(ATTEMPT_COLUMNS).map(([key, value]) => `'${key}', json_group_array(${value})`);

type AttemptColumns = { [Key in keyof typeof ATTEMPT_COLUMNS]: Attempt[Key][] };

// The driver hands over one JSON text several times faster than rows, and a list for each column is the quickest to
// parse. It is also quicker to drop replaced judgings afterwards, and the plus signs keep SQLite to one look-up for each
// submission.
const SELECT_ATTEMPTS = `SELECT json_object(${ATTEMPT_LISTS.join(', ')}) AS columns
  FROM submissions INDEXED BY submissions_by_user LEFT JOIN judgings ON submission_id = id
    AND (+round = 0 OR +round IN (SELECT id FROM rejudges WHERE state = 'applied'))
  WHERE user_id = ? AND problem IN (SELECT value FROM json_each(?)) AND NOT trial`;

function numberOf(value: number | string | null): number | null {
  return typeof value === 'string' ? Number(value) : value;
}

export function rounded(exactScore: number | null): number | null {
  return exactScore === null ? null : roundScore(exactScore);
}

/** A user's submissions to some problems, without trials. It is several times as quick as `Submissions.list`. */
export function attemptsOf(database: Database, userId: number, problems: string[]): Attempt[] {
  const [{ columns }] = database.all<{ columns: string }>(SELECT_ATTEMPTS, userId, JSON.stringify(problems));
  const all: AttemptColumns = JSON.parse(columns);
  const standing = new Map<number, Attempt>();
  all.id.forEach((id, at) => {
    const round = all.round[at];
    if ((standing.get(id)?.round ?? 0) > (round ?? 0)) return;
    const exactScore = numberOf(all.exactScore[at]);
    standing.set(id, {
      id,
      userId,
      problem: all.problem[at],
      language: all.language[at],
      trial: 0,
      receivedAt: all.receivedAt[at],
      done: all.done[at],
      round,
      stamp: all.stamp[at],
      verdict: all.verdict[at],
      score: rounded(exactScore),
      exactScore,
      maxScore: numberOf(all.maxScore[at]),
    });
  });
  return [...standing.values()];
}
