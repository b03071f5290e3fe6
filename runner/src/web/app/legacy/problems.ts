import { api } from './api.ts';
import { html, type Markup } from './markup.ts';
import type { AssignmentView, ProblemSummary } from './shapes.ts';
import { fill, link, table, type Visit, when } from './view.ts';

export function datesOf({ opensAt, deadline }: AssignmentView): string {
  const opening = Date.parse(opensAt) > Date.now() ? [`opens ${when(opensAt)}`] : [];
  return [
    ...opening,
    deadline ? `${Date.parse(deadline) < Date.now() ? 'was due' : 'due'} ${when(deadline)}` : 'no deadline',
  ].join(', ');
}

function listOf(title: string, note: string, problems: ProblemSummary[]): Markup {
  const rows = problems.map(({ id, title: name, bestScore, bestLateScore, maxScore, open }) => [
    [link('problem', id, name), !open && html` <small>hidden from students</small>`],
    [
      (bestLateScore ?? -1) > (bestScore ?? -1) && html`<small>(late: ${bestLateScore})</small> `,
      html`<span class="${bestScore === maxScore ? 'AC' : ''}">${bestScore ?? '–'} / ${maxScore}</span>`,
    ],
  ]);
  return html`<section class="card"><h2>${title} <small>${note}</small></h2>${table(['Problem', 'Your best'], rows)}</section>`;
}

export async function problemsPage({ root }: Visit): Promise<void> {
  const [problems, assignments] = await Promise.all([
    api<ProblemSummary[]>('GET', 'problems'),
    api<AssignmentView[]>('GET', 'assignments'),
  ]);
  const practice = problems.filter(({ id }) => !assignments.some((assignment) => assignment.problems.includes(id)));
  fill(root, [
    html`<h1>Problems</h1>`,
    assignments.toReversed().map((assignment) =>
      listOf(
        assignment.title,
        datesOf(assignment),
        problems.filter(({ id }) => assignment.problems.includes(id)),
      ),
    ),
    (practice.length > 0 || assignments.length === 0) && listOf('Practice', '', practice),
  ]);
}
