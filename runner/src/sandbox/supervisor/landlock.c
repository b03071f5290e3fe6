#include "supervisor.h"

/* Spelt out here, so that an old set of kernel headers does not weaken a new kernel. */
enum { CREATE_RULESET = 444, ADD_RULE = 445, RESTRICT_SELF = 446, ASK_VERSION = 1, PATH_BENEATH = 1 };
enum {
  EXECUTE = 1 << 0,
  WRITE_FILE = 1 << 1,
  READ_FILE = 1 << 2,
  READ_DIR = 1 << 3,
  REMOVE_DIR = 1 << 4,
  REMOVE_FILE = 1 << 5,
  MAKE_DIR = 1 << 7,
  MAKE_REGULAR = 1 << 8,
  VERSION_1_RIGHTS = (1 << 13) - 1,
  REFER = 1 << 13,
  TRUNCATE = 1 << 14,
  IOCTL_DEVICE = 1 << 15,
  FILE_RIGHTS = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE,
  BIND_AND_CONNECT_TCP = 3,
  SCOPE_SOCKETS_AND_SIGNALS = 3,
};

typedef struct {
  uint64_t files, network, scoped;
} Ruleset;

typedef struct __attribute__((packed)) {
  uint64_t allowed;
  int32_t fd;
} Rule;

/* The version, or the negated reason why there is none. */
int landlock_version(void) {
  long version = syscall(CREATE_RULESET, NULL, 0, ASK_VERSION);
  return version < 0 ? -errno : version;
}

/* No grant allows making links, FIFOs, sockets or devices, and what a program writes it cannot execute. */
static uint64_t rights_of(char tag) {
  switch (tag) {
    case 'l': return READ_DIR;
    case 'r': return READ_DIR | READ_FILE | EXECUTE;
    default: return READ_DIR | READ_FILE | WRITE_FILE | TRUNCATE | REFER | MAKE_DIR | MAKE_REGULAR | REMOVE_DIR | REMOVE_FILE;
  }
}

static bool grant(int ruleset, const char *path, uint64_t rights) {
  /* A grant in /proc lasts only while the kernel remembers the file, so the program inherits a handle on this one. */
  bool held = !strcmp(path, "/proc/self/maps");
  Rule rule = {rights, open(path, O_PATH | (held ? 0 : O_CLOEXEC))};
  if (rule.fd < 0) return errno == ENOENT || errno == EACCES; /* what cannot be reached needs no grant */
  struct stat info;
  bool granted = !fstat(rule.fd, &info);
  if (granted && !S_ISDIR(info.st_mode)) rule.allowed &= FILE_RIGHTS;
  granted = granted && (!rule.allowed || !syscall(ADD_RULE, ruleset, PATH_BENEATH, &rule, 0));
  if (!held) close(rule.fd);
  return granted;
}

bool apply_landlock(Program *p) {
  Ruleset handled = {
      .files = VERSION_1_RIGHTS | (p->landlock >= 2 ? REFER : 0) | (p->landlock >= 3 ? TRUNCATE : 0) |
               (p->landlock >= 5 ? IOCTL_DEVICE : 0),
      .network = p->landlock >= 4 ? BIND_AND_CONNECT_TCP : 0,
      .scoped = p->landlock >= 6 ? SCOPE_SOCKETS_AND_SIGNALS : 0,
  };
  int ruleset = syscall(CREATE_RULESET, &handled, sizeof handled, 0);
  if (ruleset < 0 || !grant(ruleset, "/dev/null", (READ_FILE | WRITE_FILE | TRUNCATE) & handled.files)) return false;
  for (const Field *field = p->grants; field < p->grants + p->grant_count; field++)
    if (!grant(ruleset, field->value, rights_of(field->tag) & handled.files)) return false;
  /* Opening /dev/stdin or /dev/stdout opens the file behind it. */
  const Field *input = &p->streams[0].spec, *output = &p->streams[1].spec;
  if (input->tag == 'F' && !grant(ruleset, input->value, READ_FILE)) return false;
  if (output->tag == 'W' && !grant(ruleset, output->value, WRITE_FILE)) return false;
  return !syscall(RESTRICT_SELF, ruleset, 0);
}
