import { formatMemory, formatTime } from '../../../model/units.ts';
import { expectedLabel } from '../../../reporters/details.ts';
import { api } from './api.ts';
import { Editor } from './editor.ts';
import { type Child, html, Markup } from './markup.ts';
import { block } from './result.ts';
import type { ProblemView, SubmissionSummary } from './shapes.ts';
import { follow, historyView } from './submissions.ts';
import { attempt, fill, notify, onClick, part, type Visit } from './view.ts';

function layout({ samples, languages, statements, rules, interactive }: ProblemView, teacher: boolean): Markup {
  const locales = Object.keys(statements).map(
    (code) =>
      html`<option value="${code}">${/^[a-z]{2,3}$/.test(code) ? new Intl.DisplayNames(code, { type: 'language' }).of(code) : code}</option>`,
  );
  const examples = samples.map((sample, at) => {
    const filesOf = (verb: string, files: Record<string, string> = {}): Child =>
      Object.entries(files).map(([name, text]) => block(`${verb} ${name}`, text || '(empty)'));
    const byLanguage = (label: string, texts: Record<string, string> = {}): Child =>
      Object.entries(texts).map(([id, text], _, all) => block(all.length > 1 ? `${label} (${id})` : label, text));
    return html`<div class="sample">${[
      block(`Sample arguments ${at + 1}`, sample.arguments),
      byLanguage(`Sample code ${at + 1}`, sample.code),
      filesOf('Given', sample.files),
      block(`Sample input ${at + 1}`, sample.input),
      block(
        sample.comparison ? `Output ${at + 1}, expected${expectedLabel(sample)}` : `Sample output ${at + 1}`,
        sample.output,
      ),
      filesOf('Writes', sample.writes),
      byLanguage('Raises', sample.raises),
      block('Exit code', sample.exit),
      block(`Sample interaction ${at + 1}`, sample.interaction),
    ]}</div>`;
  });
  return html`<div class="columns"><section class="card"><div class="filters"><span id="limits" class="quiet"></span>
<select id="locale" aria-label="Statement language"${locales.length < 2 && html` hidden`}>${locales}</select></div><article></article>${rules.map((rule) => html`<p><strong>${rule}</strong></p>`)}${examples}</section>
<div><section class="card"><div class="filters">
<select id="language" aria-label="Programming language">${languages.map(({ id, name }) => html`<option value="${id}">${name}</option>`)}</select>
<button type="button" id="reset">Starter code</button><small>Esc, then Tab, leaves the editor</small></div><div id="editor"></div>
<details${interactive && html` hidden`}><summary>Your own input</summary><textarea id="input" rows="4" spellcheck="false" aria-label="Your own input">${'\n'}${samples[0]?.input}</textarea>
<button type="button" id="try-input">Run on this input</button></details>
<div class="filters actions"><button type="button" id="try">Run the samples</button><button type="button" id="submit" class="primary">Submit</button>
${teacher && html`<button type="button" id="rejudge">Rejudge everyone</button>`}</div></section>
<div id="result"></div><section class="card"><h2>Submissions</h2><div id="history"></div></section></div></div>`;
}

/**
 * Reads or writes a value that the browser keeps between visits. The page still works if its storage is full or off.
 */
function remember(key: string, value?: string): string | null {
  try {
    if (value !== undefined) localStorage.setItem(key, value);
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** Shows the remembered choice, and then each new one. */
function choose(select: HTMLSelectElement, key: string, fallback: string, show: (value: string) => void): void {
  const values = [...select.options].map(({ value }) => value);
  select.value = [remember(key) ?? '', fallback].find((value) => values.includes(value)) ?? values[0];
  select.addEventListener('change', () => show(remember(key, select.value) ?? select.value));
  show(select.value);
}

export async function problemPage({ root, user, id }: Visit): Promise<void> {
  const path = `problems/${encodeURIComponent(id)}`;
  const problem = await api<ProblemView>('GET', path);
  fill(root, layout(problem, user.teacher));
  choose(
    part(root, '#locale'),
    'statement',
    problem.statements[navigator.language.slice(0, 2)] ? navigator.language.slice(0, 2) : 'en',
    (code) => {
      part(root, 'article').lang = code;
      fill(
        part(root, 'article'),
        code in problem.statements ? new Markup(problem.statements[code]) : html`<h1>${problem.title}</h1>`,
      );
    },
  );

  const editor = new Editor(part(root, '#editor'));
  let [language] = problem.languages;
  choose(part(root, '#language'), 'language', 'python', (chosen) => {
    language = problem.languages.find((other) => other.id === chosen) ?? language;
    const draft = JSON.stringify(['draft', user.name, id, chosen]);
    editor.open(chosen, remember(draft) ?? language.starter, (text) => remember(draft, text));
    part(root, '#limits').textContent =
      `${formatTime(language.timeMs)} and ${formatMemory(language.memoryKb)} in ${language.name}`;
  });

  const showHistory = async (): Promise<void> =>
    fill(
      part(root, '#history'),
      historyView(await api<SubmissionSummary[]>('GET', `submissions?problem=${encodeURIComponent(id)}`), user.teacher),
    );
  const send = async (kind: string, input?: string): Promise<void> => {
    const receipt = await api<{ id: number }>('POST', kind, {
      problem: id,
      language: language.id,
      source: editor.text,
      input,
    });
    void attempt(async () => {
      const following = follow(receipt.id, part(root, '#result'));
      part(root, '#result').scrollIntoView({ block: 'nearest' });
      await following;
      await showHistory();
    });
  };
  onClick(root, '#reset', () => editor.replace(language.starter));
  onClick(root, '#try', () => send('trials'));
  onClick(root, '#try-input', () => send('trials', part<HTMLTextAreaElement>(root, '#input').value));
  onClick(root, '#submit', () => send('submissions'));
  onClick(root, '#rejudge', async () =>
    notify(
      `Submissions to be judged again: ${(await api<{ submissions: number }>('POST', `${path}/rejudge`)).submissions}.`,
    ),
  );
  await showHistory();
}
