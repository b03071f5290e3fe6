// Slow: builds all 4^N walks, and looks for a repeated cell only once a walk is complete.
#include <cstdio>
#include <set>
#include <utility>
#include <vector>

using Cell = std::pair<int, int>;

static const int dx[4] = {1, -1, 0, 0}, dy[4] = {0, 0, 1, -1};
static int percent[4];
static std::vector<Cell> path = {{0, 0}};

static double walk(int remaining) {
  if (remaining == 0) return std::set<Cell>(path.begin(), path.end()).size() == path.size();
  double total = 0;
  for (int way = 0; way < 4; way++) {
    if (!percent[way]) continue;
    path.push_back({path.back().first + dx[way], path.back().second + dy[way]});
    total += percent[way] / 100.0 * walk(remaining - 1);
    path.pop_back();
  }
  return total;
}

int main() {
  int steps;
  if (std::scanf("%d %d %d %d %d", &steps, &percent[0], &percent[1], &percent[2], &percent[3]) != 5) return 1;
  std::printf("%.12f\n", walk(steps));
}
