import { folder, git, SUM_C, SUM_CASES, write } from './umpire.ts';

const WRONG = SUM_C.replace('a + b', 'a == 20 ? 0 : a + b');

export async function commit(dir, files) {
  await git(write(dir, files), 'add', '-A');
  await git(dir, 'commit', '-m', 'change');
}

/** A branch that has parted from main, which has moved on since. */
export async function repository() {
  const dir = folder();
  await git(dir, 'init', '-b', 'main');
  await commit(dir, {
    '.gitignore': 'reports',
    'problems/sum/cases.yaml': SUM_CASES,
    'problems/sum/solutions/reference.c': SUM_C,
    'submissions/old/sum.c': WRONG,
    'submissions/학생/sum.c': `#include "add.h"\n${SUM_C.replace('a + b', 'ADD')}`,
    'submissions/학생/add.h': '#define ADD a + b',
  });
  await git(dir, 'branch', 'work');
  await commit(dir, { 'submissions/old/sum.c': `${WRONG}// on main only` });
  await git(dir, 'switch', 'work');
  return dir;
}
