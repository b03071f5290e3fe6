import type { ComponentChildren, VNode } from 'preact';

interface TableProps<Item> {
  items: Item[];
  keyOf(item: Item): string | number;
  /** Each column's title and cell. The first cell of a row is its heading. */
  columns: [title: ComponentChildren, cell: (item: Item) => ComponentChildren][];
  empty?: string;
}

export function Table<Item>({ items, keyOf, columns, empty = 'None yet.' }: TableProps<Item>): VNode {
  if (items.length === 0) return <p class="quiet">{empty}</p>;
  return (
    <div class="scroller">
      <table>
        <thead>
          <tr>
            {columns.map(([title]) => (
              <th scope="col">{title}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {items.map((item) => (
            <tr key={keyOf(item)}>
              {columns.map(([, cell], at) => (at === 0 ? <th scope="row">{cell(item)}</th> : <td>{cell(item)}</td>))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
