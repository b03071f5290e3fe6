#include "supervisor.h"
#include "syscalls.h"
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <stddef.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>

#if defined(__x86_64__) && !defined(__ILP32__)
#define ARCHITECTURE AUDIT_ARCH_X86_64
#elif defined(__aarch64__) && !defined(__AARCH64EB__)
#define ARCHITECTURE AUDIT_ARCH_AARCH64
#else
#error "the supervisor supports x86-64 and arm64"
#endif

#define COUNT(list) ((int)(sizeof(list) / sizeof *(list)))
#define ALLOW SECCOMP_RET_ALLOW
#define ERROR(code) (SECCOMP_RET_ERRNO | (code))
#define ARGUMENT(index) (offsetof(struct seccomp_data, args) + 8 * (index)) /* its low half */
#define ONE_OF(...) (const uint32_t[]){__VA_ARGS__}, COUNT(((const uint32_t[]){__VA_ARGS__}))

/* Calls from this number on are recent (clone3, openat2, io_uring): told that they are absent, libraries fall back. */
enum { FIRST_RECENT_CALL = 424, WORDS = (FIRST_RECENT_CALL + 31) / 32, NAME_MAPPING = 0x53564d41 };

/* Spelt out for old kernel headers. */
enum { NOTIFY = 0x7fc00000, NEW_LISTENER = 1 << 3 };

static struct sock_filter code[256];
static int length;

static void emit(int operation, uint32_t value, int if_true, int if_false) {
  if (length == COUNT(code)) _exit(127);
  code[length++] = (struct sock_filter){operation, if_true, if_false, value};
}
static void load(uint32_t offset) { emit(BPF_LD | BPF_W | BPF_ABS, offset, 0, 0); }
static void give(uint32_t action) { emit(BPF_RET | BPF_K, action, 0, 0); }

static void on_call(int call, uint32_t action) {
  emit(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1);
  give(action);
}

/* Decides a call by whether its argument, under a mask, is one of the values. */
static void on_argument(int call, int argument, uint32_t mask, const uint32_t *values, int count, uint32_t if_listed,
                        uint32_t otherwise) {
  bool masked = mask != ~0u;
  emit(BPF_JMP | BPF_JEQ | BPF_K, call, 0, count + masked + 3);
  load(ARGUMENT(argument));
  if (masked) emit(BPF_ALU | BPF_AND | BPF_K, mask, 0, 0);
  for (int i = 0; i < count; i++) emit(BPF_JMP | BPF_JEQ | BPF_K, values[i], count - i, 0);
  give(otherwise);
  give(if_listed);
}

static void add_calls(uint32_t *table, const short *calls, int count) {
  for (int i = 0; i < count; i++) table[calls[i] / 32] |= 1u << calls[i] % 32;
}

/* Allows the listed calls through a bit table: the kernel compiles this filter for every run, so it must be short. */
static void allow_listed(const Program *p) {
  uint32_t table[WORDS] = {0};
  add_calls(table, FOR_ALL, COUNT(FOR_ALL));
  if (p->processes) add_calls(table, FOR_PROCESSES, COUNT(FOR_PROCESSES));
  if (p->write_dir) add_calls(table, FOR_WRITERS, COUNT(FOR_WRITERS));
  emit(BPF_ALU | BPF_AND | BPF_K, 31, 0, 0);
  emit(BPF_MISC | BPF_TAX, 0, 0, 0);
  emit(BPF_LD | BPF_IMM, 1, 0, 0);
  emit(BPF_ALU | BPF_LSH | BPF_X, 0, 0, 0);
  emit(BPF_MISC | BPF_TAX, 0, 0, 0);
  load(offsetof(struct seccomp_data, nr));
  for (int word = WORDS - 1; word >= 0; word--) {
    emit(BPF_JMP | BPF_JGE | BPF_K, 32 * word, 0, 2);
    emit(BPF_LD | BPF_IMM, table[word], 0, 0);
    emit(BPF_JMP | BPF_JA, 3 * word, 0, 0);
  }
  emit(BPF_JMP | BPF_JSET | BPF_X, 0, 0, 1);
  give(ALLOW);
  load(offsetof(struct seccomp_data, nr));
}

