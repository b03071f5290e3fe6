"""Starts a solution that compile.py has compiled. It imports little, because its time counts as the solution's."""

import marshal
import site
import sys

Module = type(sys)
HERE: str = sys.path[0]


def show_own_frames(kind: type, error: BaseException, trace: "types.TracebackType | None") -> None:
    while trace and ".umpire/" in trace.tb_frame.f_code.co_filename:
        trace = trace.tb_next
    sys.__excepthook__(kind, error.with_traceback(trace), trace)


def own_module(name: str) -> Module:
    module = Module(name)
    with open(HERE + "/" + name, "rb") as file:
        exec(compile(file.read(), file.name, "exec"), vars(module))
    return module


class LibraryFinder:
    """Keeps a file that is named like a library's module from hiding it, unless the solution imports that file."""

    def __init__(self, libraries: "list[str]") -> None:
        self.libraries = libraries
        self.paths = sys.meta_path[-1]
        self.foreign = (*libraries, "<frozen")

    def find_spec(self, name: str, package: "list[str] | None", target: object = None) -> "ModuleSpec | None":
        if package is not None:
            return None
        frame = sys._getframe(1)
        while frame.f_back and frame.f_code.co_filename.startswith("<frozen importlib"):
            frame = frame.f_back
        importer = frame.f_code.co_filename
        imports_itself = importer.rpartition("/")[2] == name + ".py"
        wants_library = imports_itself or importer.startswith(self.foreign) or ".umpire/" in importer
        if name == "subprocess":
            spec = self.paths.find_spec(name, self.libraries if wants_library else None)
            return spec and own_module("no_shell").amend(spec)
        return self.paths.find_spec(name, self.libraries) if wants_library else None


def imported(imports: "list[tuple[str, str, str]]") -> "dict[str, object]":
    values = {}
    for name, source, member in imports:
        try:
            values[name] = getattr(__import__(source), member) if member else __import__(source)
        except ImportError:
            pass  # It is not installed, and the solution may yet define the name.
    return values


def load(compiled: str, name: str, root_folder: str) -> Module:
    with open(compiled, "rb") as file:
        code, is_in_package, implicit_imports = marshal.loads(file.read())
    module = sys.modules[name] = Module(name)
    module.__file__ = root_folder + "/" + code.co_filename
    if is_in_package:
        # As under `python -m`, so that it can import `.helpers`.
        root = sys.modules["__project__"] = Module("__project__")
        root.__path__ = [root_folder]
        module.__package__ = ".".join(["__project__", *code.co_filename.split("/")[:-1]])
    sys.argv = [code.co_filename] + sys.argv[5:]
    if implicit_imports is not None:
        module.__implicit__ = imported(implicit_imports)
        module.__named__ = code.co_names
        vars(module).update(module.__implicit__)
    exec(code, module.__dict__)
    return module


def main(compiled: str, paths: str, depth: str, mode: str) -> None:
    (own, *others), libraries = (part.split("\n") for part in paths.split("\n\n"))
    sys.path[:] = [HERE] + libraries
    driver = __import__("driver") if mode == "function" else None
    code_driver = __import__("code_driver") if mode.startswith("code:") else None
    if sys.implementation.name == "cpython" and (3, 12) <= sys.version_info < (3, 14):
        try:
            sys.modules["c_recursion"] = own_module("c_recursion")
        except (ImportError, OSError):
            pass  # It was built without ctypes, or keeps its functions to itself.
    sys.path[:] = [own, *libraries, *others]
    sys.meta_path.insert(-1, LibraryFinder(libraries))
    sys.excepthook = show_own_frames
    sys.setrecursionlimit(int(depth))
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    site.setquit()
    if driver:
        driver.call(lambda: load(compiled, "__solution__", others[0]))
    elif code_driver:
        code_driver.run(compiled, others[0], mode.partition(":")[2], sys.argv[5])
    else:
        load(compiled, "__main__", others[0])


# Holding on to this module keeps its globals alive once the solution has taken its name.
launcher: Module = sys.modules["__main__"]
main(*sys.argv[1:5])
