/** The value for a key, made on first asking. With promises, those who ask meanwhile share the work. */
export function memo<K, V>(known: Map<K, V>, key: K, make: () => V): V {
  if (!known.has(key)) known.set(key, make());
  return known.get(key) as V;
}
