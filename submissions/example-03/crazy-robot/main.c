// Example: right, in three files.
#include <stdio.h>

#include "walk.h"

int main(void) {
  int steps, percent[4];
  if (scanf("%d %d %d %d %d", &steps, &percent[0], &percent[1], &percent[2], &percent[3]) != 5) return 1;
  printf("%.10f\n", chance_of_simple_walk(steps, percent));
  return 0;
}
