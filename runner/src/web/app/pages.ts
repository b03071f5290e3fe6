/** The pages of those who are signed in, by the first part of their address. */

import { AssignmentsPage } from './course/assignments.tsx';
import { GradesPage } from './course/grades.tsx';
import { ProblemsPage } from './course/problems.tsx';
import { SimilarPage } from './course/similar.tsx';
import type { Page } from './page.ts';
import { GradebookPage } from './people/gradebook.tsx';
import { AccountPage } from './people/sign-in.tsx';
import { StudentsPage } from './people/students.tsx';
import { RejudgePage } from './rejudge/page.tsx';
import { MarkPage } from './review/mark-page.tsx';
import { MarksPage } from './review/marks-page.tsx';

import { HistoryPage } from './student/history.tsx';
import { ProblemPage } from './student/problem.tsx';
import { SubmissionPage } from './student/submission.tsx';

export interface PageEntry {
  page: Page;
  /** Its name in the navigation, if it is there. */
  label?: string;
  forTeachers?: boolean;
  wide?: boolean;
}

export const PAGES: Record<string, PageEntry> = {
  rejudge: { page: RejudgePage, forTeachers: true },

  problems: { page: ProblemsPage, label: 'Problems' },

  problem: { page: ProblemPage, wide: true },
  submissions: { page: HistoryPage, label: 'Submissions' },
  submission: { page: SubmissionPage, wide: true },

  assignments: { page: AssignmentsPage, label: 'Assignments', forTeachers: true },

  grades: { page: GradesPage, forTeachers: true },
  similar: { page: SimilarPage, forTeachers: true },

  students: { page: StudentsPage, label: 'Students', forTeachers: true },
  account: { page: AccountPage },
  gradebook: { page: GradebookPage, forTeachers: true },

  mark: { page: MarkPage, forTeachers: true, wide: true },
  marks: { page: MarksPage },
};
