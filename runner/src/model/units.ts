function trimmed(value: number, places: number): string {
  return String(Number(value.toFixed(places)));
}

export function formatTime(ms: number): string {
  return ms < 1000 ? `${Math.round(ms)} ms` : `${trimmed(ms / 1000, 2)} s`;
}

export function formatBytes(bytes: number): string {
  if (bytes < 1024) return `${bytes} bytes`;
  if (bytes < 2 ** 20) return `${trimmed(bytes / 1024, 1)} KB`;
  return bytes < 2 ** 30 ? `${trimmed(bytes / 2 ** 20, 1)} MB` : `${trimmed(bytes / 2 ** 30, 2)} GB`;
}

export function formatMemory(kb: number): string {
  return formatBytes(kb * 1024);
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

/** Compares names as people order them: `2` before `10`. The same on every machine, whatever its locale. */
export function naturalOrder(a: string, b: string): number {
  const padded = (text: string): string => text.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(24, '0'));
  const [left, right] = [`${padded(a)}\0${a}`, `${padded(b)}\0${b}`];
  return left < right ? -1 : Number(left > right);
}

/** Words as a shell would need them typed. */
export function commandLine(words: string[]): string {
  return words.map((word) => (/^[\p{L}\w./=+-]+$/u.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`)).join(' ');
}
