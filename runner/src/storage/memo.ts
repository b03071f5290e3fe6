/**
 * The value for a key, made the first time that it is asked for. If it is a promise, concurrent callers share the work.
 */
export function memo<K, V>(known: Map<K, V>, key: K, make: () => V): V {
  if (!known.has(key)) known.set(key, make());
  return known.get(key) as V;
}
