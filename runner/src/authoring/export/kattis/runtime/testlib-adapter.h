/*
 * Lets a C or C++ program that follows testlib's protocol serve as a Kattis validator. Before main, the process starts
 * itself again with testlib's arguments, and turns the way that copy ends into 42, 43 or a judge error.
 *
 * UMPIRE_ROLE is 'v' for an input validator, 'c' for a checker and 'i' for an interactor. The last two take the flags
 * worth=N (what a case scores), full=N (what the program's points are out of) and whole=1 (a partial score fails).
 * Any other flag is the program's own.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static void umpire_fail(const char *cause) {
  fprintf(stderr, "%s\n", cause);
  _exit(1);
}

static char *umpire_path(const char *folder, const char *name) {
  char *path = (char *)malloc(strlen(folder) + strlen(name) + 2);
  sprintf(path, "%s/%s", folder, name);
  return path;
}

static FILE *umpire_open(const char *path, const char *mode) {
  FILE *file = fopen(path, mode);
  if (!file) umpire_fail("a file in the feedback folder cannot be opened");
  return file;
}

static const char *umpire_after(const char *text, const char *start) {
  return strncmp(text, start, strlen(start)) == 0 ? text + strlen(start) : NULL;
}

/* Gives the exit code of the program itself, or -1 if a signal ended it. */
static int umpire_run(char **words, FILE *log) {
  int status = 0;
  pid_t child = fork();
  if (child == 0) {
    if (log) dup2(fileno(log), 2);
    setenv("UMPIRE_ADAPTED", "1", 1);
    execv("/proc/self/exe", words);
    execv(words[0], words);
    _exit(3);
  }
  if (child < 0 || waitpid(child, &status, 0) < 0) umpire_fail("the program cannot be started");
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

/* Whether testlib's own line in the log gives points, and then their share of full marks. */
static int umpire_share(FILE *log, int code, double full, double *share) {
  static const char *const others[] = {"ok ", "ok\n", "wrong answer", "wrong output format", "unexpected eof", "FAIL"};
  char *line = NULL, *end = NULL;
  size_t room = 0, at;
  rewind(log);
  while (getline(&line, &room, log) > 0) {
    const char *percent = umpire_after(line, "partially correct (");
    const char *given = percent ? percent : code == 0 || code == 7 ? umpire_after(line, "points ") : NULL;
    for (at = 0; at < sizeof others / sizeof *others; at++)
      if (umpire_after(line, others[at])) return 0;
    if (!given) continue;
    *share = strtod(given, &end) / (percent ? 100 : full);
    /* Full marks such as 100/3 can only be printed rounded. */
    if (full != 1 && *share > 1 - 1e-6 && *share < 1 + 1e-6) *share = 1;
    if (end == given || !(*share >= 0 && *share <= 1)) umpire_fail("the program's points are out of range");
    return 1;
  }
  return 0;
}

__attribute__((constructor(101))) static void umpire_adapt(int count, char **given) {
  const char *worth = NULL, *full = "1", *whole = NULL;
  char **words, *output, piece[4096];
  int at, used = 4, code;
  size_t size;
  double share = 1;
  FILE *file, *log;
  if (getenv("UMPIRE_ADAPTED")) return;
  if (UMPIRE_ROLE == 'v') _exit(umpire_run(given, NULL) == 0 ? 42 : 43);
  if (count < 4) umpire_fail("expected an input, an answer and a feedback folder");

  output = umpire_path(given[3], "output");
  words = (char **)calloc(count + 1, sizeof *words);
  words[0] = given[0], words[1] = given[1], words[2] = output, words[3] = given[2];
  for (at = 4; at < count; at++) {
    if (umpire_after(given[at], "worth=")) worth = umpire_after(given[at], "worth=");
    else if (umpire_after(given[at], "full=")) full = umpire_after(given[at], "full=");
    else if (umpire_after(given[at], "whole=")) whole = given[at];
    else words[used++] = given[at];
  }
  file = umpire_open(output, "wb");
  while (UMPIRE_ROLE == 'c' && (size = fread(piece, 1, sizeof piece, stdin)) > 0) fwrite(piece, 1, size, file);
  if (ferror(file) || fclose(file) != 0) umpire_fail("the output cannot be copied");

  log = umpire_open(umpire_path(given[3], "judgemessage.txt"), "w+");
  code = umpire_run(words, log);
  unlink(output);
  if (code < 0) umpire_fail("the program crashed");
  if (!umpire_share(log, code, atof(full), &share)) {
    if (code == 1 || code == 2 || code == 4 || code == 8) _exit(43);
    if (code != 0) umpire_fail("the program failed");
  }
  if (share == 0 || (whole && share < 1)) _exit(43);
  if (!worth && share < 1) umpire_fail("a partial score was given, but the package has no custom scores");
  if (worth) {
    file = umpire_open(umpire_path(given[3], "score.txt"), "w");
    fprintf(file, "%.17g\n", share * atof(worth));
    fclose(file);
  }
  _exit(42);
}
