// Example: a breadth-first search that keeps every walk it has made, which takes about 270 MB at N = 14.
#include <stdio.h>
#include <stdlib.h>

#define MOST_WALKS 3800000

typedef struct {
  double probability;
  int length;
  int cells[15];
} Walk;

int visits(const Walk *walk, int cell) {
  for (int i = 0; i <= walk->length; i++)
    if (walk->cells[i] == cell) return 1;
  return 0;
}

int main(void) {
  const int moves[4] = {1, -1, 100, -100};
  int n, chance[4];
  if (scanf("%d %d %d %d %d", &n, &chance[0], &chance[1], &chance[2], &chance[3]) != 5) return 1;
  Walk *queue = malloc(MOST_WALKS * sizeof(Walk));
  if (!queue) return 1;
  queue[0] = (Walk){.probability = 1};

  double answer = 0;
  for (int head = 0, tail = 1; head < tail; head++) {
    const Walk *walk = &queue[head];
    if (walk->length == n) {
      answer += walk->probability;
      continue;
    }
    for (int d = 0; d < 4 && tail < MOST_WALKS; d++) {
      int cell = walk->cells[walk->length] + moves[d];
      if (chance[d] == 0 || visits(walk, cell)) continue;
      Walk *longer = &queue[tail++];
      *longer = *walk;
      longer->cells[++longer->length] = cell;
      longer->probability *= chance[d] / 100.0;
    }
  }
  printf("%.12f\n", answer);
  return 0;
}
