/* The supervisor runs programs under limits and reports facts. protocol.ts describes what it reads and writes. */
#pragma once
#define _GNU_SOURCE
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { MAX_PROGRAMS = 2, MAX_STREAMS = 4, LOG_PART = 16384, INLINE_OUTPUT = 65536 };
/* Few descriptors mean little memory to hide in pipes. */
enum { SOLUTION_DESCRIPTORS = 64, MAX_LIBRARY_DESCRIPTORS = 128, FORKING_DESCRIPTORS = 256, BUILD_DESCRIPTORS = 4096 };

typedef struct {
  char tag;
  char *value; /* followed by a NUL, so that it is also a string */
  uint32_t size;
} Field;

typedef struct {
  Field spec;
  int fd;     /* the program's end, held until the program is reaped */
  int our_fd; /* our end of a log, an output or a small input */
  char *kept; /* a small output; of a log, the first LOG_PART bytes and then a ring of the last LOG_PART */
  int64_t written;
} Stream;

typedef struct {
  int64_t cpu_us, memory_kb, tasks, disk_bytes, disk_entries;
} Usage;

typedef struct {
  char **argv, **env, *cwd, *write_dir;
  Field *grants;
  int argc, envc, grant_count, stream_count;
  Stream streams[MAX_STREAMS];
  int64_t cpu_ms, wall_ms, memory_kb, output_bytes, tasks, disk_bytes, disk_entries, disk_depth;
  int64_t processes, compiler, socket_pairs, executes, landlock, seccomp, accept_code;
  int64_t user, group; /* 0 for ours */
  int64_t library_descriptors; /* beyond SOLUTION_DESCRIPTORS, up to MAX_LIBRARY_DESCRIPTORS */
  int64_t partner;     /* a process of the judge that it converses with, or 0 */

  pid_t pid; /* 0 unless it is running */
  int proc_dir, status, end_order;
  int listener; /* readable once it has tried to start a process */
  int64_t started_us, wall_us, wait_us, next_disk_us, oom_kills_before;
  uint32_t exec_key[2]; /* see starts_once */
  bool runnable; /* at the last poll, one of its threads had a core or was waiting for one */
  bool refused_process;
  bool short_stack; /* a hard limit that we inherited kept its stack below its memory limit */
  Usage usage;
  const char *stopped; /* why we ended it */
  const char *failure; /* the step of ours that failed */
  int failure_errno;
} Program;

typedef struct {
  char *bytes;
  Program programs[MAX_PROGRAMS];
  int count;
  int64_t polled_us, runnable_us, partner_cpu_before_us;
  int64_t interactor_cpu_us; /* of the second program, or of the partner */
} Request;

typedef enum { FRAME_REQUEST, FRAME_CANCEL, FRAME_CLOSED } Frame;

/* request.c */
Frame read_frame(Request *request);
void free_request(Request *request);

/* streams.c */
void open_streams(Request *request);
void visit_fifos(const Program *program);
void leave_output_to(Program *interactor);
bool input_has_ended(const Program *program);
void drain_log(Stream *stream);
void release_streams(Program *program);
int64_t output_size(const Program *program);

/* launch.c */
bool fail(Program *program, const char *step);
bool is_solution(const Program *program);
void launch(Program *program);

/* landlock.c, seccomp.c: these run between vfork and exec, so they allocate nothing. */
int landlock_version(void);
bool apply_landlock(Program *program);
bool seccomp_available(void);
bool apply_seccomp(Program *program);
bool starts_once(const Program *program);

/* listener.c */
void open_listener_channel(void);
int listener_channel(void);
void send_listener(int listener);
int receive_listener(void);

/* usage.c */
int64_t now_us(void);
void raise_to(int64_t *peak, int64_t value);
const char *read_text(int base, const char *folder, const char *name);
int64_t status_value(const char *status, const char *key);
DIR *open_threads(pid_t pid);
const char *next_number(DIR *folder);
int64_t oom_kills(void);
void sample_usage(Program *program);
void start_wait(Request *request);
int64_t sample_wait(Request *request);

/* disk.c */
void sample_disk(Program *program);

/* watch.c: false once the judge has gone. */
bool watch(Request *request, int child_signals);

/* reply.c */
void reply(Request *request);
