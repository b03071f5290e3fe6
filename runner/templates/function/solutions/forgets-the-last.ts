export function solution(values: number[]): number {
  return values.slice(0, -1).reduce((sum, value) => sum + value, 0);
}
