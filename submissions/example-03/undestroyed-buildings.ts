// Example: imports a helper that was not handed in.
import { totalChanges } from './prefix-sums.js';

export function solution(board: number[][], skill: number[][]): number {
  const changes: number[][] = totalChanges(board.length, board[0].length, skill);
  return board.flatMap((row, r) => row.filter((value, c) => value + changes[r][c] > 0)).length;
}
