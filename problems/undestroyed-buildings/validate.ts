import type { Check } from 'umpire-judge';

interface Arguments {
  board: number[][];
  skill: number[][];
}

export default function validate({ board, skill }: Arguments, check: Check): void {
  const rows = board.length;
  const columns = board[0]?.length ?? 0;
  check.int('rows', rows, 1, 1000);
  check.int('columns', columns, 1, 1000);
  for (const row of board) {
    check.that(row.length === columns, 'every row of the board must have the same length');
    for (const durability of row) check.int('durability', durability, 1, 1000);
  }

  check.int('skills', skill.length, 1, 250_000);
  for (const entry of skill) {
    check.that(entry.length === 6, 'a skill must be [type, r1, c1, r2, c2, degree]');
    const [type, r1, c1, r2, c2, degree] = entry;
    check.int('type', type, 1, 2);
    check.int('r1', r1, 0, rows - 1);
    check.int('c1', c1, 0, columns - 1);
    check.int('r2', r2, r1, rows - 1);
    check.int('c2', c2, c1, columns - 1);
    check.int('degree', degree, 1, 500);
  }
}
