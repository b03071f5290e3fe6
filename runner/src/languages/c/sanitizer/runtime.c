/* Linked into a sanitized program, and not itself sanitized. It sets the sanitizers up, and looks for leaks in place of
   LeakSanitizer, which needs ptrace and a second process. report.ts reads what it prints. */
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
enum { FRAMES = 16, FIRST_SPARE_FD = 20 };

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

static void *reserve(size_t size) {
  void *memory = mmap(NULL, size + 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory != MAP_FAILED) return memory;
  dprintf(report_fd, START "AddressSanitizer: out-of-memory\n");
  stop();
}

static bool is_in_program(const void *code) { return (char *)code >= __executable_start && (char *)code < etext; }

typedef struct {
  size_t count;
  void *frames[FRAMES];
} Trace;

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *context, void *data) {
  Trace *trace = data;
  char *code = (char *)_Unwind_GetIP(context) - 1;
  if (is_in_program(code)) trace->frames[trace->count++] = code;
  return trace->count < FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

/* ---- Which blocks are allocated: a bit for each address at which one starts, in spans that are made as needed. */

enum { ADDRESS_BITS = 48, SPAN_BITS = 22, ALIGNMENT = 8, SPAN_WORDS = (1 << SPAN_BITS) / ALIGNMENT / 64 };

typedef struct Span {
  struct Span *next; /* in order of address */
  uintptr_t start;
  uint64_t bits[SPAN_WORDS];
} Span;

static Span **span_at, *spans;
static pthread_mutex_t spans_lock = PTHREAD_MUTEX_INITIALIZER;

static Span *span_of(uintptr_t address) {
  /* The first block is allocated before there can be a second thread. */
  if (!span_at) span_at = reserve(sizeof *span_at << (ADDRESS_BITS - SPAN_BITS));
  Span **slot = &span_at[address >> SPAN_BITS];
  if (__atomic_load_n(slot, __ATOMIC_ACQUIRE)) return *slot;
  pthread_mutex_lock(&spans_lock);
  if (!*slot) {
    Span *span = reserve(sizeof *span), **link = &spans;
    span->start = address >> SPAN_BITS << SPAN_BITS;
    while (*link && (*link)->start < span->start) link = &(*link)->next;
    span->next = *link;
    *link = span;
    __atomic_store_n(slot, span, __ATOMIC_RELEASE);
  }
  pthread_mutex_unlock(&spans_lock);
  return *slot;
}

static void set_allocated(const volatile void *block, bool is_allocated) {
  Span *span = span_of((uintptr_t)block);
  size_t index = ((uintptr_t)block - span->start) / ALIGNMENT;
  uint64_t *word = &span->bits[index / 64], bit = UINT64_C(1) << index % 64;
  if (is_allocated) __atomic_fetch_or(word, bit, __ATOMIC_RELAXED);
  else __atomic_fetch_and(word, ~bit, __ATOMIC_RELAXED);
}

/* The sanitizer's quick traces end inside a library, as in getline. Full ones are slow, so only so many are taken. */
enum { FULL_TRACES = 2048 };
static struct {
  const volatile void *block;
  void *caller;
  Trace trace;
} *full_traces;
static size_t full_count;

/* The code that called malloc. */
static void *caller_of(const volatile void *block) {
  void *frames[2];
  int thread;
  return __asan_get_alloc_stack((void *)block, frames, 2, &thread) == 2 ? frames[1] : NULL;
}

void __sanitizer_malloc_hook(const volatile void *block, size_t size) {
  (void)size;
  set_allocated(block, true);
  if (!full_traces) full_traces = reserve(FULL_TRACES * sizeof *full_traces);
  if (!has_started || full_count >= FULL_TRACES) return;
  void *caller = caller_of(block);
  if (is_in_program(caller)) return;
  size_t at = __atomic_fetch_add(&full_count, 1, __ATOMIC_RELAXED);
  if (at >= FULL_TRACES) return;
  full_traces[at].block = block;
  full_traces[at].caller = caller;
  _Unwind_Backtrace(add_frame, &full_traces[at].trace);
}

void __sanitizer_free_hook(const volatile void *block) {
  /* Any other address is a bad free, which the sanitizer is about to report. */
  if ((uintptr_t)block >> ADDRESS_BITS == 0) set_allocated(block, false);
}

static Trace trace_of(void *block) {
  void *caller = caller_of(block);
  for (size_t at = full_count < FULL_TRACES ? full_count : FULL_TRACES; at-- > 0;)
    if (full_traces[at].block == block && full_traces[at].caller == caller) return full_traces[at].trace;
  Trace trace;
  int thread;
  trace.count = __asan_get_alloc_stack(block, trace.frames, FRAMES, &thread);
  return trace;
}

/* ---- At exit: a block is leaked unless a chain of pointers leads to it from something that the program still has. */

typedef enum { LOST, HELD_BY_LOST, REACHED } State;

typedef struct {
  char *start;
  uint64_t size : 62, state : 2;
} Block;

static Block *blocks;
static uint32_t *pending;
static size_t block_count, pending_count;

static void list_blocks(void) {
  size_t room = 0;
  for (Span *span = spans; span; span = span->next)
    for (size_t word = 0; word < SPAN_WORDS; word++)
      if (span->bits[word]) room += __builtin_popcountll(span->bits[word]);
  blocks = reserve(room * sizeof *blocks);
  pending = reserve(room * sizeof *pending);
  for (Span *span = spans; span; span = span->next)
    for (size_t word = 0; word < SPAN_WORDS; word++)
      for (uint64_t bits = span->bits[word]; bits; bits &= bits - 1) {
        char *start = (char *)span->start + (word * 64 + __builtin_ctzll(bits)) * ALIGNMENT;
        blocks[block_count++] = (Block){start, __sanitizer_get_allocated_size(start), LOST};
      }
}

/* A pointer into a block, or just past its end, keeps it. */
static Block *block_at(const char *address) {
  if (!block_count || address < blocks[0].start) return NULL;
  size_t low = 0, high = block_count;
  while (high - low > 1) {
    size_t middle = (low + high) / 2;
    if (blocks[middle].start <= address) low = middle;
    else high = middle;
  }
  return address <= blocks[low].start + blocks[low].size ? &blocks[low] : NULL;
}

static void mark(const void *start, size_t size, State state) {
  uintptr_t end = (uintptr_t)start + size, word = sizeof(char *);
  for (uintptr_t at = ((uintptr_t)start + word - 1) / word * word; at + word <= end; at += word) {
    Block *block = block_at(*(char **)at);
    if (!block || block->state != LOST) continue;
    block->state = state;
    if (state == REACHED) pending[pending_count++] = block - blocks;
  }
}

static bool holds(const struct dl_phdr_info *module, const void *code) {
  for (const ElfW(Phdr) *part = module->dlpi_phdr; part < module->dlpi_phdr + module->dlpi_phnum; part++)
    if (part->p_type == PT_LOAD && (uintptr_t)code - (module->dlpi_addr + part->p_vaddr) < part->p_memsz) return true;
  return false;
}

static int mark_module(struct dl_phdr_info *module, size_t size, void *data) {
  (void)size, (void)data;
  /* The sanitizer's own library has megabytes of tables, and nothing of the program's. */
  if (holds(module, __asan_get_alloc_stack) && !holds(module, mark_module)) return 0;
  for (const ElfW(Phdr) *part = module->dlpi_phdr; part < module->dlpi_phdr + module->dlpi_phnum; part++) {
    if (part->p_type == PT_LOAD && part->p_flags & PF_W)
      mark((char *)module->dlpi_addr + part->p_vaddr, part->p_memsz, REACHED);
    if (part->p_type == PT_TLS && module->dlpi_tls_data) mark(module->dlpi_tls_data, part->p_memsz, REACHED);
  }
  /* The dynamic loader keeps blocks for threads that have ended, in places that are not searched. */
  if (module->dlpi_addr == getauxval(AT_BASE))
    for (Block *block = blocks; block < blocks + block_count; block++)
      if (block->state == LOST && holds(module, caller_of(block->start))) mark(&block->start, sizeof(char *), REACHED);
  return 0;
}

/* A thread that was just joined may be listed for a moment longer. */
static bool is_only_thread(void) {
  struct stat threads;
  for (int waited_ms = 0; waited_ms < 200; waited_ms++) {
    if (stat("/proc/self/task", &threads) || threads.st_nlink <= 3) return true;
    usleep(1000);
  }
  return false;
}

static void report_leaks(size_t bytes, size_t count) {
  enum { SHOWN = 24 };
  fflush(stdout);
  dprintf(report_fd, START "leak %zu %zu\n", bytes, count);
  /* The head of a lost list comes before its nodes. */
  uintptr_t seen[SHOWN];
  size_t shown = 0;
  for (State state = LOST; state < REACHED; state++)
    for (Block *block = blocks; block < blocks + block_count && shown < SHOWN; block++) {
      if (block->state != state) continue;
      Trace trace = trace_of(block->start);
      size_t at = 0;
      seen[shown] = 0;
      for (size_t i = 0; i < trace.count; i++) seen[shown] = seen[shown] * 31 + (uintptr_t)trace.frames[i];
      while (seen[at] != seen[shown]) at++;
      if (at < shown) continue;
      shown++;
      dprintf(report_fd, "allocated by\n");
      for (size_t i = 0; i < trace.count; i++) dprintf(report_fd, "@%p\n", trace.frames[i]);
    }
  stop();
}

static __attribute__((noinline)) void find_leaks(bool has_live_frames) {
  char *stack = __builtin_frame_address(0);
  list_blocks();
  if (has_live_frames) mark(stack, (char *)__libc_stack_end - stack, REACHED);
  for (pthread_key_t key = 0; key < PTHREAD_KEYS_MAX; key++) {
    void *value = pthread_getspecific(key);
    mark(&value, sizeof value, REACHED);
  }
  dl_iterate_phdr(mark_module, NULL);
  while (pending_count > 0) {
    Block *block = &blocks[pending[--pending_count]];
    mark(block->start, block->size, REACHED);
  }
  size_t bytes = 0, count = 0;
  for (Block *block = blocks; block < blocks + block_count; block++) {
    if (block->state == REACHED) continue;
    bytes += block->size;
    count++;
    mark(block->start, block->size, HELD_BY_LOST);
  }
  if (count > 0) report_leaks(bytes, count);
}

/* It runs after the program's own destructors and atexit functions. */
__attribute__((destructor(101))) static void finish(void) {
  /* A thread that still runs has pointers in registers, which cannot be read from here. */
  if (!is_only_thread()) return;
  /* Once main has returned, the program's only frames are this one and _start, and the stack holds stale values. */
  Trace trace = {0};
  _Unwind_Backtrace(add_frame, &trace);
  bool has_live_frames = trace.count != 2;
  if (has_live_frames && DROPS_POINTERS) return;
  __builtin_unwind_init();
  find_leaks(has_live_frames);
  __asm__ volatile("" ::: "memory"); /* keeps this frame, with the registers that it saved */
}
