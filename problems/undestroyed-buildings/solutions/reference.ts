const ATTACK = 1;

/** Marks each skill at its four corners; the sum of the marks above and left of a cell is then its total change. */
export function solution(board: number[][], skill: number[][]): number {
  const rows = board.length;
  const columns = board[0].length;
  // No sum exceeds 250,000 × 500, which fits in 32 bits.
  const marks = Array.from({ length: rows + 1 }, () => new Int32Array(columns + 1));
  for (const [type, r1, c1, r2, c2, degree] of skill) {
    const change = type === ATTACK ? -degree : degree;
    marks[r1][c1] += change;
    marks[r1][c2 + 1] -= change;
    marks[r2 + 1][c1] -= change;
    marks[r2 + 1][c2 + 1] += change;
  }

  const changeByColumn = new Int32Array(columns);
  let standing = 0;
  for (let row = 0; row < rows; row++) {
    let marksInRow = 0;
    for (let column = 0; column < columns; column++) {
      marksInRow += marks[row][column];
      changeByColumn[column] += marksInRow;
      if (board[row][column] + changeByColumn[column] > 0) standing++;
    }
  }
  return standing;
}
