#include "supervisor.h"
#include <inttypes.h>
#include <sys/wait.h>

/* Not by sendfile, which some file systems refuse, such as that of an encrypted home. */
static bool spill(const Stream *stream) {
  static char chunk[65536];
  int file = open(stream->spec.value, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  off_t done = 0;
  for (ssize_t size; file >= 0 && done < stream->written; done += size)
    if ((size = pread(stream->our_fd, chunk, sizeof chunk, done)) <= 0 || (size = write(file, chunk, size)) <= 0) break;
  return file >= 0 && !close(file) && done == stream->written;
}

/* A small output travels in the reply. A large one goes to the file that the request named. */
static void collect_output(Program *p, Stream *stream) {
  struct stat info;
  if (p->failure) return;
  bool collected = !fstat(stream->our_fd, &info);
  stream->written = collected ? info.st_size : 0;
  if (stream->written > INLINE_OUTPUT) collected = spill(stream);
  else if (stream->written)
    collected = (stream->kept = malloc(stream->written)) &&
                pread(stream->our_fd, stream->kept, stream->written, 0) == stream->written;
  if (collected) return;
  fail(p, "save the output");
  stream->written = 0;
}

static int64_t bytes_sent(const Stream *stream) {
  if (stream->spec.tag == 'O') return stream->written > INLINE_OUTPUT ? 0 : stream->written;
  return stream->written < 2 * LOG_PART ? stream->written : 2 * LOG_PART;
}

static void send_bytes(const Stream *stream) {
  int64_t size = bytes_sent(stream);
  if (stream->spec.tag == 'L' && stream->written > size) {
    int64_t oldest = stream->written % LOG_PART;
    fwrite(stream->kept, 1, LOG_PART, stdout);
    fwrite(stream->kept + LOG_PART + oldest, 1, LOG_PART - oldest, stdout);
    fwrite(stream->kept + LOG_PART, 1, oldest, stdout);
  } else if (size) {
    fwrite(stream->kept, 1, size, stdout);
  }
}

static void send_facts(const Program *p) {
  printf("{\"exitCode\":%d,\"signal\":%d,\"cpuUs\":%" PRId64 ",\"wallUs\":%" PRId64 ",\"waitUs\":%" PRId64
         ",\"memoryKb\":%" PRId64 ",\"endOrder\":%d,\"stopped\":\"%s\",\"failure\":\"%s\",\"errno\":%d,"
         "\"refusedProcess\":%s,\"streams\":[",
         WIFEXITED(p->status) ? WEXITSTATUS(p->status) : -1, WIFSIGNALED(p->status) ? WTERMSIG(p->status) : 0,
         p->usage.cpu_us, p->wall_us, p->wait_us, p->usage.memory_kb, p->end_order, p->stopped ? p->stopped : "",
         p->failure ? p->failure : "", p->failure_errno, p->refused_process ? "true" : "false");
  for (int i = 0; i < p->stream_count; i++)
    printf("%s[%" PRId64 ",%" PRId64 "]", i ? "," : "", p->streams[i].written, bytes_sent(&p->streams[i]));
  fputs("]}", stdout);
}

void reply(Request *request) {
  Program *first = request->programs, *end = first + request->count;
  for (Program *p = first; p < end; p++) {
    for (int i = 0; i < p->stream_count; i++)
      if (p->streams[i].spec.tag == 'O') collect_output(p, &p->streams[i]);
    putchar(p == first ? '[' : ',');
    send_facts(p);
  }
  puts("]");
  for (Program *p = first; p < end; p++)
    for (int i = 0; i < p->stream_count; i++) send_bytes(&p->streams[i]);
  fflush(stdout);
}
