// Example: right, with two-dimensional prefix sums.
export function solution(board: number[][], skill: number[][]): number {
  const height = board.length;
  const width = board[0].length;
  const sum = Array.from({ length: height + 1 }, () => new Int32Array(width + 1));
  for (const [type, r1, c1, r2, c2, degree] of skill) {
    const amount = type === 1 ? -degree : degree;
    sum[r1][c1] += amount;
    sum[r1][c2 + 1] -= amount;
    sum[r2 + 1][c1] -= amount;
    sum[r2 + 1][c2 + 1] += amount;
  }
  for (let r = 0; r < height; r++) for (let c = 1; c < width; c++) sum[r][c] += sum[r][c - 1];
  for (let r = 1; r < height; r++) for (let c = 0; c < width; c++) sum[r][c] += sum[r - 1][c];

  let count = 0;
  for (let r = 0; r < height; r++) for (let c = 0; c < width; c++) if (board[r][c] + sum[r][c] > 0) count++;
  return count;
}
