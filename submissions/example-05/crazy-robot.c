// Example: a semicolon is missing.
#include <stdio.h>

const int dx[4] = {1, -1, 0, 0}, dy[4] = {0, 0, 1, -1};
int n, chance[4], seen[31][31];
double answer;

void search(int x, int y, int depth, double probability) {
  if (depth == n) {
    answer += probability;
    return;
  }
  seen[x][y] = 1
  for (int d = 0; d < 4; d++)
    if (chance[d] > 0 && !seen[x + dx[d]][y + dy[d]])
      search(x + dx[d], y + dy[d], depth + 1, probability * chance[d] / 100);
  seen[x][y] = 0;
}

int main(void) {
  if (scanf("%d %d %d %d %d", &n, &chance[0], &chance[1], &chance[2], &chance[3]) != 5) return 1;
  search(15, 15, 0, 1);
  printf("%.12f\n", answer);
  return 0;
}
