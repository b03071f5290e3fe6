#include <stdio.h>

int main(int argc, char **argv) {
  if (argc != 3) {
    puts("Usage: number-lines IN OUT");
    return 1;
  }
  FILE *in = fopen(argv[1], "r");
  if (!in) return 2;
  FILE *out = fopen(argv[2], "w");
  char line[256];
  int count = 0;
  while (fgets(line, sizeof line, in)) fprintf(out, "%d: %s", ++count, line);
  printf("%d\n", count);
  return fclose(out) != 0;
}
