#include "stack.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int failures;

static void expect_pop(Stack *stack, const char *expected) {
  char *text = stack_pop(stack);
  if (text && expected ? strcmp(text, expected) != 0 : text != expected) {
    printf("expected %s, got %s\n", expected ? expected : "NULL", text ? text : "NULL");
    failures++;
  }
  free(text);
}

int main(int argc, char **argv) {
  const char *test = argc > 1 ? argv[1] : "order";
  char text[16] = "first";
  Stack *stack = stack_new();
  if (strcmp(test, "order") == 0) {
    stack_push(stack, "a");
    stack_push(stack, "b");
    expect_pop(stack, "b");
    expect_pop(stack, "a");
  } else if (strcmp(test, "empty") == 0) {
    expect_pop(stack, NULL);
  } else if (strcmp(test, "copies") == 0) {
    stack_push(stack, text);
    strcpy(text, "second");
    expect_pop(stack, "first");
  } else {
    for (int i = 1; i <= 1000; i++) {
      sprintf(text, "%d", i);
      stack_push(stack, text);
    }
    expect_pop(stack, "1000");
  }
  stack_free(stack);
  if (failures == 0) puts("ok");
  return 0;
}
