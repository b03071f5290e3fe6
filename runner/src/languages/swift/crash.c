/* Optimised Swift dies without a word, and its own backtracer is a second process, which a solution may not start. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { MAX_FRAMES = 64, MAX_LINES = 12, PATIENCE_SECONDS = 1 };

#ifdef BACKTRACE_HEADER
#include BACKTRACE_HEADER

static int frames, lines;

static void ignore_error(void *data, const char *message, int number) {}

static int print_frame(void *data, uintptr_t address, const char *file, int line, const char *function) {
  static const char FAILURE[] = "Swift runtime failure: ";
  if (function && !strncmp(function, FAILURE, strlen(FAILURE))) {
    dprintf(2, "Fatal error: %s\n", function + strlen(FAILURE));
  } else if (file && line > 0 && !strncmp(file, "./", 2) && !strstr(file, ".umpire/")) {
    const char *name = function && strncmp(function, "umpire_", 7) ? function : "main";
    dprintf(2, "  at %s:%d in %s\n", file + 2, line, name);
    lines++;
  }
  return ++frames >= MAX_FRAMES || lines >= MAX_LINES;
}

static void print_trace(void) {
  struct backtrace_state *state = backtrace_create_state(program_invocation_name, 0, ignore_error, NULL);
  if (state) backtrace_full(state, 0, print_frame, ignore_error, NULL);
}
#else
static void print_trace(void) {}
#endif

static int is_in_runtime(void *address) {
  Dl_info place;
  return dladdr(address, &place) && strstr(place.dli_fname, "libswiftCore");
}

static void on_crash(int number, siginfo_t *crash, void *context) {
  int last_error = errno;
  /* The crash may have left a lock taken. Waiting for it must not turn a runtime error into a time-out. */
  alarm(PATIENCE_SECONDS);
  /* The runtime traps as soon as malloc refuses. */
  if (last_error == ENOMEM && is_in_runtime(crash->si_addr)) dprintf(2, "Fatal error: failed to allocate memory\n");
  fflush(stdout);
  print_trace();
  raise(number);
}

__attribute__((constructor)) static void watch_for_crashes(void) {
  static char spare_stack[1 << 18];
  static const int CRASHES[] = {SIGILL, SIGTRAP, SIGSEGV, SIGBUS, SIGFPE, SIGABRT};
  sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
  struct sigaction action = {.sa_sigaction = on_crash, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND};
  for (size_t i = 0; i < sizeof CRASHES / sizeof *CRASHES; i++) sigaction(CRASHES[i], &action, NULL);
}
