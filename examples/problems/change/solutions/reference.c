#include <stdio.h>

int main(void) {
  int cents;
  for (;;) {
    printf("Change owed: ");
    if (scanf("%d", &cents) != 1) return 1;
    if (cents >= 0) break;
    puts("Invalid");
  }
  printf("Coins: %d\n", cents / 25 + cents % 25 / 10 + cents % 25 % 10 / 5 + cents % 5);
}
