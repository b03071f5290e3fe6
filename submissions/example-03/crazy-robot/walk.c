// Example: the search that main.c calls.
#include "walk.h"

#define SIDE 31

static const int moves[4] = {1, -1, SIDE, -SIDE};
static char seen[SIDE * SIDE];

static double search(int cell, int left, const int percent[4]) {
  if (left == 0) return 1;
  seen[cell] = 1;
  double sum = 0;
  for (int way = 0; way < 4; way++) {
    int next = cell + moves[way];
    if (percent[way] > 0 && !seen[next]) sum += percent[way] / 100.0 * search(next, left - 1, percent);
  }
  seen[cell] = 0;
  return sum;
}

double chance_of_simple_walk(int steps, const int percent[4]) { return search(SIDE * SIDE / 2, steps, percent); }
