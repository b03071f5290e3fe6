import { attempt } from '../notice.tsx';
import { type Child, html, type Markup } from './markup.ts';
import type { UserView } from './shapes.ts';

/** Each visit gets an element of its own, so a page that loads late cannot draw over a newer one. */
export interface Visit {
  root: HTMLElement;
  user: UserView;
  /** What follows the page's name in the address. */
  id: string;
  /** Loads the page again. */
  refresh(): Promise<void>;
}

export function fill(element: Element, content: Child): void {
  element.innerHTML = html`${content}`.text;
}

export function part<T extends Element = HTMLElement>(root: ParentNode, selector: string): T {
  return root.querySelector(selector) as T;
}

/** Runs the work unless the element's last is still under way, so a double click acts once. */
function runUnlessBusy(element: Element, work: () => unknown): void {
  if (element.ariaBusy) return;
  element.ariaBusy = 'true';
  void attempt(work).finally(() => {
    element.ariaBusy = null;
  });
}

export function onClick(root: ParentNode, selector: string, work: (button: HTMLElement) => unknown): void {
  for (const button of root.querySelectorAll<HTMLElement>(selector))
    button.addEventListener('click', () => runUnlessBusy(button, () => work(button)));
}

export function onSubmit(root: ParentNode, selector: string, work: (fields: FormData) => unknown): void {
  const form = part<HTMLFormElement>(root, selector);
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    runUnlessBusy(form, () => work(new FormData(form)));
  });
}

export function link(page: string, id: string | number, text: Child): Markup {
  return html`<a href="#${page}/${encodeURIComponent(id)}">${text}</a>`;
}

export function when(time: string): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}

export function table(heads: Child[], rows: Child[][]): Markup {
  if (rows.length === 0) return html`<p class="quiet">None yet.</p>`;
  const body = rows.map(
    ([first, ...cells]) => html`<tr><th scope="row">${first}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`,
  );
  return html`<div class="scroller"><table><thead><tr>${heads.map((head) => html`<th scope="col">${head}</th>`)}</tr></thead><tbody>${body}</tbody></table></div>`;
}

export { attempt, notify } from '../notice.tsx';
