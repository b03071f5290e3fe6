// Wrong: ends each rectangle at r2 and c2 instead of just past them, so it loses its last row and column.
export function solution(board: number[][], skill: number[][]): number {
  const rows = board.length;
  const columns = board[0].length;
  const sums = Array.from({ length: rows + 1 }, () => new Int32Array(columns + 1));
  for (const [type, r1, c1, r2, c2, degree] of skill) {
    const change = type === 1 ? -degree : degree;
    sums[r1][c1] += change;
    sums[r1][c2] -= change;
    sums[r2][c1] -= change;
    sums[r2][c2] += change;
  }
  let standing = 0;
  for (let row = 0; row < rows; row++) {
    for (let column = 1; column < columns; column++) sums[row][column] += sums[row][column - 1];
    for (let column = 0; column < columns; column++) {
      if (row > 0) sums[row][column] += sums[row - 1][column];
      if (board[row][column] + sums[row][column] > 0) standing++;
    }
  }
  return standing;
}
