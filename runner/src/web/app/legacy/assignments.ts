import { api } from './api.ts';
import { html, type Markup } from './markup.ts';
import { datesOf } from './problems.ts';
import type { AssignmentView, ProblemSummary } from './shapes.ts';
import { attempt, fill, link, onClick, onSubmit, part, table, type Visit } from './view.ts';

function localTime(time: string | null | undefined): string {
  return time
    ? new Date(Date.parse(time) - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 16)
    : '';
}

function formOf(problems: ProblemSummary[], editing?: AssignmentView): Markup {
  const choices = problems.map(
    ({ id, title }) =>
      html`<label><input type="checkbox" name="problems" value="${id}"${editing?.problems.includes(id) && html` checked`}> ${title}</label>`,
  );
  return html`<form class="card narrow"><h2>${editing ? 'Change the assignment' : 'New assignment'}</h2>
<label>Title <input name="title" value="${editing?.title}" required></label><fieldset><legend>Problems</legend>${choices}</fieldset>
<label>Opens <input type="datetime-local" name="opensAt" value="${localTime(editing?.opensAt ?? new Date().toISOString())}" required></label>
<label>Deadline, if any <input type="datetime-local" name="deadline" value="${localTime(editing?.deadline)}"></label>
<div class="filters"><button class="primary">Save</button>${editing && html`<button type="button" id="remove">Remove</button>`}</div></form>`;
}

export async function assignmentsPage({ root, id, refresh }: Visit): Promise<void> {
  const [assignments, problems, { practice }] = await Promise.all([
    api<AssignmentView[]>('GET', 'assignments'),
    api<ProblemSummary[]>('GET', 'problems'),
    api<{ practice: boolean }>('GET', 'settings'),
  ]);
  const editing = assignments.find((assignment) => String(assignment.id) === id);
  const rows = assignments.map((one) => [
    link('grades', one.id, one.title),
    one.problems.join(', '),
    datesOf(one),
    link('assignments', one.id, 'Change'),
  ]);
  fill(
    root,
    html`<h1>Assignments</h1><section class="card">${table(['Grades', 'Problems', 'When', 'Edit'], [...rows, [link('grades', 'all', 'All problems'), '', 'no deadline', '']])}
<p><label><input type="checkbox" id="practice"${practice && html` checked`}> Students may practise on problems that are in no assignment</label></p></section>${formOf(problems, editing)}`,
  );
  const leave = (): unknown => (editing ? location.assign('#assignments') : refresh());
  const box = part<HTMLInputElement>(root, '#practice');
  box.addEventListener('change', () => attempt(() => api('PUT', 'settings', { practice: box.checked })));
  onSubmit(root, 'form', async (fields) => {
    const timeOf = (name: string): string | null =>
      fields.get(name) ? new Date(String(fields.get(name))).toISOString() : null;
    const body = {
      title: fields.get('title'),
      problems: fields.getAll('problems'),
      opensAt: timeOf('opensAt'),
      deadline: timeOf('deadline'),
    };
    await api(editing ? 'PUT' : 'POST', editing ? `assignments/${id}` : 'assignments', body);
    await leave();
  });
  onClick(root, '#remove', async () => {
    if (!confirm('Remove it? Its submissions stay, and its problems become practice problems.')) return;
    await api('DELETE', `assignments/${id}`);
    await leave();
  });
}
