import { naturalOrder } from '../../../model/units.ts';
import { api, base64Of, download } from './api.ts';
import { type Child, html } from './markup.ts';
import { badge } from './result.ts';
import type { AssignmentView, StandingsView } from './shapes.ts';
import { fill, link, onClick, onSubmit, table, type Visit } from './view.ts';

type Student = StandingsView['students'][number];

function cellView({ submission, verdict, score, late, waiting }: Student['cells'][number]): Child {
  const notes = [waiting > 0 && `${waiting} waiting`, late > 0 && `${late} late`].filter(Boolean).join(', ');
  return [
    submission && verdict
      ? link('submission', submission, [badge(verdict), ' ', score])
      : html`<span class="missing">–</span>`,
    html` <small>${notes}</small>`,
  ];
}

export async function gradesPage({ root, id }: Visit): Promise<void> {
  const path = `assignments/${encodeURIComponent(id)}`;
  const [{ problems, students }, assignments] = await Promise.all([
    api<StandingsView>('GET', `${path}/standings`),
    api<AssignmentView[]>('GET', 'assignments'),
  ]);
  const nameOf = ({ name, fullName }: Student): Child => [
    link('submissions', name, fullName),
    fullName !== name && html` <small>${name}</small>`,
  ];
  const grid = students
    .toSorted((a, b) => naturalOrder(a.name, b.name))
    .map((student) => [
      nameOf(student),
      ...student.cells.map(cellView),
      student.total,
      html`<button type="button" data-feedback="${student.name}">Save</button>`,
    ]);
  const ranking = students
    .filter(({ rank }) => rank)
    .sort((a, b) => Number(b.total) - Number(a.total))
    .map((student) => [student.rank, nameOf(student), student.total]);
  fill(
    root,
    html`<h1>${assignments.find((one) => String(one.id) === id)?.title ?? 'All problems'}</h1>
<section class="card"><h2>Class grid <small>each student’s best submission by the deadline</small></h2>${table(['Student', ...problems.map(({ title }) => title), 'Total', 'Feedback'], grid)}</section>
<div class="columns"><section class="card" id="scoreboard"><h2>Scoreboard</h2>${table(['Rank', 'Student', 'Total'], ranking)}</section>
<section class="card"><h2>Exports</h2><div class="filters">${['grades.csv', 'report.html', 'report.json'].map((name) => html`<button type="button" data-file="${name}">${name}</button>`)}</div>
<form class="narrow"><label>Your platform’s gradebook export <input type="file" name="roster" required></label><label>Its column, if it has several assignments <input name="column"></label><button>Fill in gradebook.csv</button></form></section></div>`,
  );
  onClick(root, '[data-file]', ({ dataset: { file = '' } }) => download(file, `${path}/${file}`));
  onClick(root, '[data-feedback]', ({ dataset: { feedback = '' } }) =>
    download(`${feedback}.html`, `${path}/feedback/${encodeURIComponent(feedback)}`),
  );
  onSubmit(root, 'form', async (fields) =>
    download('gradebook.csv', `${path}/gradebook.csv`, {
      roster: await base64Of(fields.get('roster') as File),
      column: fields.get('column') || undefined,
    }),
  );
}
