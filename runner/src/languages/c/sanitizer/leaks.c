/* Looks for leaks at exit, in place of LeakSanitizer, which needs ptrace and a second process. A block is leaked unless
   a chain of pointers leads to it from something that the program still has. */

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
