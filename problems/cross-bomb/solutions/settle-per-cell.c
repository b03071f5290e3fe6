// Slow: for every cell of the blast, sweeps the whole grid n times, dropping bombs by one row a sweep.
#include <stdio.h>

static int n, grid[200][200];

static void settle(void) {
  for (int sweep = 0; sweep < n; sweep++)
    for (int column = 0; column < n; column++)
      for (int row = n - 1; row > 0; row--)
        if (!grid[row][column]) {
          grid[row][column] = grid[row - 1][column];
          grid[row - 1][column] = 0;
        }
}

static void clear(int row, int column) {
  if (row >= n || column < 0 || column >= n) return;
  grid[row][column] = 0;
  settle();
}

static void detonate(int column) {
  int row = 0;
  while (row < n && !grid[row][column]) row++;
  if (row == n) return;
  int power = grid[row][column];
  clear(row, column);
  for (int distance = 1; distance < power; distance++) {
    clear(row + distance, column);
    clear(row, column - distance);
    clear(row, column + distance);
  }
}

int main(void) {
  int m, choice;
  if (scanf("%d %d", &n, &m) != 2) return 1;
  for (int row = 0; row < n; row++)
    for (int column = 0; column < n; column++)
      if (scanf("%d", &grid[row][column]) != 1) return 1;
  while (m-- && scanf("%d", &choice) == 1) detonate(choice - 1);
  for (int row = 0; row < n; row++)
    for (int column = 0; column < n; column++) printf("%d%c", grid[row][column], column == n - 1 ? '\n' : ' ');
  return 0;
}
