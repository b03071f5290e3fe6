/** Cloned repositories, with a folder for each student: `<assignment>-<user>/`. */
import { basename, dirname } from 'node:path';
import { withoutProblem } from './plain.ts';
import type { Platform } from './platform.ts';
import { parseTopLevelNames, usersAfterPrefix } from './top-level-names.ts';

export const git: Platform = {
  name: 'Git',
  recognise(listing, matching) {
    const { index } = matching;
    const cloned = new Set(
      listing.ignored.flatMap(({ path }) => (basename(path) === '.git' ? [basename(dirname(path)).normalize()] : [])),
    );
    const topLevel = parseTopLevelNames(listing, matching, (top) =>
      cloned.has(top) && !index.exactly(top) ? top : undefined,
    );
    // A single repository is not enough, because it may be the one that holds the whole class.
    if (!topLevel || topLevel.size < 2) return undefined;
    const usersOf = usersAfterPrefix([...topLevel.keys()], '-');
    return ({ parts: [top, ...rest] }) => {
      if (!topLevel.has(top)) return undefined;
      const users = usersOf(top);
      const id = users[0] ?? withoutProblem(top, (name) => index.exactly(name) !== undefined);
      const [problem, ...others] = index.ofPath([top.replace(id, ''), '']);
      const isForProblem = problem && others.length === 0 && index.ofPath(rest).every((own) => own === problem);
      const owner = { id, name: id, rosterIds: [top, ...users.toReversed(), id] };
      return { owner, parts: isForProblem ? [problem, ...rest] : rest, depth: 1 };
    };
  },
};
