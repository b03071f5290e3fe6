// Example: right, with a blank at the end of every line.
#include <stdio.h>
#include <stdlib.h>

#define SIZE 200

int n, m, grid[SIZE][SIZE];

void explode(int x) {
  int y = 0;
  while (y < n && grid[y][x] == 0) y++;
  if (y == n) return;
  int power = grid[y][x];
  for (int i = 0; i < n; i++) {
    if (abs(i - y) < power) grid[i][x] = 0;
    if (abs(i - x) < power) grid[y][i] = 0;
  }
}

void drop(int x) {
  int bottom = n - 1;
  for (int y = n - 1; y >= 0; y--) {
    int value = grid[y][x];
    grid[y][x] = 0;
    if (value != 0) grid[bottom--][x] = value;
  }
}

int main(void) {
  if (scanf("%d %d", &n, &m) != 2) return 1;
  for (int i = 0; i < n * n; i++)
    if (scanf("%d", &grid[i / n][i % n]) != 1) return 1;
  for (int column; m-- > 0 && scanf("%d", &column) == 1;) {
    explode(column - 1);
    for (int x = 0; x < n; x++) drop(x);
  }
  for (int y = 0; y < n; y++) {
    for (int x = 0; x < n; x++) printf("%d ", grid[y][x]);
    printf("\n");
  }
  return 0;
}
