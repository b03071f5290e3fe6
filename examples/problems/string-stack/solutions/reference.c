#include "stack.h"
#include <stdlib.h>
#include <string.h>

typedef struct Node {
  char *text;
  struct Node *below;
} Node;

struct Stack {
  Node *top;
};

Stack *stack_new(void) { return calloc(1, sizeof(Stack)); }

void stack_push(Stack *stack, const char *text) {
  Node *node = malloc(sizeof *node);
  node->text = malloc(strlen(text) + 1);
  strcpy(node->text, text);
  node->below = stack->top;
  stack->top = node;
}

char *stack_pop(Stack *stack) {
  Node *node = stack->top;
  if (!node) return NULL;
  char *text = node->text;
  stack->top = node->below;
  free(node);
  return text;
}

void stack_free(Stack *stack) {
  while (stack->top) free(stack_pop(stack));
  free(stack);
}
