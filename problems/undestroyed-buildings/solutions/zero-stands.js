// Wrong: counts a building that ends at exactly 0 as standing.
export function solution(board, skill) {
  const rows = board.length;
  const columns = board[0].length;
  const sums = Array.from({ length: rows + 1 }, () => new Int32Array(columns + 1));
  for (const [type, r1, c1, r2, c2, degree] of skill) {
    const change = type === 1 ? -degree : degree;
    sums[r1][c1] += change;
    sums[r1][c2 + 1] -= change;
    sums[r2 + 1][c1] -= change;
    sums[r2 + 1][c2 + 1] += change;
  }
  let standing = 0;
  for (let row = 0; row < rows; row++) {
    for (let column = 1; column < columns; column++) sums[row][column] += sums[row][column - 1];
    for (let column = 0; column < columns; column++) {
      if (row > 0) sums[row][column] += sums[row - 1][column];
      if (board[row][column] + sums[row][column] >= 0) standing++;
    }
  }
  return standing;
}
