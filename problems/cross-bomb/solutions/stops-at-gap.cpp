// Wrong: ends a blast at the first empty cell instead of passing over it.
#include <array>
#include <iostream>
#include <utility>

static int n;
static std::array<std::array<int, 200>, 200> grid;

static void blast(int row, int column, int rowStep, int columnStep, int power) {
  for (int distance = 1; distance < power; distance++) {
    row += rowStep;
    column += columnStep;
    if (row >= n || column < 0 || column >= n || !grid[row][column]) return;
    grid[row][column] = 0;
  }
}

static void fall(int column) {
  int landing = n - 1;
  for (int row = n - 1; row >= 0; row--)
    if (grid[row][column]) std::swap(grid[row][column], grid[landing--][column]);
}

static void detonate(int column) {
  int row = 0;
  while (row < n && !grid[row][column]) row++;
  if (row == n) return;
  int power = std::exchange(grid[row][column], 0);
  blast(row, column, 1, 0, power);
  blast(row, column, 0, -1, power);
  blast(row, column, 0, 1, power);
  for (int each = 0; each < n; each++) fall(each);
}

int main() {
  int m, choice;
  std::cin >> n >> m;
  for (int row = 0; row < n; row++)
    for (int column = 0; column < n; column++) std::cin >> grid.at(row).at(column);
  while (m-- && std::cin >> choice) detonate(choice - 1);
  for (int row = 0; row < n; row++)
    for (int column = 0; column < n; column++) std::cout << grid[row][column] << (column == n - 1 ? '\n' : ' ');
}
