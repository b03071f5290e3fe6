// Wrong: computes in float, which holds only about seven digits.
#include <iomanip>
#include <iostream>

static const int dx[4] = {1, -1, 0, 0}, dy[4] = {0, 0, 1, -1};
static float chance[4], answer;
static bool visited[29][29];

static void walk(int x, int y, int remaining, float probability) {
  if (visited[x][y] || probability == 0) return;
  if (remaining == 0) {
    answer += probability;
    return;
  }
  visited[x][y] = true;
  for (int way = 0; way < 4; way++) walk(x + dx[way], y + dy[way], remaining - 1, probability * chance[way]);
  visited[x][y] = false;
}

int main() {
  int steps;
  std::cin >> steps;
  for (float &each : chance) {
    std::cin >> each;
    each /= 100;
  }
  walk(14, 14, steps, 1);
  std::cout << std::fixed << std::setprecision(10) << answer << '\n';
}
