/** What the browser keeps between visits. Where its storage is full or blocked, a value lasts as long as the tab. */

const unsaved = new Map<string, string>();

export function recall(key: string): string | undefined {
  try {
    return unsaved.get(key) ?? localStorage.getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

export function keep(key: string, value: string): void {
  try {
    localStorage.setItem(key, value);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

/** The keys whose values would be lost with the tab. */
export function unsavedKeys(): string[] {
  return [...unsaved.keys()];
}
