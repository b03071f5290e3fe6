import { VERDICT_NAMES } from '../../../model/verdict.ts';
import { scoreText } from '../../../reporters/text.ts';
import { ApiError, api } from './api.ts';
import { highlighter } from './highlight.ts';
import { type Child, html, type Markup } from './markup.ts';
import { badge, casesView, sourceView } from './result.ts';
import type { SubmissionSummary, SubmissionView } from './shapes.ts';
import { fill, link, onClick, part, table, type Visit, when } from './view.ts';

const PAUSE_MS = 100;
const RETRY_MS = 2000;

function statusView({ progress, result, late }: SubmissionView): Child {
  if (result) {
    const isOwnInput = result.cases[0]?.actual !== undefined && result.verdict === 'AC';
    const title = isOwnInput ? 'It ran within the limits' : [badge(result.verdict), ' ', VERDICT_NAMES[result.verdict]];
    const lateness =
      late &&
      result.maxScore > 0 &&
      html`<p class="hint">This came after the deadline, and does not count for the assignment.</p>`;
    return html`<h2 role="status">${title} ${result.maxScore > 0 && html`<span class="mark">${scoreText(result)}</span>`}</h2>${lateness}${casesView(result)}`;
  }
  if (!progress) return html`<h2 role="status">Waiting for its turn…</h2>`;
  const { total, cases } = progress;
  const rows = cases
    .slice(-8)
    .map(
      ({ group, name, verdict }) =>
        html`<div class="case">${badge(verdict)}<span class="name">${group}/${name}</span></div>`,
    );
  return html`<h2>Judging… <small>${cases.length} of ${total}</small></h2><progress max="${total}" value="${cases.length}"></progress>${rows}`;
}

/** Shows a submission case by case until it is done, or something else takes its place. */
export async function follow(id: number | string, parent: Element): Promise<void> {
  const box = Object.assign(document.createElement('section'), { className: 'card' });
  parent.replaceChildren(box);
  for (let seen = -2; box.isConnected; ) {
    // The submission is on the server's disk, so if the server is restarting, it is enough to ask again later.
    const view = await api<SubmissionView>('GET', `submissions/${id}?seen=${seen}`).catch((error: unknown) =>
      error instanceof ApiError && (error.status === 0 || error.status >= 502) ? undefined : Promise.reject(error),
    );
    if (view) fill(box, statusView(view));
    if (view?.status === 'done') return;
    seen = view?.progress?.cases.length ?? -1;
    await new Promise((resolve) => setTimeout(resolve, view ? PAUSE_MS : RETRY_MS));
  }
}

export function historyView(entries: SubmissionSummary[], withUser: boolean): Markup {
  const rows = entries.map(({ id, user, problem, language, receivedAt, late, status, verdict, score }) => [
    link('submission', id, `#${id}`),
    verdict ? [badge(verdict), ' ', score] : status,
    ...(withUser ? [link('submissions', user, user)] : []),
    link('problem', problem, problem),
    language,
    [when(receivedAt), late && html` <small class="unmatched">late</small>`],
  ]);
  return table(['No.', 'Verdict', ...(withUser ? ['Student'] : []), 'Problem', 'Language', 'Received'], rows);
}

export async function submissionsPage({ root, user, id: name }: Visit): Promise<void> {
  const entries: SubmissionSummary[] = [];
  fill(
    root,
    html`<h1>Submissions${name && ` by ${name}`}</h1><section class="card"><div id="list"></div><p><button type="button" id="more">Earlier ones</button></p></section>`,
  );
  const more = async (): Promise<void> => {
    const query = new URLSearchParams({
      ...(name && { user: name }),
      ...(entries.length > 0 && { before: String(entries[entries.length - 1].id) }),
    });
    const page = await api<SubmissionSummary[]>('GET', `submissions?${query}`);
    entries.push(...page);
    fill(part(root, '#list'), historyView(entries, user.teacher));
    part(root, '#more').hidden = page.length < 50;
  };
  onClick(root, '#more', more);
  await more();
}

export async function submissionPage({ root, id }: Visit): Promise<void> {
  const { user, problem, language, receivedAt, source } = await api<SubmissionView>(
    'GET',
    `submissions/${encodeURIComponent(id)}`,
  );
  fill(
    root,
    html`<h1>Submission #${id} <small>${user} · ${link('problem', problem, problem)} · ${when(receivedAt)}</small></h1>
<div class="columns"><div id="result"></div><section class="card">${sourceView({ name: language, text: source }, highlighter(language))}</section></div>`,
  );
  await follow(id, part(root, '#result'));
}
