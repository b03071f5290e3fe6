// Wrong: never lets attacks push durability below 0, so any repair brings a building back.
export function solution(board, skill) {
  const rows = board.length;
  const columns = board[0].length;

  function totals(wantedType) {
    const sums = Array.from({ length: rows + 1 }, () => new Int32Array(columns + 1));
    for (const [type, r1, c1, r2, c2, degree] of skill) {
      if (type !== wantedType) continue;
      sums[r1][c1] += degree;
      sums[r1][c2 + 1] -= degree;
      sums[r2 + 1][c1] -= degree;
      sums[r2 + 1][c2 + 1] += degree;
    }
    for (let row = 0; row < rows; row++) {
      for (let column = 1; column < columns; column++) sums[row][column] += sums[row][column - 1];
      for (let column = 0; row > 0 && column < columns; column++) sums[row][column] += sums[row - 1][column];
    }
    return sums;
  }

  const attacks = totals(1);
  const repairs = totals(2);
  let standing = 0;
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      if (Math.max(0, board[row][column] - attacks[row][column]) + repairs[row][column] > 0) standing++;
    }
  }
  return standing;
}
