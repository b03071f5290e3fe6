#include "supervisor.h"
#include <linux/capability.h>
#include <linux/securebits.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/random.h>

enum { PENDING_SIGNALS = 4096, USER_TASKS = 2048 /* in all the runs of one program */ };
static const int64_t MAX_STACK = INT64_C(2) << 30;

bool fail(Program *program, const char *step) {
  program->failure = step;
  program->failure_errno = errno;
  return false;
}

/* Lowers a resource's hard limit to `hard`, where that is lower, and sets its soft limit within it. */
static bool limit(int resource, rlim_t soft, rlim_t hard) {
  struct rlimit value;
  if (getrlimit(resource, &value)) return false;
  if (hard < value.rlim_max) value.rlim_max = hard;
  value.rlim_cur = soft < value.rlim_max ? soft : value.rlim_max;
  return !setrlimit(resource, &value);
}

static bool is_capped(int resource, rlim_t wanted) {
  struct rlimit value;
  return !getrlimit(resource, &value) && value.rlim_max < wanted;
}

/* Compilers and a problem's own programs start processes too, but the latter are never contained. */
bool is_solution(const Program *p) { return !p->processes || (!p->compiler && (p->seccomp || p->landlock || p->user)); }

static bool apply_limits(Program *p) {
  /* The kernel has one limit for every file. The lower of these two is kept by polling. */
  rlim_t file_size = (p->disk_bytes > p->output_bytes ? p->disk_bytes : p->output_bytes) + 1;
  rlim_t cpu_backstop = p->cpu_ms / 1000 + 2; /* for when we are not there to poll */
  rlim_t extra = p->library_descriptors < MAX_LIBRARY_DESCRIPTORS ? p->library_descriptors : MAX_LIBRARY_DESCRIPTORS;
  rlim_t descriptors = !is_solution(p) ? BUILD_DESCRIPTORS : p->processes ? FORKING_DESCRIPTORS : SOLUTION_DESCRIPTORS + extra;
  /* The stack's hard limit stays, because programs commonly ask for an unlimited one and die if refused. */
  rlim_t stack = p->memory_kb * 1024 < MAX_STACK ? p->memory_kb * 1024 : MAX_STACK;
  p->short_stack = is_solution(p) && !p->compiler && is_capped(RLIMIT_STACK, stack);
  if (is_solution(p) && (is_capped(RLIMIT_CPU, cpu_backstop) || is_capped(RLIMIT_FSIZE, file_size))) {
    errno = EPERM;
    return fail(p, "allow the problem's time and output, because ulimit -Ht or -Hf is lower");
  }
  /* A core limit of 0 does not stop a dump to a crash reporter, whose time would count as the program's; 1 does. */
  bool applied = limit(RLIMIT_CORE, 1, 1) && limit(RLIMIT_FSIZE, file_size, file_size) &&
                 limit(RLIMIT_CPU, cpu_backstop, cpu_backstop) && limit(RLIMIT_NOFILE, descriptors, descriptors) &&
                 limit(RLIMIT_SIGPENDING, PENDING_SIGNALS, PENDING_SIGNALS) &&
                 (!p->user || limit(RLIMIT_NPROC, USER_TASKS, USER_TASKS)) &&
                 (p->compiler || limit(RLIMIT_STACK, stack, RLIM_INFINITY));
  return applied || fail(p, "set resource limits");
}

/* Each goes through a spare number first, so that placing one never overwrites another. */
static bool place_streams(const Program *p) {
  int spare[MAX_STREAMS];
  for (int i = 0; i < p->stream_count; i++)
    if ((spare[i] = fcntl(p->streams[i].fd, F_DUPFD_CLOEXEC, MAX_STREAMS)) < 0) return false;
  for (int i = 0; i < p->stream_count; i++)
    if (dup2(spare[i], i) < 0) return false;
  return true;
}

/* With no_new_privs, even root does not get its capabilities back from exec. */
static bool drop_privileges(void) {
  struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
  struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {{0}};
  /* Without this, exec takes root for gaining them, and turns address randomisation back on. Others need not ask. */
  prctl(PR_SET_SECUREBITS, SECBIT_NOROOT, 0, 0, 0);
  return !prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) && !syscall(SYS_capset, &header, none);
}

/* The C library's wrappers would act on the supervisor's behalf too, since this child shares its memory. */
static bool change_user(uid_t user, gid_t group) {
  return !syscall(SYS_setgroups, 0, NULL) && !syscall(SYS_setresgid, group, group, group) &&
         !syscall(SYS_setresuid, user, user, user);
}

static bool become(Program *p, pid_t supervisor) {
  /* A program that converses gets EPIPE instead of SIGPIPE: it is not to blame when the other side has left. */
  sigset_t blocked;
  sigemptyset(&blocked);
  if (strchr("CW", p->streams[1].spec.tag)) sigaddset(&blocked, SIGPIPE);
  if (sigprocmask(SIG_SETMASK, &blocked, NULL) || setpgid(0, 0)) return fail(p, "make a process group");
  if (!place_streams(p)) return fail(p, "connect the standard streams");
  if (chdir(p->cwd)) return fail(p, "enter the program's folder");
  if (!apply_limits(p)) return false;
  /* Many runtimes hash an object by its address. Some containers refuse this call, and the run goes on without it. */
  if (is_solution(p)) personality(ADDR_NO_RANDOMIZE);
  if (p->user && !change_user(p->user, p->group)) return fail(p, "become an unprivileged user");
  if ((p->landlock || p->seccomp || p->user) && !drop_privileges()) return fail(p, "drop privileges");
  if (prctl(PR_SET_PDEATHSIG, SIGKILL) || getppid() != supervisor) return fail(p, "tie the program to the supervisor");
  if (p->landlock && !apply_landlock(p)) return fail(p, "apply Landlock");
  if (starts_once(p) && getrandom(p->exec_key, sizeof p->exec_key, 0) < 0) return fail(p, "draw a random number");
  if (p->seccomp && !apply_seccomp(p)) return fail(p, "apply seccomp");
  if (starts_once(p)) syscall(SYS_execve, p->argv[0], p->argv, p->env, (long)p->exec_key[0], (long)p->exec_key[1]);
  else execve(p->argv[0], p->argv, p->env);
  return fail(p, p->user ? "start the program as an unprivileged user" : "start the program");
}

/* The child shares our memory until it calls exec, which is how its failure reaches us. */
void launch(Program *program) {
  if (program->failure) return;
  pid_t supervisor = getpid();
  /* With huge pages, touching one byte can count as 2 MB, on some machines only. Compilers keep them for speed. */
  prctl(PR_SET_THP_DISABLE, (long)!program->compiler, 0L, 0L, 0L);
  program->started_us = now_us();
  pid_t pid = vfork();
  if (!pid) {
    become(program, supervisor);
    _exit(127);
  }
  if (pid < 0) fail(program, "make a process");
  else program->pid = pid;
  program->listener = receive_listener();
}
