import { nameOrder, nameSearch } from '../../../model/names.ts';
import { counted } from '../../../model/units.ts';

/** It is kept in the tab's history, and both the controls and the table follow it after Back or a reload. */
interface View {
  search?: string;
  kind?: string;
  /** The label of the chosen set of rows. */
  chosen?: string;
  order?: { column: number; sign: number };
}

function savedView(): View {
  return history.state ?? {};
}

function saveView(change: View): void {
  history.replaceState({ ...savedView(), ...change }, '');
}

const STEPS: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** Makes one cell the grid's only stop for the Tab key, so that Tab need not pass through every cell. */
function setTabStop(
  grid: HTMLTableElement,
  button = grid.querySelector<HTMLElement>('tr:not([hidden]) [data-result]'),
): void {
  grid.querySelector('[data-result][tabindex="0"]')?.setAttribute('tabindex', '-1');
  button?.setAttribute('tabindex', '0');
}

export function enableSorting(grid: HTMLTableElement): void {
  const [body] = grid.tBodies;
  const heads = [...grid.rows[0].cells];
  const rows = [...body.rows];
  const apply = (): void => {
    const { column = -1, sign = 1 } = savedView().order ?? {};
    if (!heads[column]) return;
    for (const [at, head] of heads.entries())
      head.ariaSort = at === column ? (sign > 0 ? 'ascending' : 'descending') : null;
    const keyed = rows.map((row) => ({
      row,
      value: Number(row.cells[column].dataset.value),
      name: row.cells[0].firstChild?.textContent?.trim() ?? '',
    }));
    keyed.sort((a, b) => sign * (column === 0 ? nameOrder(a.name, b.name) : a.value - b.value));
    body.replaceChildren(...keyed.map(({ row }) => row));
    setTabStop(grid);
  };
  for (const [column, head] of heads.entries()) {
    head.addEventListener('click', () => {
      saveView({ order: { column, sign: head.ariaSort === 'ascending' ? -1 : 1 } });
      apply();
    });
  }
  apply();
}

export function enableFilters(grid: HTMLTableElement): void {
  const rows = [...grid.tBodies[0].rows];
  const [search, kind, chosenButton, count] = ['search', 'kind', 'chosen', 'count'].map(
    (id) => document.getElementById(id) as HTMLInputElement,
  );
  const sets = [...document.querySelectorAll<HTMLElement>('[data-rows]')];
  const labelOf = (set: HTMLElement): string => `${set.dataset.problem}: ${set.firstElementChild?.textContent}`;
  const apply = (): void => {
    const view = savedView();
    const chosen = sets.find((set) => labelOf(set) === view.chosen);
    const members = chosen && new Set(chosen.dataset.rows?.split(' '));
    const isWanted = nameSearch(search.value);
    for (const row of rows) {
      const hasKind = !kind.value || [...row.cells].some(({ dataset }) => dataset.kind === kind.value);
      row.hidden = !(
        hasKind &&
        isWanted(row.cells[0].textContent ?? '') &&
        (members?.has(row.dataset.row ?? '') ?? true)
      );
    }
    chosenButton.hidden = !chosen;
    chosenButton.textContent = chosen ? `${view.chosen} ✕` : '';
    count.value = `${rows.filter(({ hidden }) => !hidden).length} of ${counted(rows.length, 'row')}`;
    setTabStop(grid);
  };
  const restore = (): void => {
    const view = savedView();
    [search.value, kind.value] = [view.search ?? '', view.kind ?? ''];
    // The report may have been written again, without that verdict.
    if (!kind.value) kind.value = '';
    apply();
  };
  for (const field of [search, kind])
    field.addEventListener('input', () => {
      saveView({ search: search.value, kind: kind.value });
      apply();
    });
  chosenButton.addEventListener('click', () => {
    saveView({ chosen: undefined });
    apply();
    search.focus();
  });
  for (const set of sets) {
    set.addEventListener('click', () => {
      saveView({ chosen: labelOf(set), search: '', kind: '' });
      restore();
      chosenButton.focus();
    });
  }
  // A page that the browser kept for Back has had its fields cleared.
  addEventListener('pageshow', ({ persisted }) => persisted && setTimeout(restore));
  restore();
}

export function enableKeys(grid: HTMLTableElement): void {
  grid.tBodies[0].addEventListener('keydown', (event) => {
    const [cell, step] = [(event.target as Element).closest('td'), STEPS[event.key]];
    if (!cell || !step) return;
    event.preventDefault();
    let [row, column] = [(cell.parentElement as HTMLTableRowElement).rowIndex, cell.cellIndex];
    for (let next: HTMLElement | undefined = cell; next; ) {
      [row, column] = [row + step[0], column + step[1]];
      next = grid.rows[row]?.cells[column];
      const button = !grid.rows[row]?.hidden && next?.querySelector<HTMLElement>('[data-result]');
      if (!button) continue;
      setTabStop(grid, button);
      return button.focus();
    }
  });
}
