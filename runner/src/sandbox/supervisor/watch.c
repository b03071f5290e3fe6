#include "supervisor.h"
#include <poll.h>
#include <sys/signalfd.h>
#include <sys/wait.h>

enum { PROCESS_POLL_US = 4000, GROUP_POLL_US = 40000, MAX_EVENTS = 2 + MAX_PROGRAMS * (1 + MAX_STREAMS) };
/* A program that only yields its core could wait for ever on a busy machine. */
enum { MAX_WALL_STRETCH = 30 };
/* How long an interactor may take between closing its output and ending, and still count as having ended first. */
enum { CLOSING_US = 300000 };

static void stop(Program *p, const char *reason) {
  if (!p->pid || p->stopped) return;
  p->stopped = reason;
  kill(-p->pid, SIGKILL);
  kill(p->pid, SIGKILL); /* an uncontained program may have left its group */
}

static void stop_all(Request *request, const char *reason) {
  for (int i = 0; i < request->count; i++) stop(&request->programs[i], reason);
}

static const char *broken_limit(const Program *p) {
  if (output_size(p) > p->output_bytes) return "output";
  if (p->usage.disk_bytes > p->disk_bytes) return "disk";
  if (p->usage.disk_entries > p->disk_entries) return "files";
  if (p->usage.memory_kb > p->memory_kb) return "memory";
  if (p->usage.cpu_us > p->cpu_ms * 1000) return "cpu";
  if (p->usage.tasks > p->tasks) return "tasks";
  return NULL;
}

static const char *broken_wall_limit(const Request *request, const Program *p) {
  /* An interactor's time is its own. */
  int64_t elapsed_us = now_us() - p->started_us - (p == request->programs ? request->interactor_cpu_us : 0);
  if (elapsed_us - p->wait_us > p->wall_ms * 1000) return "wall";
  return elapsed_us > MAX_WALL_STRETCH * p->wall_ms * 1000 ? "starved" : NULL;
}

static void enforce_limits(Request *request) {
  Program *first = request->programs, *end = first + request->count;
  for (Program *p = first; p < end; p++) {
    if (!p->pid || p->stopped) continue;
    visit_fifos(p);
    sample_usage(p);
    sample_disk(p);
  }
  int64_t wait_us = sample_wait(request);
  for (Program *p = first; p < end; p++) {
    if (!p->pid || p->stopped) continue;
    p->wait_us = wait_us;
    const char *broken = broken_limit(p);
    if (broken || (broken = broken_wall_limit(request, p))) stop(p, broken);
  }
}

/* Closing the listener fails the call that is waiting, and every later one. */
static void refuse_process(Program *p, short events) {
  if (events & POLLIN) p->refused_process = true;
  close(p->listener);
  p->listener = -1;
}

static int64_t cpu_us_of(const struct rusage *used) {
  return (used->ru_utime.tv_sec + used->ru_stime.tv_sec) * INT64_C(1000000) + used->ru_utime.tv_usec +
         used->ru_stime.tv_usec;
}

/* An end that the machine may have caused is our failure. In a build, it is a compiler's helper that gets killed. */
static void excuse(Program *p) {
  int signal = WIFSIGNALED(p->status) ? WTERMSIG(p->status) : 0;
  bool maybe_killed = signal == SIGKILL || (p->compiler && p->status);
  if (signal == SIGSEGV && p->short_stack) {
    errno = EPERM;
    fail(p, "give a program that crashed its full stack, because ulimit -Hs is below the memory limit");
  } else if (maybe_killed && p->proc_dir >= 0 && oom_kills() > p->oom_kills_before) {
    errno = ENOMEM;
    fail(p, "keep the program from the kernel's out-of-memory killer");
  }
}

