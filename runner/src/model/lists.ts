/** Small things that are done to lists and mappings everywhere. */

/** The first few names and a count of the rest, as in "a, b and 3 more". */
export function listed(names: string[] | Set<string>, most = 8): string {
  const count = Array.isArray(names) ? names.length : names.size;
  const inOrder = names.values();
  const shown = Array.from({ length: Math.min(count, most) }, () => inOrder.next().value);
  return shown.join(', ') + (count > most ? ` and ${count - most} more` : '');
}

/** As `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** Splits a list wherever an item is not like the one before it. */
export function runsOf<Item>(items: Item[], isAlike: (before: Item, item: Item) => boolean): Item[][] {
  const runs: Item[][] = [];
  for (const [at, item] of items.entries()) {
    if (at === 0 || !isAlike(items[at - 1], item)) runs.push([]);
    runs[runs.length - 1].push(item);
  }
  return runs;
}

export function withoutUndefined<T extends object>(value: T): T {
  return Object.fromEntries(Object.entries(value).filter(([, item]) => item !== undefined)) as T;
}

export function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
