/** The format's globs. They are matched place by place, since a regular expression with many stars may never finish. */

/** Where in the path a piece can end, if it starts at one of these places. A star stays within a name. */
function after(places: number[], piece: string, path: string): number[] {
  if (!piece.startsWith('*')) return places.filter((at) => path.startsWith(piece, at)).map((at) => at + piece.length);
  const ends = new Set<number>();
  for (const start of places)
    for (let at = start; at <= path.length && !ends.has(at); at++) {
      ends.add(at);
      if (path[at] === '/') break;
    }
  return [...ends];
}

/** They have only `*` and braces. One that matches a folder matches all that is in it. */
export function globMatcher(glob: string): (path: string) => boolean {
  const steps = glob
    .replace(/\/$/, '')
    .split(/\{([^{}]*)\}/)
    .map((part, at) => (at % 2 === 0 ? [part] : part.split(',').map((one) => one.trim())))
    .map((choices) => choices.map((choice) => choice.split(/(\*+)/)));
  return (path) => {
    let places = [0];
    for (const choices of steps) {
      const starts = places;
      places = [...new Set(choices.flatMap((pieces) => pieces.reduce((at, piece) => after(at, piece, path), starts)))];
    }
    return places.some((at) => at === path.length || path[at] === '/');
  };
}
