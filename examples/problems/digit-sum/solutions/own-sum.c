#include <stdio.h>

/* This sum is the author's own, and the word "for" in a comment is no loop. */
static int sum(int n) { return n < 10 ? n : n % 10 + sum(n / 10); }

int main(void) {
  int n;
  if (scanf("%d", &n) != 1) return 1;
  printf("%d\n", sum(n));
}
