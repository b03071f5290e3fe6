/* Measures what a program keeps on the disk: its folder, and the files that it has removed but still holds. */
#include "supervisor.h"
#include <inttypes.h>
#include <sys/fsuid.h>
#include <sys/sysmacros.h>

/* A slow measurement is followed by a pause this many times as long, so that it does not take a core. */
enum { PAUSE_FACTOR = 3 };

typedef struct {
  ino_t inode;
  int64_t size;
} File;

static struct {
  File *files;
  int64_t count, room, entries;
} found;

static void add_file(const struct stat *info) {
  if (found.count == found.room) {
    found.room = 2 * found.room + 64;
    if (!(found.files = realloc(found.files, found.room * sizeof *found.files))) exit(1);
  }
  found.files[found.count++] = (File){info->st_ino, info->st_size};
}

/* A program can make a folder that it may write in and not list. As its owner, we can change that. */
static int open_folder(int parent, const char *name) {
  int flags = O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC, fd = openat(parent, name, flags);
  int place = fd < 0 && errno == EACCES ? openat(parent, name, flags | O_PATH) : -1;
  if (place < 0) return fd;
  char path[32];
  snprintf(path, sizeof path, "/proc/self/fd/%d", place);
  if (!chmod(path, 0700)) fd = openat(place, ".", flags);
  close(place);
  return fd;
}

static void walk(const Program *p, int parent, const char *name, int depth) {
  int fd = open_folder(parent, name);
  DIR *folder = fd < 0 ? NULL : fdopendir(fd);
  if (!folder) {
    if (fd >= 0) close(fd);
    return;
  }
  for (struct dirent *entry; found.entries <= p->disk_entries && (entry = readdir(folder));) {
    struct stat info;
    if (!strcmp(entry->d_name, ".") || !strcmp(entry->d_name, "..")) continue;
    if (fstatat(fd, entry->d_name, &info, AT_SYMLINK_NOFOLLOW)) continue;
    found.entries++;
    /* A file with a second name is a large one that the judge linked here: the program can make no link. */
    if (S_ISREG(info.st_mode) && info.st_nlink == 1) add_file(&info);
    if (!S_ISDIR(info.st_mode)) continue;
    if (depth < p->disk_depth) walk(p, fd, entry->d_name, depth + 1);
    else found.entries = p->disk_entries + 1;
  }
  closedir(folder);
}

/* The /proc folder of a thread that is alive. Once the main thread has ended, its own shows no files. */
static int open_live_thread(pid_t pid) {
  DIR *threads = open_threads(pid);
  int live = -1;
  for (const char *id; live < 0 && (id = next_number(threads));)
    if (strstr(read_text(dirfd(threads), id, "status"), "\nVmRSS:"))
      live = openat(dirfd(threads), id, O_DIRECTORY | O_CLOEXEC);
  if (threads) closedir(threads);
  return live;
}

static void add_removed_files(const Program *p, int thread, dev_t device) {
  struct stat input = {0}, info;
  fstat(p->streams[0].fd, &input);
  int fd = openat(thread, "fd", O_DIRECTORY | O_CLOEXEC);
  DIR *descriptors = fd < 0 ? NULL : fdopendir(fd);
  for (struct dirent *entry; descriptors && (entry = readdir(descriptors));) {
    if (fstatat(fd, entry->d_name, &info, 0) || !S_ISREG(info.st_mode) || info.st_nlink) continue;
    if (info.st_dev == device && !(input.st_dev == device && input.st_ino == info.st_ino)) add_file(&info);
  }
  if (descriptors) closedir(descriptors);
  else if (fd >= 0) close(fd);
}

static bool was_found(ino_t inode) {
  for (int64_t i = 0; i < found.count; i++)
    if (found.files[i].inode == inode) return true;
  return false;
}

/* Only a mapping holds such a file, and nothing tells its size. */
static bool maps_removed_file(int thread, dev_t device) {
  int fd = openat(thread, "maps", O_RDONLY | O_CLOEXEC);
  FILE *maps = fd < 0 ? NULL : fdopen(fd, "r");
  char *line = NULL;
  bool mapped = false;
  for (size_t room = 0; maps && !mapped && getline(&line, &room, maps) > 0;) {
    unsigned high, low;
    uint64_t inode;
    mapped = strstr(line, " (deleted)\n") && sscanf(line, "%*s %*s %*s %x:%x %" SCNu64, &high, &low, &inode) == 3 &&
             makedev(high, low) == device && !was_found(inode);
  }
  free(line);
  if (maps) fclose(maps);
  else if (fd >= 0) close(fd);
  return mapped;
}

/* All that it has ever written, by calls or through mappings. */
static int64_t bytes_written(const Program *p, pid_t pid) {
  char process[32];
  snprintf(process, sizeof process, "/proc/%d", pid);
  const char *io = read_text(AT_FDCWD, process, "io");
  int64_t by_calls = status_value(io, "\nwchar:") - output_size(p), to_disk = status_value(io, "\nwrite_bytes:");
  return by_calls > to_disk ? by_calls : to_disk;
}

/* Gives all that the process has written if it maps a removed file, and otherwise 0. */
static int64_t look_into(const Program *p, pid_t pid, dev_t device) {
  int thread = open_live_thread(pid);
  if (thread < 0) return 0;
  add_removed_files(p, thread, device);
  int64_t written = bytes_written(p, pid);
  /* Reading its mappings is slow, and of no use where it is alone and has written little. */
  bool counts = (p->processes || written > p->disk_bytes) && written > 0 && maps_removed_file(thread, device);
  close(thread);
  return counts ? written : 0;
}

static void sample_removed_files(Program *p) {
  struct stat folder;
  if (stat(p->write_dir, &folder)) return;
  /* In a container, root may look into another user's process only as that user. */
  if (p->user) setfsgid(p->group), setfsuid(p->user);
  int64_t written = look_into(p, p->pid, folder.st_dev);
  DIR *processes = p->processes ? opendir("/proc") : NULL;
  for (const char *id; (id = next_number(processes));)
    if (atoi(id) != p->pid && getpgid(atoi(id)) == p->pid) written += look_into(p, atoi(id), folder.st_dev);
  if (processes) closedir(processes);
  if (written > p->disk_bytes) raise_to(&p->usage.disk_bytes, written);
  if (p->user) setfsuid(geteuid()), setfsgid(getegid());
}

static int by_inode(const void *a, const void *b) {
  ino_t first = ((const File *)a)->inode, second = ((const File *)b)->inode;
  return (first > second) - (first < second);
}

/* A file that is renamed or removed while we look can be found twice. Holes count, since the judge would read them. */
static int64_t bytes_found(void) {
  int64_t total = 0;
  if (found.count) qsort(found.files, found.count, sizeof *found.files, by_inode);
  for (int64_t i = 0; i < found.count; i++)
    if (!i || found.files[i].inode != found.files[i - 1].inode) total += found.files[i].size;
  return total;
}

void sample_disk(Program *p) {
  if (!p->write_dir || (p->pid && now_us() < p->next_disk_us)) return;
  int64_t started_us = now_us();
  found.count = found.entries = 0;
  walk(p, AT_FDCWD, p->write_dir, 0);
  if (p->pid && is_solution(p)) sample_removed_files(p);
  raise_to(&p->usage.disk_bytes, bytes_found());
  raise_to(&p->usage.disk_entries, found.entries);
  p->next_disk_us = now_us() + PAUSE_FACTOR * (now_us() - started_us);
}
