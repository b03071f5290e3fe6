#include "supervisor.h"
#include <sys/prctl.h>
#include <sys/signalfd.h>

/* When the machine runs out of memory, the kernel should pick a submission, which inherits this. */
static void volunteer_for_oom_killer(void) {
  FILE *file = fopen("/proc/self/oom_score_adj", "we");
  if (!file) return;
  fputs("500", file);
  fclose(file);
}

enum { CLOSE_RANGE = 436, ON_EXEC = 4 };

int main(void) {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGCHLD);
  int child_signals = signalfd(-1, &signals, SFD_NONBLOCK | SFD_CLOEXEC);
  sigaddset(&signals, SIGPIPE);
  if (child_signals < 0 || sigprocmask(SIG_BLOCK, &signals, NULL) || prctl(PR_SET_CHILD_SUBREAPER, 1) ||
      access("/proc/self/status", R_OK)) {
    perror("the supervisor needs signalfd, subreapers and /proc");
    return 1;
  }
  /* A descriptor inherited by accident would pass straight through the sandbox. */
  if (syscall(CLOSE_RANGE, MAX_STREAMS - 1, ~0u, ON_EXEC)) /* every kernel with Landlock has this call */
    for (int fd = MAX_STREAMS - 1; fd < 1024; fd++) fcntl(fd, F_SETFD, FD_CLOEXEC);
  volunteer_for_oom_killer();
  open_listener_channel();
  printf("{\"landlock\":%d,\"seccomp\":%s}\n", landlock_version(), seccomp_available() ? "true" : "false");
  fflush(stdout);

  for (bool judge_alive = true; judge_alive;) {
    Request request = {0};
    Frame frame = read_frame(&request);
    judge_alive = frame != FRAME_CLOSED;
    if (frame == FRAME_REQUEST) {
      open_streams(&request);
      for (int i = 0; i < request.count; i++) launch(&request.programs[i]);
      judge_alive = watch(&request, child_signals);
      if (judge_alive) reply(&request);
    }
    free_request(&request);
  }
  return 0;
}
