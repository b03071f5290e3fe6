import { naturalOrder } from '../../../model/units.ts';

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
  for (const [column, head] of heads.entries()) {
    head.addEventListener('click', () => {
      const sign = head.ariaSort === 'ascending' ? -1 : 1;
      for (const other of heads) other.ariaSort = other === head ? (sign > 0 ? 'ascending' : 'descending') : null;
      const keyed = [...body.rows].map((row) => ({
        row,
        value: Number(row.cells[column].dataset.value),
        name: row.cells[0].textContent ?? '',
      }));
      keyed.sort((a, b) => sign * (column === 0 ? naturalOrder(a.name, b.name) : a.value - b.value));
      body.replaceChildren(...keyed.map(({ row }) => row));
      setTabStop(grid);
    });
  }
}

export function enableFilters(grid: HTMLTableElement): void {
  const rows = [...grid.tBodies[0].rows];
  const [search, kind, chosenButton, count] = ['search', 'kind', 'chosen', 'count'].map(
    (id) => document.getElementById(id) as HTMLInputElement,
  );
  const plain = (text: string): string => text.normalize().toLowerCase().trim();
  let chosen: Set<number> | undefined;
  const apply = (): void => {
    for (const [at, row] of rows.entries()) {
      const hasKind = !kind.value || [...row.cells].some(({ dataset }) => dataset.kind === kind.value);
      row.hidden = !(
        hasKind &&
        plain(row.cells[0].textContent ?? '').includes(plain(search.value)) &&
        (chosen?.has(at) ?? true)
      );
    }
    chosenButton.hidden = !chosen;
    count.value = `${rows.filter(({ hidden }) => !hidden).length} of ${rows.length} ${rows.length === 1 ? 'row' : 'rows'}`;
    setTabStop(grid);
  };
  for (const field of [search, kind]) field.addEventListener('input', apply);
  chosenButton.addEventListener('click', () => {
    chosen = undefined;
    apply();
    search.focus();
  });
  for (const button of document.querySelectorAll<HTMLElement>('[data-rows]')) {
    button.addEventListener('click', () => {
      chosen = new Set(button.dataset.rows?.split(' ').map(Number));
      chosenButton.textContent = `${button.firstElementChild?.textContent} ✕`;
      [search.value, kind.value] = ['', ''];
      apply();
      chosenButton.focus();
    });
  }
  apply();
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
