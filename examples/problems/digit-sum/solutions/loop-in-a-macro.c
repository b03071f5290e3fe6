#include <stdio.h>

#define EACH_DIGIT(n) for (; n > 0; n /= 10)

int main(void) {
  int n, total = 0;
  if (scanf("%d", &n) != 1) return 1;
  EACH_DIGIT(n) total += n % 10;
  printf("%d\n", total);
}
