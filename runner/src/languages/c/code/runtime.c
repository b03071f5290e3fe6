/* Runs the case that the command line names. It is compiled once, as C or as C++, apart from any solution. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { RESULT_FD = 3 };

static void flush_output(void);

#ifdef __cplusplus
#include <cxxabi.h>
#include <exception>
#include <iostream>
#include <string>
#include <typeinfo>

static void write_classes(const std::type_info *type) {
  char *name = abi::__cxa_demangle(type->name(), NULL, NULL, NULL);
  dprintf(RESULT_FD, "%s\t", name ? name : type->name());
  free(name);
#ifdef __GLIBCXX__
  if (auto *one = dynamic_cast<const abi::__si_class_type_info *>(type)) write_classes(one->__base_type);
  if (auto *many = dynamic_cast<const abi::__vmi_class_type_info *>(type))
    for (unsigned at = 0; at < many->__base_count; at++) write_classes(many->__base_info[at].__base_type);
#endif
}

template <class Base> static void write_if(const std::exception &error) {
  if (dynamic_cast<const Base *>(&error)) write_classes(&typeid(Base));
}

static void run(void (*code)(void)) {
  try {
    code();
    dprintf(RESULT_FD, "done\n");
  } catch (const char *text) {
    dprintf(RESULT_FD, "raised\nconst char*\n%s", text);
  } catch (const std::string &text) {
    dprintf(RESULT_FD, "raised\nstd::string\n%s", text.c_str());
  } catch (const std::exception &error) {
    dprintf(RESULT_FD, "raised\n");
    write_classes(&typeid(error));
    /* Only GNU's library tells a class's bases. */
    write_if<std::logic_error>(error), write_if<std::runtime_error>(error), write_if<std::exception>(error);
    dprintf(RESULT_FD, "\n%s", error.what());
    if (dynamic_cast<const std::bad_alloc *>(&error)) dprintf(STDERR_FILENO, "std::bad_alloc\n");
  } catch (...) {
    dprintf(RESULT_FD, "raised\n");
    write_classes(abi::__cxa_current_exception_type());
  }
}

static void flush_output(void) {
  std::cout.flush();
  fflush(stdout);
}
#define EXPORTED extern "C"
#else
static void run(void (*code)(void)) {
  code();
  dprintf(RESULT_FD, "done\n");
}

static void flush_output(void) { fflush(stdout); }
#define EXPORTED
#endif

static int output;

/* What globals print as they are made and destroyed is no part of a case's output. */
__attribute__((constructor(102))) static void divert_output(void) {
  output = dup(STDOUT_FILENO);
  dup2(STDERR_FILENO, STDOUT_FILENO);
}

typedef void (*Code)(void);
typedef Code (*Finder)(unsigned long long id);
enum { MAX_FILES = 4096 };
static Finder finders[MAX_FILES];
static int finder_count;

/* Each of the solution's files tells of the cases that were compiled with it. */
EXPORTED void umpire_add_cases(Finder finder) {
  if (finder_count < MAX_FILES) finders[finder_count++] = finder;
}

EXPORTED void umpire_missing(const char *name) {
  dprintf(RESULT_FD, "missing\n\nthe function %s is called, but it is not defined", name);
  _exit(0);
}

int main(int count, char **words) {
  Code code = NULL;
  for (int at = 0; !code && at < finder_count; at++) code = finders[at](strtoull(words[count - 1], NULL, 16));
  flush_output();
  dup2(output, STDOUT_FILENO);
  run(code);
  flush_output();
  dup2(STDERR_FILENO, STDOUT_FILENO);
  return 0;
}