/* Landlock would let a program hand what it wrote to the dynamic loader. So its filter allows execve only with a random
   key in two unused arguments, which is gone once we have started it. */
bool starts_once(const Program *p) { return p->seccomp && p->write_dir && !p->processes && !p->executes; }

static void guard_execution(const Program *p) {
  if (starts_once(p)) {
    emit(BPF_JMP | BPF_JEQ | BPF_K, __NR_execve, 0, 6);
    load(ARGUMENT(3));
    emit(BPF_JMP | BPF_JEQ | BPF_K, p->exec_key[0], 0, 3);
    load(ARGUMENT(4));
    emit(BPF_JMP | BPF_JEQ | BPF_K, p->exec_key[1], 0, 1);
    give(ALLOW);
    give(ERROR(EACCES));
  } else {
    on_call(__NR_execve, ALLOW);
  }
}

static void guard_processes(const Program *p, uint32_t refusal) {
  uint32_t self = syscall(SYS_getpid);
  uint32_t elsewhere = CLONE_PARENT | CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET;
  if (p->processes) {
    on_argument(__NR_clone, 0, elsewhere, ONE_OF(0), ALLOW, ERROR(EPERM));
  } else {
    /* A thread shares its descriptors, or each could hold pipes of its own. */
    on_argument(__NR_clone, 0, elsewhere | CLONE_THREAD | CLONE_FILES, ONE_OF(CLONE_THREAD | CLONE_FILES), ALLOW, refusal);
    /* This is the first step of starting a process in Node and in Rust. */
    if (!p->socket_pairs) on_call(__NR_socketpair, refusal);
#ifdef __x86_64__
    on_call(__NR_fork, refusal);
    on_call(__NR_vfork, refusal);
#endif
  }
  on_argument(__NR_kill, 0, ~0u, ONE_OF(self), ALLOW, ERROR(EPERM));
  on_argument(__NR_tgkill, 0, ~0u, ONE_OF(self), ALLOW, ERROR(EPERM));
  on_argument(__NR_tkill, 0, ~0u, ONE_OF(self), ALLOW, ERROR(EPERM));
  on_argument(__NR_prlimit64, 0, ~0u, ONE_OF(0, self), ALLOW, ERROR(EPERM));
  /* .NET gives up if a new thread cannot be put on the cores that it already has. The call does nothing. */
  on_argument(__NR_sched_setaffinity, 0, ~0u, ONE_OF(0), ERROR(0), ERROR(EPERM));
  /* On arm64, the JVM asks for the length of the vector registers. */
  on_argument(__NR_prctl, 0, ~0u, ONE_OF(PR_SET_NAME, PR_GET_NAME, NAME_MAPPING, PR_SVE_GET_VL, PR_SVE_SET_VL), ALLOW,
              ERROR(EINVAL));
}

/* Nobody else uses its folder, so a lock that is not taken serves as well. Other commands go on to the next rule. */
static void pretend_to_lock(void) {
  emit(BPF_JMP | BPF_JEQ | BPF_K, __NR_fcntl, 0, 5);
  load(ARGUMENT(1));
  emit(BPF_JMP | BPF_JEQ | BPF_K, F_SETLK, 1, 0);
  emit(BPF_JMP | BPF_JEQ | BPF_K, F_SETLKW, 0, 1);
  give(ERROR(0));
  load(offsetof(struct seccomp_data, nr));
}

