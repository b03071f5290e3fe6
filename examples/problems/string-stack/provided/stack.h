#ifndef STACK_H
#define STACK_H

typedef struct Stack Stack;

Stack *stack_new(void);
/* Keeps a copy of the text. */
void stack_push(Stack *stack, const char *text);
/* Gives the newest text, which the caller frees, or NULL if there is none. */
char *stack_pop(Stack *stack);
/* Frees the stack and all that is still in it. */
void stack_free(Stack *stack);

#endif
