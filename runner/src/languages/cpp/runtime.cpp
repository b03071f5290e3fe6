// The driver's input and output, compiled once and apart from any solution.
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

namespace umpire_driver {

enum { RESULT_FD = 3 };

// It has no constructor, so it can be used before any global is initialised.
template <class Item> struct Buffer {
  Item *items;
  size_t size, room;
  Item *reserve(size_t more) {
    if (size + more > room) items = (Item *)realloc(items, (room = 2 * size + more) * sizeof(Item));
    if (!items) abort();
    return items + size;
  }
  void add(Item item) { *reserve(1) = item, size++; }
};

static Buffer<char> input, output;
static Buffer<const void *> objects;
static int unread_arguments;
const char *cursor;

// It runs before the solution's globals are initialised.
__attribute__((constructor(102))) static void read_input() {
  enum { CHUNK = 1 << 16 };
  for (ssize_t size; (size = read(STDIN_FILENO, input.reserve(CHUNK), CHUNK)) > 0;) input.size += size;
  cursor = input.items;
}

void expect_argument() { unread_arguments++; }

// The input would otherwise count against the solution's memory.
void argument_was_read() {
  if (--unread_arguments == 0 && cursor == input.items + input.size) free(input.items);
}

void hold(const void *object) { objects.add(object); }

void put_raw(const char *json) {
  while (*json) output.add(*json++);
}

template <class Value> static void put_formatted(const char *format, Value value) {
  enum { LONGEST = 32 };
  int size = snprintf(output.reserve(LONGEST), LONGEST, format, value);
  output.size += size;
}

void put(long long value) { put_formatted("%lld", value); }
void put(unsigned long long value) { put_formatted("%llu", value); }
void put(double value) { put_formatted("%.17g", value); }

void put(const char *bytes, unsigned long size) {
  output.add('"');
  for (const char *end = bytes + size; bytes < end; bytes++) {
    if (*bytes == '"' || *bytes == '\\' || (unsigned char)*bytes < ' ') put_formatted("\\u%04x", *bytes);
    else output.add(*bytes);
  }
  output.add('"');
}

typedef const void *(*Child)(const void *node, int side);

// A descent that never ends repeats itself, so some node on it is also the one at half its depth.
static bool has_cycle(const void *root, int sides, Child child) {
  struct Step {
    const void *node;
    int side;
  };
  static Buffer<Step> path;
  path.size = 0;
  if (root) path.add({root, 0});
  while (path.size > 0) {
    Step &last = path.items[path.size - 1];
    if (last.side == sides) path.size--;
    else if (const void *node = child(last.node, last.side++)) {
      if (node == path.items[path.size / 2].node) return true;
      path.add({node, 0});
    }
  }
  return false;
}

// A list is written as a tree whose nodes have one side.
void put_nodes(const void *root, int sides, int (*value)(const void *), Child child) {
  hold(root);
  if (has_cycle(root, sides, child)) return put_raw("<cycle>");
  static Buffer<const void *> places;
  places.size = 0;
  places.add(root);
  output.add('[');
  size_t end = output.size;
  for (size_t at = 0; at < places.size; at++) {
    if (at > 0) output.add(',');
    if (const void *node = places.items[at]) {
      put((long long)value(node));
      end = output.size;
      for (int side = 0; side < sides; side++) places.add(child(node, side));
    } else put_raw("null");
  }
  output.size = end;
  output.add(']');
}

bool finish() {
  FILE *file = fdopen(RESULT_FD, "w");
  exit(!file || fwrite(output.items, 1, output.size, file) < output.size || fflush(file));
}

void refuse_narrow(long long value) {
  output.size = 0;
  put_raw("!The function has the wrong signature: ");
  put(value);
  put_raw(" does not fit its parameter. Expected: long long");
  finish();
}

} // namespace umpire_driver

// The driver runs as the last global is initialised, so neither this nor a solution's own main is reached.
__attribute__((weak)) int main() {}
