// Wrong: prints six decimal places, which is printf's default.
#include <stdio.h>

static const int dx[4] = {1, -1, 0, 0}, dy[4] = {0, 0, 1, -1};
static int percent[4], visited[29][29];

static double walk(int x, int y, int remaining) {
  if (visited[x][y]) return 0;
  if (remaining == 0) return 1;
  visited[x][y] = 1;
  double total = 0;
  for (int way = 0; way < 4; way++)
    if (percent[way]) total += percent[way] / 100.0 * walk(x + dx[way], y + dy[way], remaining - 1);
  visited[x][y] = 0;
  return total;
}

int main(void) {
  int steps;
  if (scanf("%d %d %d %d %d", &steps, &percent[0], &percent[1], &percent[2], &percent[3]) != 5) return 1;
  printf("%f\n", walk(14, 14, steps));
  return 0;
}
