/** The pages of those who are signed in, by the first part of their address. */

import { assignmentsPage } from './legacy/assignments.ts';
import { gradesPage } from './legacy/grades.ts';
import { drawn } from './legacy/page.tsx';
import { problemPage } from './legacy/problem.ts';
import { problemsPage } from './legacy/problems.ts';
import { submissionPage, submissionsPage } from './legacy/submissions.ts';
import type { Page } from './page.ts';
import { GradebookPage } from './people/gradebook.tsx';
import { AccountPage } from './people/sign-in.tsx';
import { StudentsPage } from './people/students.tsx';
import { RejudgePage } from './rejudge/page.tsx';
import { MarkPage } from './review/mark-page.tsx';
import { MarksPage } from './review/marks-page.tsx';

export interface PageEntry {
  page: Page;
  /** Its name in the navigation, if it is there. */
  label?: string;
  forTeachers?: boolean;
  wide?: boolean;
}

export const PAGES: Record<string, PageEntry> = {
  rejudge: { page: RejudgePage, forTeachers: true },

  problems: { page: drawn(problemsPage), label: 'Problems' },

  problem: { page: drawn(problemPage), wide: true },
  submissions: { page: drawn(submissionsPage), label: 'Submissions' },
  submission: { page: drawn(submissionPage), wide: true },

  assignments: { page: drawn(assignmentsPage), label: 'Assignments', forTeachers: true },

  grades: { page: drawn(gradesPage), forTeachers: true },

  students: { page: StudentsPage, label: 'Students', forTeachers: true },
  account: { page: AccountPage },
  gradebook: { page: GradebookPage, forTeachers: true },

  mark: { page: MarkPage, forTeachers: true, wide: true },
  marks: { page: MarksPage },
};
