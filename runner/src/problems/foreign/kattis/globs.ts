function expandBraces(glob: string): string {
  const literal = (part: string): string => part.replace(/[.+?^${}()|[\]\\]/g, '\\$&').replace(/\*+/g, '[^/]*');
  const choice = (list: string): string =>
    `(?:${list
      .split(',')
      .map((one) => literal(one.trim()))
      .join('|')})`;
  return glob
    .split(/\{([^{}]*)\}/)
    .map((part, at) => (at % 2 === 0 ? literal(part) : choice(part)))
    .join('');
}

/** The format's globs have only `*` and braces. One that matches a folder matches all that is in it. */
export function globMatcher(glob: string): (path: string) => boolean {
  const pattern = new RegExp(`^${expandBraces(glob.replace(/\/$/, ''))}(/|$)`);
  return (path) => pattern.test(path);
}
