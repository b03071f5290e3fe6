import './style.css';
import { html, type Markup } from '../../reporters/html/markup.ts';
import type { UserView } from '../routes/shapes.ts';
import { accountPage, setupPage, signInPage } from './account.ts';
import { api } from './api.ts';
import { assignmentsPage } from './assignments.ts';
import { gradesPage } from './grades.ts';
import { problemPage } from './problem.ts';
import { problemsPage } from './problems.ts';
import { studentsPage } from './students.ts';
import { submissionPage, submissionsPage } from './submissions.ts';
import { attempt, fill, onClick, part, type Visit } from './view.ts';

const PAGES = new Map<string, (visit: Visit) => unknown>(
  Object.entries({
    problem: problemPage,
    submissions: submissionsPage,
    submission: submissionPage,
    assignments: assignmentsPage,
    grades: gradesPage,
    students: studentsPage,
    account: accountPage,
  }),
);

function showNavigation(user: UserView | null, current: string): void {
  const nav = part(document, 'nav');
  const item = (page: string, text: string): Markup =>
    html`<a href="#${page}"${page === current && html` aria-current="page"`}>${text}</a>`;
  const forTeachers = user?.teacher && [item('assignments', 'Assignments'), item('students', 'Students')];
  const items = user && [
    item('problems', 'Problems'),
    item('submissions', 'Submissions'),
    forTeachers,
    item('account', user.name),
    html`<button type="button">Sign out</button>`,
  ];
  fill(nav, [html`<b>Umpire</b>`, items]);
  onClick(nav, 'button', async () => {
    await api('DELETE', 'session');
    history.replaceState(null, '', '#');
    await show();
  });
}

async function show(): Promise<void> {
  const [page, id = ''] = location.hash.slice(1).split('/').map(decodeURIComponent);
  const [main, root] = [part(document, 'main'), document.createElement('div')];
  main.replaceChildren(root);
  main.className = page === 'problem' || page === 'submission' ? 'wide' : '';
  const { user } = await api<{ user: UserView | null }>('GET', 'session');
  if (!root.isConnected) return;
  showNavigation(user, page || 'problems');
  main.focus({ preventScroll: true });
  document.title = page === 'setup' ? 'Umpire' : [id, page, 'Umpire'].filter(Boolean).join(' · ');
  const visit = { root, id, refresh: show };
  if (page === 'setup') setupPage(visit);
  else if (user) await (PAGES.get(page) ?? problemsPage)({ ...visit, user });
  else signInPage(visit);
}

addEventListener('hashchange', () => attempt(show));
void attempt(show);
