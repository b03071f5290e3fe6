// The driver's input and output, compiled once and apart from any solution.
#include <stdio.h>
#include <stdlib.h>

namespace umpire_driver {

enum { RESULT_FD = 3 };

static FILE *result() {
  static FILE *file = fdopen(RESULT_FD, "w");
  return file;
}

// The bytes are valid until the next call.
const char *take(unsigned long size) {
  static FILE *arguments = fdopen(0, "rb");
  static char *bytes;
  static unsigned long room;
  if (size >= room) bytes = (char *)realloc(bytes, room = 2 * size + 8);
  for (unsigned long at = 0; at < size; at++) bytes[at] = getc_unlocked(arguments);
  return bytes;
}

void hold(void *object) {
  static void **objects;
  static unsigned long count;
  objects = (void **)realloc(objects, ++count * sizeof object);
  objects[count - 1] = object;
}

void put_mark(char mark) { fputc(mark, result()); }
void put(long long value) { fprintf(result(), "%lld", value); }
void put(unsigned long long value) { fprintf(result(), "%llu", value); }
void put(double value) { fprintf(result(), "%.17g", value); }
void put(bool value) { fputs(value ? "true" : "false", result()); }

void put(const char *bytes, unsigned long size) {
  put_mark('"');
  for (const char *end = bytes + size; bytes < end; bytes++) {
    if (*bytes == '"' || *bytes == '\\' || (unsigned char)*bytes < ' ') fprintf(result(), "\\u%04x", *bytes);
    else put_mark(*bytes);
  }
  put_mark('"');
}

bool finish() {
  fflush(result());
  exit(0);
}

} // namespace umpire_driver

// The driver runs as the last global is initialised, so neither this nor a solution's own main is reached.
__attribute__((weak)) int main() {}
