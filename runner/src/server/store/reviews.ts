/** What teachers give by hand on an assignment, and whether students may see it. */
import type { ManualMark } from '../../marks/rules.ts';
import type { Database } from './database.ts';

export interface LineComment {
  submission: number;
  /** The file's position in the submission, from 0. */
  file: number;
  line: number;
  text: string;
}

type StoredMark = ManualMark & { userId: number };

const AMONG = 'IN (SELECT value FROM json_each(?))';

export class Reviews {
  private readonly database: Database;

  constructor(database: Database) {
    this.database = database;
  }

  /** By account name, for everyone or for the given users. */
  manualMarks(assignment: number, userIds?: number[]): StoredMark[] {
    return this.database
      .all<{ userId: number; author: string; column: string; score: number | null; comment: string }>(
        `SELECT user_id AS userId, name AS author, "column", score, comment FROM manual_marks JOIN users ON users.id = user_id
        WHERE assignment_id = ?${userIds ? ` AND user_id ${AMONG}` : ''}`,
        assignment,
        ...(userIds ? [JSON.stringify(userIds)] : []),
      )
      .map((row) => ({ ...row, score: row.score ?? undefined }));
  }

  setManualMark(assignment: number, userId: number, { column, score, comment = '' }: Omit<ManualMark, 'author'>): void {
    const key = [assignment, userId, column];
    if (score === undefined && !comment)
      this.database.run('DELETE FROM manual_marks WHERE assignment_id = ? AND user_id = ? AND "column" = ?', ...key);
    else
      this.database.run('INSERT OR REPLACE INTO manual_marks VALUES (?, ?, ?, ?, ?)', ...key, score ?? null, comment);
  }

  /** Call it inside a transaction. */
  replaceManualMarks(assignment: number, marks: StoredMark[]): void {
    this.database.run('DELETE FROM manual_marks WHERE assignment_id = ?', assignment);
    for (const mark of marks) this.setManualMark(assignment, mark.userId, mark);
  }

  /** The comments on these users' submissions. */
  comments(assignment: number, userIds: number[]): LineComment[] {
    return this.database.all(
      `SELECT submission_id AS submission, file, line, text FROM submissions
      CROSS JOIN line_comments ON submission_id = submissions.id AND assignment_id = ?
      WHERE user_id ${AMONG} ORDER BY submission_id, file, line`,
      assignment,
      JSON.stringify(userIds),
    );
  }

  /** A line has one comment, which an empty text removes. */
  setComment(assignment: number, { submission, file, line, text }: LineComment): void {
    const key = [submission, assignment, file, line];
    if (text) this.database.run('INSERT OR REPLACE INTO line_comments VALUES (?, ?, ?, ?, ?)', ...key, text);
    else
      this.database.run(
        'DELETE FROM line_comments WHERE submission_id = ? AND assignment_id = ? AND file = ? AND line = ?',
        ...key,
      );
  }

  /** By user: the submissions that the teacher had in view when last saving that student's marks. */
  seenWork(assignment: number): Map<number, number[]> {
    const select = 'SELECT user_id AS userId, submissions FROM seen_work WHERE assignment_id = ?';
    const rows = this.database.all<{ userId: number; submissions: string }>(select, assignment);
    return new Map(rows.map(({ userId, submissions }) => [userId, JSON.parse(submissions)]));
  }

  setSeenWork(assignment: number, userId: number, submissions: number[]): void {
    this.database.run(
      'INSERT OR REPLACE INTO seen_work VALUES (?, ?, ?)',
      assignment,
      userId,
      JSON.stringify(submissions),
    );
  }

  isReleased(assignment: number): boolean {
    return this.database.all('SELECT 1 FROM releases WHERE assignment_id = ?', assignment).length > 0;
  }

  setReleased(assignment: number, isReleased: boolean): void {
    this.database.run(
      isReleased ? 'INSERT OR IGNORE INTO releases VALUES (?)' : 'DELETE FROM releases WHERE assignment_id = ?',
      assignment,
    );
  }
}
