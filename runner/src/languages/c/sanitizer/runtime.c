/* Linked into a sanitized program, and not itself sanitized. It sets the sanitizers up, and report.ts reads what it
   prints. blocks.c and leaks.c follow it in one translation unit. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <unwind.h>

void __sanitizer_set_report_fd(void *fd);
void __sanitizer_print_stack_trace(void);
size_t __sanitizer_get_allocated_size(const volatile void *block);
size_t __asan_get_alloc_stack(void *block, void **frames, size_t room, int *thread);
void __ubsan_get_current_report_data(const char **kind, const char **message, const char **file, unsigned *line,
                                     unsigned *column, char **address);
extern char __executable_start[], etext[];
extern void *__libc_stack_end;

#define START "\n==sanitizer report==\n"
enum { FIRST_SPARE_FD = 20 };

const char *__asan_default_options(void) {
  return "detect_leaks=0:symbolize=0:stack_trace_format='@%p':print_legend=0:print_summary=0:color=never:"
         "abort_on_error=1:handle_abort=1:handle_sigill=1:allocator_may_return_null=1:quarantine_size_mb=32:"
         "malloc_context_size=16:detect_stack_use_after_return=0:detect_odr_violation=0:alloc_dealloc_mismatch=1";
}

/* Clang's two runtimes share their settings. */
const char *__ubsan_default_options(void) { return "symbolize=0"; }

/* A copy of standard error, which the program may close or redirect. */
static int report_fd = STDERR_FILENO;
static bool has_started;

__attribute__((constructor(101))) static void start(void) {
  int copy = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, FIRST_SPARE_FD);
  if (copy >= 0) report_fd = copy;
  has_started = true;
}

/* By a signal, so that no exit code of the program's own can be taken for a finding, or hide one. */
static _Noreturn void stop(void) {
  signal(SIGABRT, SIG_DFL);
  abort();
}

/* The sanitizer gets the descriptor only now, since GCC's second runtime would close it on starting. */
static void start_report(void) {
  __sanitizer_set_report_fd((void *)(intptr_t)report_fd);
  (void)!write(report_fd, START, sizeof START - 1);
}

void __asan_on_error(void) { start_report(); }

void __ubsan_on_report(void) {
  const char *kind, *message, *file;
  unsigned line, column;
  char *address;
  __ubsan_get_current_report_data(&kind, &message, &file, &line, &column, &address);
  start_report();
  dprintf(report_fd, "undefined %s: %s\n", kind, message);
  __sanitizer_print_stack_trace();
  stop();
}
