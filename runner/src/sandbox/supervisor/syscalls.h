/* The system calls that a contained program may make with any arguments. Landlock decides on their paths. */
#define CALL(name) __NR_##name,

static const short FOR_ALL[] = {
  /* descriptors */
  CALL(read) CALL(readv) CALL(pread64) CALL(preadv) CALL(preadv2) CALL(write) CALL(writev) CALL(pwrite64) CALL(pwritev)
  CALL(pwritev2) CALL(lseek) CALL(close) CALL(dup) CALL(dup3) CALL(fsync) CALL(fdatasync) CALL(fadvise64)
  /* looking at files */
  CALL(fstat) CALL(newfstatat) CALL(statx) CALL(statfs) CALL(fstatfs) CALL(faccessat) CALL(readlinkat) CALL(getdents64)
  CALL(getcwd) CALL(chdir) CALL(fchdir) CALL(umask)
  /* waiting */
  CALL(ppoll) CALL(pselect6) CALL(epoll_create1) CALL(epoll_ctl) CALL(epoll_pwait) CALL(eventfd2) CALL(pipe2)
  CALL(timerfd_create) CALL(timerfd_settime) CALL(nanosleep) CALL(clock_nanosleep) CALL(restart_syscall)
  CALL(wait4) CALL(waitid)
  /* memory */
  CALL(brk) CALL(munmap) CALL(mremap) CALL(mprotect) CALL(msync) CALL(mincore) CALL(membarrier) CALL(get_mempolicy)
  /* threads */
  CALL(futex) CALL(set_robust_list) CALL(set_tid_address) CALL(rseq) CALL(sched_yield) CALL(sched_getaffinity)
  CALL(sched_getparam) CALL(sched_getscheduler) CALL(sched_get_priority_min) CALL(sched_get_priority_max) CALL(getcpu)
  CALL(getpriority) CALL(exit) CALL(exit_group)
  /* its own signals and timers */
  CALL(rt_sigaction) CALL(rt_sigprocmask) CALL(rt_sigreturn) CALL(rt_sigpending) CALL(rt_sigsuspend)
  CALL(rt_sigtimedwait) CALL(sigaltstack) CALL(getitimer) CALL(setitimer) CALL(timer_create) CALL(timer_settime)
  CALL(timer_gettime) CALL(timer_delete)
  /* facts about itself and the machine */
  CALL(getpid) CALL(getppid) CALL(gettid) CALL(getpgid) CALL(getsid) CALL(getuid) CALL(geteuid) CALL(getgid)
  CALL(getegid) CALL(getresuid) CALL(getresgid) CALL(getgroups) CALL(capget) CALL(getrlimit) CALL(setrlimit)
  CALL(getrusage) CALL(times) CALL(clock_gettime) CALL(clock_getres) CALL(gettimeofday) CALL(uname) CALL(sysinfo)
  CALL(getrandom)
#ifdef __x86_64__
  CALL(stat) CALL(lstat) CALL(access) CALL(readlink) CALL(getdents) CALL(dup2) CALL(pipe) CALL(poll) CALL(select)
  CALL(epoll_create) CALL(epoll_wait) CALL(eventfd) CALL(pause) CALL(alarm) CALL(time) CALL(getpgrp) CALL(arch_prctl)
#endif
};

static const short FOR_PROCESSES[] = {
  CALL(shutdown)
#ifdef __x86_64__
  CALL(fork) CALL(vfork)
#endif
};

static const short FOR_WRITERS[] = {
  CALL(mkdirat) CALL(unlinkat) CALL(renameat) CALL(renameat2) CALL(ftruncate) CALL(sendfile) CALL(copy_file_range)
#ifdef __x86_64__
  CALL(mkdir) CALL(rmdir) CALL(unlink) CALL(rename) CALL(creat)
#endif
};

/* Landlock cannot keep these to a folder, and compilers and copying functions give up when they fail: they do nothing
   and succeed. */
static const short IGNORED_FOR_WRITERS[] = {
  CALL(fchmod) CALL(fchmodat) CALL(fchown) CALL(fchownat) CALL(utimensat) CALL(flock)
#ifdef __x86_64__
  CALL(chmod) CALL(chown) CALL(utime) CALL(utimes)
#endif
};

/* Libraries do without these when told that the file system lacks them. */
static const short UNSUPPORTED_FOR_WRITERS[] = {
  CALL(fallocate) CALL(listxattr) CALL(llistxattr) CALL(flistxattr)
};
