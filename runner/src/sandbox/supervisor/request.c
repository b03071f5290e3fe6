#include "supervisor.h"
#include <inttypes.h>

enum { MAX_REQUEST = 16 << 20, FIELD_HEADER = 5 };

static bool read_exactly(void *into, size_t size) {
  for (size_t done = 0; done < size;) {
    ssize_t count = read(STDIN_FILENO, (char *)into + done, size - done);
    if (count <= 0) return false;
    done += count;
  }
  return true;
}

/* Grows a list by one zeroed item and keeps another zeroed one after it, as argv and envp need. */
static void *grow(void *list, int count, size_t item) {
  char *grown = realloc(list, (count + 2) * item);
  if (!grown) exit(1);
  memset(grown + count * item, 0, 2 * item);
  return grown;
}

static bool parse_numbers(Program *p, const char *text) {
  int64_t *targets[] = {&p->cpu_ms,       &p->wall_ms,      &p->memory_kb,  &p->output_bytes, &p->tasks,
                        &p->disk_bytes,   &p->disk_entries, &p->disk_depth, &p->processes,    &p->compiler,
                        &p->socket_pairs, &p->executes,     &p->landlock,   &p->seccomp,      &p->accept_code,
                        &p->user,         &p->group,        &p->partner,    &p->library_descriptors};
  for (size_t i = 0; i < sizeof targets / sizeof *targets; i++) {
    char *end;
    *targets[i] = strtoll(text, &end, 10);
    if (end == text || *targets[i] < 0 || *targets[i] > INT64_C(1) << 44) return false;
    text = end;
  }
  return true;
}

static bool add_field(Request *request, Field field) {
  if (field.tag == 'P') {
    if (request->count == MAX_PROGRAMS) return false;
    Program *added = &request->programs[request->count++];
    added->proc_dir = added->listener = -1;
    added->env = grow(NULL, 0, sizeof *added->env);
    return parse_numbers(added, field.value);
  }
  if (!request->count || !field.tag) return false;
  Program *p = &request->programs[request->count - 1];
  if (field.tag == 'a') {
    p->argv = grow(p->argv, p->argc, sizeof *p->argv);
    p->argv[p->argc++] = field.value;
  } else if (field.tag == 'e') {
    p->env = grow(p->env, p->envc, sizeof *p->env);
    p->env[p->envc++] = field.value;
  } else if (field.tag == 'd') {
    p->cwd = field.value;
  } else if (strchr("rlw", field.tag)) {
    p->grants = grow(p->grants, p->grant_count, sizeof *p->grants);
    p->grants[p->grant_count++] = field;
    if (field.tag == 'w') p->write_dir = field.value;
  } else if (strchr("NFIWOLMC", field.tag) && p->stream_count < MAX_STREAMS) {
    p->streams[p->stream_count++] = (Stream){.spec = field, .fd = -1, .our_fd = -1};
  } else {
    return false;
  }
  return true;
}

static bool parse(Request *request, uint32_t size) {
  for (uint32_t at = 0; at < size;) {
    if (size - at <= FIELD_HEADER) return false;
    Field field = {.tag = request->bytes[at], .value = request->bytes + at + FIELD_HEADER};
    memcpy(&field.size, request->bytes + at + 1, sizeof field.size);
    if (field.size >= size - at - FIELD_HEADER || field.value[field.size] || !add_field(request, field)) return false;
    at += FIELD_HEADER + field.size + 1;
  }
  for (int i = 0; i < request->count; i++) {
    const Program *p = &request->programs[i];
    if (!p->argc || !p->cwd || p->stream_count < 3) return false;
  }
  return true;
}

/* With no request to fill in, only a cancellation is in order. Anything malformed ends the conversation. */
Frame read_frame(Request *request) {
  uint32_t size;
  if (!read_exactly(&size, sizeof size)) return FRAME_CLOSED;
  if (!size) return FRAME_CANCEL;
  if (request && size <= MAX_REQUEST && (request->bytes = malloc(size)) && read_exactly(request->bytes, size) &&
      parse(request, size))
    return FRAME_REQUEST;
  fputs("the supervisor got a malformed request\n", stderr);
  return FRAME_CLOSED;
}

void free_request(Request *request) {
  for (int i = 0; i < request->count; i++) {
    Program *p = &request->programs[i];
    for (Stream *stream = p->streams; stream < p->streams + p->stream_count; stream++) {
      if (stream->fd >= 0) close(stream->fd);
      if (stream->our_fd >= 0) close(stream->our_fd);
      free(stream->kept);
    }
    if (p->proc_dir >= 0) close(p->proc_dir);
    if (p->listener >= 0) close(p->listener);
    free(p->argv);
    free(p->env);
    free(p->grants);
  }
  free(request->bytes);
}
