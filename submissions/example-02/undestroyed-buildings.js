// Example: right but slow, because it visits every cell of every rectangle.
function solution(board, skill) {
  for (const [type, r1, c1, r2, c2, degree] of skill) {
    for (let r = r1; r <= r2; r++) {
      for (let c = c1; c <= c2; c++) board[r][c] += type === 1 ? -degree : degree;
    }
  }
  return board.flat().filter((value) => value > 0).length;
}
