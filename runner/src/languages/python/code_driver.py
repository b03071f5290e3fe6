"""Loads a solution, and runs a case's code with its names in scope."""

import builtins
import marshal
import posix
import sys

Module = type(sys)
RESULT_FD: int = 3
CASE: str = "<case>"
ONLY_AST: int = 0x400
WRONG_CALL: "tuple[str, ...]" = ("positional argument", "keyword argument", "keyword-only", "takes no arguments")


def report(word: str, classes: str = "", message: str = "") -> None:
    posix.write(RESULT_FD, "\n".join([word, classes, message]).encode("utf-8", "replace"))


def show(error: BaseException) -> None:
    """Prints a traceback that starts at the solution's first frame."""
    trace = error.__traceback__
    while trace and (trace.tb_frame.f_code.co_filename == CASE or ".umpire/" in trace.tb_frame.f_code.co_filename):
        trace = trace.tb_next
    sys.__excepthook__(type(error), error.with_traceback(trace), trace)


class Solution:
    """Finds and loads the solution's modules. A statement that fails, such as an example, does not stop the rest."""

    def __init__(self, compiled: str, root: str, module_name: str) -> None:
        with open(compiled, "rb") as file:
            self.files = marshal.loads(file.read())
        self.root = root
        self.loaded: "dict[str, Module]" = {}
        self.errors: "list[BaseException]" = []
        self.streams: "list[object]" = []
        self.paths = sys.meta_path[-1]
        self.entry = next(iter(self.files))
        self.module_name = module_name
        # For an entry that imports `.helpers`.
        sys.modules["__project__"] = Module("__project__")
        sys.modules["__project__"].__path__ = [root]

    def find_spec(self, name: str, package: "list[str] | None", target: object = None) -> "ModuleSpec | None":
        spec = self.paths.find_spec(name, package)
        if spec and spec.origin and spec.origin[len(self.root) + 1 :] in self.files:
            spec.loader = self
        return spec

    def create_module(self, spec: "ModuleSpec") -> "Module | None":
        return self.loaded.get(spec.origin[len(self.root) + 1 :])

    def exec_module(self, module: Module) -> None:
        path = module.__file__[len(self.root) + 1 :]
        if path in self.loaded:
            return
        self.loaded[path] = module
        streams = sys.stdin, sys.stdout
        with Diverted():
            for statement in self.files[path][0]:
                try:
                    exec(statement, module.__dict__)
                except (MemoryError, KeyboardInterrupt):
                    raise
                except BaseException as error:
                    self.errors.append(error)
        # Dropping a wrapper that the solution made would close the stream under it.
        self.streams += sys.stdin, sys.stdout
        sys.stdin, sys.stdout = streams

    def load(self, path: str) -> Module:
        if path not in self.loaded:
            *folders, file = path.split("/")
            name = file.rpartition(".")[0]
            is_taken = name in sys.modules or name in getattr(sys, "stdlib_module_names", ())
            module = Module("__solution__" if is_taken else name)
            module.__file__ = self.root + "/" + path
            module.__package__ = ".".join(["__project__", *folders])
            sys.modules[module.__name__] = module
            self.exec_module(module)
        return self.loaded[path]

    def scope_for(self, names: "set[str]") -> "dict[str, object]":
        """The entry's globals, with what only another file defines."""
        entry = self.load(self.entry)
        if self.module_name and not any(("/" + path).endswith("/" + self.module_name + ".py") for path in self.files):
            sys.modules.setdefault(self.module_name, entry)
        scope = entry.__dict__
        for path, (_, defined) in self.files.items():
            for name in names.intersection(defined):
                if name not in scope and not hasattr(builtins, name) and hasattr(self.load(path), name):
                    scope[name] = getattr(self.load(path), name)
        return scope


class Diverted:
    """While it lasts, standard input is empty and standard output goes to standard error."""

    def __enter__(self) -> None:
        flush()
        self.kept = posix.dup(0), posix.dup(1)
        empty = posix.open("/dev/null", posix.O_RDONLY)
        posix.dup2(empty, 0)
        posix.close(empty)
        posix.dup2(2, 1)

    def __exit__(self, *error: object) -> None:
        flush()
        for number, kept in enumerate(self.kept):
            posix.dup2(kept, number)
            posix.close(kept)


def flush() -> None:
    for stream in (sys.stdout, sys.__stdout__):
        try:
            stream.flush()
        except (AttributeError, ValueError):
            pass  # The solution has closed it.


def names_in(code: "types.CodeType") -> "set[str]":
    return set(code.co_names).union(*(names_in(part) for part in code.co_consts if type(part) is type(code)))


def run_code(text: str, names: "set[str]", scope: "dict[str, object]") -> None:
    """It runs as a function, so that its variables and the solution's cannot change one another."""
    statements = compile(text, CASE, "exec", ONLY_AST, True)
    # An example such as `sum = 0` must not take a built-in function away from the case.
    hidden = [name for name in names if callable(getattr(builtins, name, 0)) and not callable(scope.get(name, len))]
    function = compile("def case(%s): pass" % ", ".join(hidden), CASE, "exec", ONLY_AST, True)
    for statement in statements.body:
        is_star = type(statement).__name__ == "ImportFrom" and statement.names[0].name == "*"
        (function.body if is_star else function.body[0].body).append(statement)
    made: "dict[str, object]" = {}
    exec(compile(function, CASE, "exec", 0, True), scope, made)
    case = made.pop("case")
    scope.update(made)
    case(*(getattr(builtins, name) for name in hidden))


def is_misuse(error: BaseException, solution: Solution) -> bool:
    """Whether the case's own line found a name missing or declared otherwise. No `raises` may count that."""
    trace = error.__traceback__
    while trace.tb_next:
        trace = trace.tb_next
    if trace.tb_frame.f_code.co_filename != CASE:
        return False
    if type(error) is TypeError:
        return any(words in str(error) for words in WRONG_CALL)
    if type(error) is AttributeError and "has no attribute" in str(error):
        owner = str(error).split("'")[1]
        return any(owner == module.__name__ or owner in vars(module) for module in solution.loaded.values())
    return isinstance(error, (NameError, ImportError))


def run(compiled: str, root: str, module_name: str, text: str) -> None:
    try:
        names = names_in(compile(text, CASE, "exec", 0, True))
    except SyntaxError as error:
        return report("broken", "", "line %s: %s" % (error.lineno, error.msg))
    solution = Solution(compiled, root, module_name)
    sys.meta_path.insert(-1, solution)
    sys.argv = [solution.entry]
    scope = solution.scope_for(names)
    try:
        run_code(text, names, scope)
        report("done")
    except SystemExit:
        raise
    except BaseException as error:
        if is_misuse(error, solution):
            report("missing", "", "the case’s code does not fit this solution: %s" % error)
        else:
            classes = [kind.__name__ for kind in type(error).__mro__]
            classes += [kind.__module__ + "." + kind.__name__ for kind in type(error).__mro__]
            report("raised", "\t".join(classes), str(error))
        # One of these may be why a name is missing.
        for earlier in solution.errors[:3] if isinstance(error, (NameError, ImportError)) else []:
            show(earlier)
        show(error)
    # What the solution prints at exit is no part of the output either.
    flush()
    posix.dup2(2, 1)