/* The group is killed while its leader is still a zombie, so that its number cannot be someone else's. */
static bool reap(Program *p) {
  siginfo_t ended = {0};
  if (!p->pid || waitid(P_PID, p->pid, &ended, WEXITED | WNOHANG | WNOWAIT) || !ended.si_pid) return false;
  p->wall_us = now_us() - p->started_us;
  kill(-p->pid, SIGKILL);
  struct rusage used;
  wait4(p->pid, &p->status, 0, &used);
  p->usage.cpu_us = cpu_us_of(&used);
  if (used.ru_maxrss > p->usage.memory_kb) p->usage.memory_kb = used.ru_maxrss;
  while (wait4(-p->pid, NULL, 0, &used) > 0) p->usage.cpu_us += cpu_us_of(&used);
  p->pid = 0;
  sample_disk(p);
  if (!p->stopped) p->stopped = broken_limit(p);
  /* The file that it was refused may be gone, or may never have grown. */
  if (!p->stopped && p->write_dir && WIFSIGNALED(p->status) && WTERMSIG(p->status) == SIGXFSZ) p->stopped = "disk";
  if (!p->stopped && !p->failure) excuse(p);
  return true;
}

/* Once an interactor has ended without accepting, nothing that the solution does can change the verdict. */
static bool settles_pair(const Program *p) {
  return p->failure || (p->accept_code && !(WIFEXITED(p->status) && WEXITSTATUS(p->status) == p->accept_code - 1));
}

/* The end of its input may be why a solution failed, and the interactor may be on its way out. */
static bool may_have_ended_second(const Request *request, const Program *p) {
  return request->count == 2 && request->programs[1].pid && p->status && !p->stopped && input_has_ended(p);
}

static void record_end(Request *request, Program *p, int order) {
  release_streams(p);
  p->end_order = order;
  if (settles_pair(p)) stop_all(request, "peer");
}

/* A clock that stands still while the request's programs wait for a core. */
static int64_t own_time_us(const Program *p) { return now_us() - p->wait_us; }

bool watch(Request *request, int child_signals) {
  Program *first = request->programs, *end = first + request->count;
  int64_t period_us = first->processes ? GROUP_POLL_US : PROCESS_POLL_US, next_poll_us = now_us() + period_us;
  bool judge_alive = true;
  int running = 0, ended = 0;
  int64_t held_until_us = 0; /* set while the solution's end is kept from the interactor */
  for (Program *p = first; p < end; p++) {
    if (p->pid) running++;
    else stop_all(request, "peer");
  }

  if (request->count == 2) leave_output_to(first + 1);
  start_wait(request);
  while (running) {
    struct pollfd events[MAX_EVENTS] = {{judge_alive ? STDIN_FILENO : -1, POLLIN, 0}, {child_signals, POLLIN, 0}};
    Stream *logs[MAX_EVENTS];
    int count = 2;
    for (Program *p = first; p < end; p++) events[count++] = (struct pollfd){p->listener, POLLIN, 0};
    for (Program *p = first; p < end; p++) {
      for (Stream *stream = p->streams; p->pid && stream < p->streams + p->stream_count; stream++) {
        if (stream->spec.tag != 'L') continue;
        logs[count] = stream;
        events[count++] = (struct pollfd){stream->our_fd, POLLIN, 0};
      }
    }
    int64_t left_us = next_poll_us - now_us();
    poll(events, count, left_us > 0 ? (left_us + 999) / 1000 : 0);

    for (int i = 0; i < request->count; i++)
      if (events[2 + i].revents) refuse_process(first + i, events[2 + i].revents);
    for (int i = 2 + request->count; i < count; i++)
      if (events[i].revents) drain_log(logs[i]);
    if (events[0].revents) {
      judge_alive = read_frame(NULL) == FRAME_CANCEL;
      stop_all(request, "cancel");
    }
    struct signalfd_siginfo signal;
    if (events[1].revents && read(child_signals, &signal, sizeof signal) > 0) {
      /* The last first: if both have ended, neither saw the other do so, and an interactor's word counts. */
      for (Program *p = end; p-- > first;) {
        if (!reap(p)) continue;
        running--;
        if (may_have_ended_second(request, p)) held_until_us = own_time_us(first + 1) + CLOSING_US;
        else record_end(request, p, ++ended);
      }
    }
    if (held_until_us && (!running || own_time_us(first + 1) >= held_until_us)) {
      held_until_us = 0;
      record_end(request, first, ++ended);
    }
    if (now_us() >= next_poll_us) {
      enforce_limits(request);
      next_poll_us = now_us() + period_us;
    }
  }
  while (waitpid(-1, NULL, WNOHANG) > 0) {} /* orphans that left an uncontained program's group */
  return judge_alive;
}
