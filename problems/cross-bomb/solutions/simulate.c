// Right: clears the cross and packs each column, and leaves a blank at the end of every line.
#include <stdio.h>

static int n, grid[200][200];

static void clear(int row, int column) {
  if (row >= 0 && row < n && column >= 0 && column < n) grid[row][column] = 0;
}

static void fall(int column) {
  int landing = n - 1;
  for (int row = n - 1; row >= 0; row--) {
    int power = grid[row][column];
    grid[row][column] = 0;
    if (power) grid[landing--][column] = power;
  }
}

static void detonate(int column) {
  int row = 0;
  while (row < n && !grid[row][column]) row++;
  if (row == n) return;
  int power = grid[row][column];
  for (int offset = 1 - power; offset < power; offset++) {
    clear(row + offset, column);
    clear(row, column + offset);
  }
  for (int each = 0; each < n; each++) fall(each);
}

int main(void) {
  int m, choice;
  if (scanf("%d %d", &n, &m) != 2) return 1;
  for (int row = 0; row < n; row++)
    for (int column = 0; column < n; column++)
      if (scanf("%d", &grid[row][column]) != 1) return 1;
  while (m-- && scanf("%d", &choice) == 1) detonate(choice - 1);
  for (int row = 0; row < n; row++) {
    for (int column = 0; column < n; column++) printf("%d ", grid[row][column]);
    printf("\n");
  }
  return 0;
}
