#include "supervisor.h"
#include <poll.h>
#include <sys/mman.h>
#include <sys/sendfile.h>

enum { LOG_PIPE_SIZE = 1 << 20, FIFO_PATIENCE_SECONDS = 60 };

/* A second descriptor for an anonymous file. The mode keeps the program from opening it the other way. */
static int one_way_view(int fd, mode_t mode, int flags) {
  char path[32];
  snprintf(path, sizeof path, "/proc/self/fd/%d", fd);
  return fchmod(fd, mode) ? -1 : open(path, flags | O_CLOEXEC);
}

/* Even a small input is a real file, so that it can be sought, mapped and opened as /dev/stdin.
   It is not sealed: older kernels refuse even a read-only shared mapping of a sealed file. */
static int input_file(Stream *stream) {
  int fd = stream->our_fd = memfd_create("input", MFD_CLOEXEC);
  if (fd < 0 || write(fd, stream->spec.value, stream->spec.size) != (ssize_t)stream->spec.size) return -1;
  return one_way_view(fd, 0400, O_RDONLY);
}

/* A program that could read its output could use it as memory that nobody counts. */
static int output_file(Stream *stream) {
  stream->our_fd = memfd_create("output", MFD_CLOEXEC);
  return stream->our_fd < 0 ? -1 : one_way_view(stream->our_fd, 0200, O_WRONLY);
}

static int log_pipe(Stream *stream) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC)) return -1;
  stream->our_fd = ends[0];
  fcntl(ends[0], F_SETFL, O_NONBLOCK);
  return ends[1];
}

/* Opening a FIFO waits for its other end. Should that never come, the alarm ends us. */
static int open_patiently(const char *path, int flags) {
  alarm(FIFO_PATIENCE_SECONDS);
  int fd = open(path, flags | O_CLOEXEC);
  alarm(0);
  return fd;
}

static int open_stream(Program *program, int index) {
  Stream *stream = &program->streams[index];
  switch (stream->spec.tag) {
    case 'N': return open("/dev/null", O_RDWR | O_CLOEXEC);
    case 'F': return open_patiently(stream->spec.value, O_RDONLY);
    case 'W': return open_patiently(stream->spec.value, O_WRONLY);
    case 'I': return input_file(stream);
    case 'O': return output_file(stream);
    case 'L': return log_pipe(stream);
    case 'M': return index ? fcntl(program->streams[index - 1].fd, F_DUPFD_CLOEXEC, 0) : -1;
    default: return stream->fd; /* 'C' was connected to the other program already */
  }
}

static void connect_pair(Program *writer, Program *reader) {
  int ends[2];
  if (writer->streams[1].spec.tag != 'C' || reader->streams[0].spec.tag != 'C' || pipe2(ends, O_CLOEXEC)) return;
  reader->streams[0].fd = ends[0];
  writer->streams[1].fd = ends[1];
}

/* Another user can open /dev/stdin and its like only if it owns what is behind them. A stored input stays ours, and
   the program gets a copy. */
static bool hand_over(Stream *stream, uid_t user) {
  struct stat info;
  if (stream->spec.tag == 'N') return true;
  if (fstat(stream->fd, &info)) return false;
  if (stream->spec.tag == 'F' && S_ISREG(info.st_mode)) {
    if ((stream->our_fd = memfd_create("input", MFD_CLOEXEC)) < 0) return false;
    for (off_t done = 0; done < info.st_size;)
      if (sendfile(stream->our_fd, stream->fd, &done, info.st_size - done) <= 0) return false;
    close(stream->fd);
    stream->fd = one_way_view(stream->our_fd, 0400, O_RDONLY);
  }
  return !fchown(stream->fd, user, user);
}

void open_streams(Request *request) {
  if (request->count == 2) {
    connect_pair(&request->programs[0], &request->programs[1]);
    connect_pair(&request->programs[1], &request->programs[0]);
  }
  for (Program *program = request->programs; program < request->programs + request->count; program++) {
    for (int i = 0; i < program->stream_count && !program->failure; i++) {
      program->streams[i].fd = open_stream(program, i);
      if (program->streams[i].fd < 0) fail(program, i ? "open an output" : "open the input");
      else if (program->user && !hand_over(&program->streams[i], program->user))
        fail(program, "hand the standard streams to an unprivileged user");
    }
  }
}

/* Opening /dev/stdin or /dev/stdout waits for ever on a FIFO whose other end has closed. A brief visit frees it. */
void visit_fifos(const Program *program) {
  for (int i = 0; i < 2; i++) {
    const Stream *stream = &program->streams[i];
    struct stat info;
    if (!strchr("FW", stream->spec.tag) || fstat(stream->fd, &info) || !S_ISFIFO(info.st_mode)) continue;
    int fd = open(stream->spec.value, (i ? O_RDONLY : O_WRONLY) | O_NONBLOCK | O_CLOEXEC);
    if (fd >= 0) close(fd);
  }
}

/* Without our copy, the solution reads the end of its input as soon as the interactor closes its output. */
void leave_output_to(Program *interactor) {
  Stream *output = &interactor->streams[1];
  if (output->spec.tag != 'C' || output->fd < 0) return;
  close(output->fd);
  output->fd = -1;
}

bool input_has_ended(const Program *program) {
  struct pollfd input = {program->streams[0].fd, 0, 0};
  return program->streams[0].spec.tag == 'C' && poll(&input, 1, 0) > 0 && (input.revents & POLLHUP);
}

/* Reads a bounded amount, so that a flood cannot keep us from watching the limits. */
void drain_log(Stream *stream) {
  static char chunk[65536];
  for (int taken = 0; taken <= LOG_PIPE_SIZE;) {
    ssize_t count = read(stream->our_fd, chunk, sizeof chunk);
    if (count <= 0) return;
    if (!stream->kept) {
      if (!(stream->kept = malloc(2 * LOG_PART))) exit(1);
      fcntl(stream->our_fd, F_SETPIPE_SZ, LOG_PIPE_SIZE); /* a chatty program should seldom wait for us */
    }
    for (ssize_t done = 0; done < count;) {
      int64_t offset = stream->written % LOG_PART;
      int64_t size = count - done < LOG_PART - offset ? count - done : LOG_PART - offset;
      memcpy(stream->kept + (stream->written < LOG_PART ? 0 : LOG_PART) + offset, chunk + done, size);
      stream->written += size;
      done += size;
    }
    taken += count;
  }
}

/* Only now does an interactor see the end of its input, so the order of their ends is certain. */
void release_streams(Program *program) {
  for (Stream *stream = program->streams; stream < program->streams + program->stream_count; stream++) {
    if (stream->fd >= 0) close(stream->fd);
    stream->fd = -1;
    if (stream->spec.tag == 'L' && stream->our_fd >= 0) drain_log(stream);
  }
}

int64_t output_size(const Program *program) {
  int64_t total = 0;
  for (const Stream *stream = program->streams; stream < program->streams + program->stream_count; stream++) {
    struct stat info;
    if (stream->spec.tag == 'O' && !fstat(stream->our_fd, &info)) total += info.st_size;
  }
  return total;
}