static void guard_files(const Program *p) {
  /* Landlock lets any file or device be opened in mode 3, for neither reading nor writing. Before version 3, it also
     lets O_TRUNC through when the file is not opened for writing. */
  uint32_t mode = O_TRUNC | O_ACCMODE;
  on_argument(__NR_openat, 2, mode, ONE_OF(O_ACCMODE, mode, O_TRUNC | O_RDONLY), ERROR(EACCES), ALLOW);
#ifdef __x86_64__
  on_argument(__NR_open, 1, mode, ONE_OF(O_ACCMODE, mode, O_TRUNC | O_RDONLY), ERROR(EACCES), ALLOW);
#endif
  /* No locks, leases or signal owners, which other processes would feel, and no larger pipes. */
  if (p->write_dir) pretend_to_lock();
  on_argument(__NR_fcntl, 1, ~0u, ONE_OF(F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL), ALLOW,
              ERROR(EINVAL));
  on_argument(__NR_ioctl, 1, ~0u, ONE_OF(FIONREAD, FIONBIO, FIOCLEX, FIONCLEX), ALLOW, ERROR(ENOTTY));
  if (!p->write_dir) return;
  for (int i = 0; i < COUNT(IGNORED_FOR_WRITERS); i++) on_call(IGNORED_FOR_WRITERS[i], ERROR(0));
  for (int i = 0; i < COUNT(UNSUPPORTED_FOR_WRITERS); i++) on_call(UNSUPPORTED_FOR_WRITERS[i], ERROR(EOPNOTSUPP));
  /* Before version 3, Landlock would let it truncate any file of our user's by name. */
  if (p->landlock >= 3 || p->user) on_call(__NR_truncate, ALLOW);
}

/* A connected pair has no address and reaches nobody. Java's file channels, asyncio and Rust's linker call need one. */
static void allow_socket_pairs(void) {
  on_argument(__NR_socketpair, 1, 0xf, ONE_OF(SOCK_STREAM, SOCK_SEQPACKET), ALLOW, ERROR(EPERM));
  on_call(__NR_sendto, ALLOW);
  on_call(__NR_recvfrom, ALLOW);
  on_call(__NR_getsockname, ALLOW);
}

/* Shared anonymous pages, and pages pushed out to swap, stay alive without counting as resident. */
static void guard_memory(void) {
  on_argument(__NR_mmap, 3, MAP_SHARED | MAP_ANONYMOUS, ONE_OF(MAP_SHARED | MAP_ANONYMOUS), ERROR(EPERM), ALLOW);
  on_argument(__NR_madvise, 2, ~0u,
              ONE_OF(MADV_DONTNEED, MADV_FREE, MADV_NORMAL, MADV_RANDOM, MADV_SEQUENTIAL, MADV_WILLNEED, MADV_DONTFORK,
                     MADV_HUGEPAGE, MADV_NOHUGEPAGE, MADV_DONTDUMP, MADV_DODUMP),
              ALLOW, ERROR(EINVAL));
}

bool seccomp_available(void) {
  uint32_t action = SECCOMP_RET_KILL_PROCESS;
  return !syscall(SYS_seccomp, SECCOMP_GET_ACTION_AVAIL, 0, &action);
}

/* Gives the listener if one is wanted, or else 0; -1 on failure. */
static int install_filter(const Program *p, bool listening) {
  length = 0;
  load(offsetof(struct seccomp_data, arch));
  emit(BPF_JMP | BPF_JEQ | BPF_K, ARCHITECTURE, 0, 2);
  load(offsetof(struct seccomp_data, nr));
  emit(BPF_JMP | BPF_JGE | BPF_K, FIRST_RECENT_CALL, 0, 1);
  give(ERROR(ENOSYS));
  allow_listed(p);
  guard_memory();
  guard_files(p);
  guard_execution(p);
  guard_processes(p, listening ? NOTIFY : ERROR(ENOSYS));
  if (p->socket_pairs) allow_socket_pairs();
  if (listening) on_argument(__NR_sendmsg, 0, ~0u, ONE_OF(listener_channel()), ALLOW, ERROR(EPERM));
  give(ERROR(EPERM));
  struct sock_fprog filter = {length, code};
  /* Without the flag, older kernels slow every filtered program with a speculation barrier. */
  int flags = SECCOMP_FILTER_FLAG_SPEC_ALLOW | (listening ? NEW_LISTENER : 0);
  return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &filter);
}

/* A listener only tells us that a process was asked for: we never answer, and closing it fails the call with ENOSYS.
   The kernel gives none before Linux 5.0, or in a container whose own filter has one. */
bool apply_seccomp(Program *p) {
  int listener = p->processes || listener_channel() < 0 ? -1 : install_filter(p, true);
  if (listener < 0) return !install_filter(p, false);
  send_listener(listener);
  return true;
}
