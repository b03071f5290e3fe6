/** The marks of one upload to an autograder, which sees no other work of the class. */
import type { ClassMarks } from '../model/marks.ts';
import type { Report } from '../model/report.ts';
import { marksOf } from './marks.ts';
import { worksOf } from './report.ts';
import type { MarkRules } from './rules.ts';

export interface Upload {
  rules: MarkRules;
  /** A teacher's trial may have none. */
  students: string[];
  time?: number;
}

/** Each of the upload's students is marked as its author. */
export function uploadMarks(
  { results, unmatched }: Pick<Report, 'results' | 'unmatched'>,
  { rules, students, time }: Upload,
): ClassMarks {
  const works = (author: string): ReturnType<typeof worksOf> =>
    worksOf(
      {
        problems: rules.problems,
        results: results.filter(({ reference }) => !reference).map((result) => ({ ...result, author })),
        unmatched: unmatched.map((entry) => ({ ...entry, author })),
      },
      () => ({ time }),
    );
  const authors = students.length > 0 ? students : [''];
  return marksOf(authors, authors.flatMap(works), { ...rules, teams: undefined });
}
