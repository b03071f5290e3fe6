#include "supervisor.h"
#include <time.h>

static int64_t clock_us(clockid_t clock) {
  struct timespec time;
  return clock_gettime(clock, &time) ? 0 : time.tv_sec * INT64_C(1000000) + time.tv_nsec / 1000;
}

int64_t now_us(void) { return clock_us(CLOCK_MONOTONIC); }

void raise_to(int64_t *peak, int64_t value) {
  if (value > *peak) *peak = value;
}

/* The text of `folder/name` under `base`, valid until the next call; empty if the process has gone. */
const char *read_text(int base, const char *folder, const char *name) {
  static char text[1 << 20]; /* a status lists up to 65536 groups before its figures */
  char path[320];
  snprintf(path, sizeof path, "%s/%s", folder, name);
  int fd = openat(base, path, O_RDONLY | O_CLOEXEC);
  size_t size = 0;
  for (ssize_t count; fd >= 0 && (count = read(fd, text + size, sizeof text - 1 - size)) > 0;) size += count;
  if (fd >= 0) close(fd);
  text[size] = 0;
  return text;
}

int64_t status_value(const char *status, const char *key) {
  const char *line = strstr(status, key);
  return line ? atoll(line + strlen(key)) : 0;
}

/* How many processes the kernel has killed for lack of memory, in the machine or in any container. */
int64_t oom_kills(void) { return status_value(read_text(AT_FDCWD, "/proc", "vmstat"), "\noom_kill "); }

DIR *open_threads(pid_t pid) {
  char path[32];
  snprintf(path, sizeof path, "/proc/%d/task", pid);
  return opendir(path);
}

const char *next_number(DIR *folder) {
  for (struct dirent *entry; folder && (entry = readdir(folder));)
    if (entry->d_name[0] >= '1' && entry->d_name[0] <= '9') return entry->d_name;
  return NULL;
}

static int64_t process_cpu_us(pid_t pid) {
  clockid_t clock;
  return clock_getcpuclockid(pid, &clock) ? 0 : clock_us(clock);
}

/* Whether any thread of a process has a core, or is waiting for one. */
static bool is_runnable(pid_t pid) {
  bool runnable = false;
  DIR *threads = open_threads(pid);
  for (const char *id; !runnable && (id = next_number(threads));) {
    const char *fields = strrchr(read_text(dirfd(threads), id, "stat"), ')');
    runnable = fields && !strncmp(fields, ") R", 3);
  }
  if (threads) closedir(threads);
  return runnable;
}

static void sample_process(Program *p) {
  raise_to(&p->usage.cpu_us, process_cpu_us(p->pid));
  const char *status = read_text(p->proc_dir, ".", "status");
  if (!strstr(status, "\nVmRSS:")) { /* the main thread has ended, and only the others still show the memory */
    DIR *threads = open_threads(p->pid);
    for (const char *id; !strstr(status, "\nVmRSS:") && (id = next_number(threads));)
      status = read_text(dirfd(threads), id, "status");
    if (threads) closedir(threads);
  }
  /* Page tables count only where they are the bulk: an honest program's figure stays the kernel's peak. */
  raise_to(&p->usage.memory_kb, status_value(status, "\nVmRSS:") + status_value(status, "\nVmSwap:"));
  raise_to(&p->usage.memory_kb, status_value(status, "\nVmPTE:"));
  raise_to(&p->usage.tasks, status_value(status, "\nThreads:"));
  p->runnable = strstr(status, "\nState:\tR") || is_runnable(p->pid);
}

static void sample_group(Program *p) {
  Usage sum = {0};
  p->runnable = false;
  DIR *processes = opendir("/proc");
  for (const char *id; (id = next_number(processes));) {
    if (getpgid(atoi(id)) != p->pid) continue;
    const char *fields = strrchr(read_text(dirfd(processes), id, "stat"), ')');
    long long user, system, child_user, child_system, threads, pages;
    if (!fields || sscanf(fields, ") %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %lld %lld %lld %lld %*s %*s %lld %*s %*s %*s %lld",
                          &user, &system, &child_user, &child_system, &threads, &pages) != 6)
      continue;
    sum.cpu_us += (user + system + child_user + child_system) * 1000000 / sysconf(_SC_CLK_TCK);
    sum.memory_kb += pages * (sysconf(_SC_PAGESIZE) / 1024);
    sum.tasks += threads;
    p->runnable = p->runnable || is_runnable(atoi(id));
  }
  if (processes) closedir(processes);
  p->usage.cpu_us = sum.cpu_us; /* not a peak: a child that is being reaped can be counted twice */
  raise_to(&p->usage.memory_kb, sum.memory_kb);
  raise_to(&p->usage.tasks, sum.tasks);
}

void sample_usage(Program *p) {
  if (p->proc_dir < 0) { /* holding it open also keeps Landlock's grant of /proc/self in force */
    char path[32];
    snprintf(path, sizeof path, "/proc/%d", p->pid);
    p->proc_dir = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    p->oom_kills_before = oom_kills();
  }
  if (p->processes) sample_group(p);
  else sample_process(p);
}

void start_wait(Request *request) {
  pid_t partner = request->programs[0].partner;
  request->polled_us = request->programs[0].started_us;
  request->partner_cpu_before_us = partner ? process_cpu_us(partner) : 0;
}

/* The time so far in which the request's programs, or their partner, could have run and had no core.
   It is sampled, because the kernel's own sum (schedstat) is lost with each thread that ends, counts threads that wait
   together twice, and is absent from some kernels. */
int64_t sample_wait(Request *request) {
  pid_t partner = request->programs[0].partner;
  int64_t now = now_us(), cpu_us = 0;
  bool runnable = false;
  for (const Program *p = request->programs; p < request->programs + request->count; p++) {
    runnable = runnable || (p->pid && p->runnable);
    cpu_us += p->usage.cpu_us;
  }
  if (partner) {
    runnable = runnable || is_runnable(partner);
    int64_t used_us = process_cpu_us(partner) - request->partner_cpu_before_us;
    raise_to(&request->interactor_cpu_us, used_us);
    cpu_us += request->interactor_cpu_us;
  }
  if (request->count == 2) request->interactor_cpu_us = request->programs[1].usage.cpu_us;
  if (runnable) request->runnable_us += now - request->polled_us;
  request->polled_us = now;
  return request->runnable_us > cpu_us ? request->runnable_us - cpu_us : 0;
}
