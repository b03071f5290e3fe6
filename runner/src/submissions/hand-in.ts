/** When each submission was handed in, as far as the download and the roster tell. */
import type { Submission } from '../model/submission.ts';
import type { Roster } from './roster/roster.ts';

export interface Receipt {
  /** Milliseconds since 1970, where the source gives a zone. */
  time?: number;
  /** What the course's clock showed, read as UTC, where it gives none. */
  reading?: number;
  /** Whether the platform calls it late. Undefined where the platform does not say. */
  late?: boolean;
}

export async function readReceipts(submissions: Submission[], roster?: Roster): Promise<Map<Submission, Receipt>> {
  const students = new Map(roster?.sheet.students.map((student) => [student.id, student]));
  const receiptOf = ({ author, late, attempt }: Submission): Receipt => ({
    reading: attempt,
    late: late || (students.get(author ?? '')?.late ?? late),
  });
  return new Map(submissions.map((submission) => [submission, receiptOf(submission)]));
}
