// Right: turns the board itself into differences, so it changes its argument; the function is not exported.
const solution = (board, skill) => {
  const rows = board.length;
  const columns = board[0].length;
  const at = (row, column) => (row < 0 || column < 0 ? 0 : board[row][column]);
  const inherited = (row, column) => at(row - 1, column) + at(row, column - 1) - at(row - 1, column - 1);
  const mark = (row, column, change) => {
    if (row < rows && column < columns) board[row][column] += change;
  };

  for (let row = rows - 1; row >= 0; row--) {
    for (let column = columns - 1; column >= 0; column--) board[row][column] -= inherited(row, column);
  }
  for (const [type, r1, c1, r2, c2, degree] of skill) {
    const change = type === 1 ? -degree : degree;
    mark(r1, c1, change);
    mark(r1, c2 + 1, -change);
    mark(r2 + 1, c1, -change);
    mark(r2 + 1, c2 + 1, change);
  }
  let standing = 0;
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      board[row][column] += inherited(row, column);
      if (board[row][column] > 0) standing++;
    }
  }
  return standing;
};
