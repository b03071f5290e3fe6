/** Paths inside a solution, which have forward slashes on every system. */

/** How many first or last parts two paths share, in any letter case. */
function sharedParts(a: string, b: string, fromEnd: boolean): number {
  const [left, right] = [a, b].map((path) => path.toLowerCase().split('/'));
  if (fromEnd) for (const parts of [left, right]) parts.reverse();
  const first = left.findIndex((part, at) => part !== right[at]);
  return first < 0 ? left.length : first;
}

/** Of several paths, the one nearest to the file `from`. */
export function nearest(paths: string[], from: string): string | undefined {
  const steps = (path: string): number => path.split('/').length - 1000 * sharedParts(path, from, false);
  return paths.toSorted((a, b) => steps(a) - steps(b))[0];
}

/** The file that `from` means by a path that does not lead to it as typed: the nearest that ends most like it. */
export function nearestMatch(files: string[], typed: string, from: string): string | undefined {
  const shared = files.map((file) => sharedParts(file, typed, true));
  const most = Math.max(1, ...shared);
  return nearest(
    files.filter((_, at) => shared[at] === most),
    from,
  );
}
