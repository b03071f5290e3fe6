/* Keeps track of which blocks are allocated, and of the code that allocated each. */

enum { FRAMES = 16 };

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

/* There is a bit for each address at which a block may start, in spans that are made as needed. */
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
