"""Decides whose file an import means, where the solution, the suite and the libraries use the same name."""

from __future__ import annotations

import builtins
import gc
import os
import sys
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder

OWN_PACKAGE: str = "__solution__"


def top_name(path: str) -> str:
    return os.path.splitext(path.split("/")[0])[0]


def dotted(path: str) -> str:
    return os.path.splitext(path)[0].replace("/", ".")


class Imports:
    def __init__(self, root: str, suite: dict) -> None:
        self.root = root
        self.suite = suite
        # A reference that is a folder may be a package of that name, even with no __init__.py.
        self.package = suite["module"] if suite["layout"] != [suite["module"]] else None
        self.solution = {top_name(name) for name in suite["modules"]}
        self.in_root = {*self.solution, top_name(suite["file"])}

    def open(self) -> None:
        """Called once the framework is loaded, so that none of it can come from the solution."""
        folders = [os.path.dirname(self.suite["file"]), top_name(self.suite["file"])]
        sys.path[1:1] = dict.fromkeys(os.path.join(self.root, folder) for folder in folders)
        own = {top_name(name) for name in self.suite["own"]} - self.in_root - {self.package}
        clashes = {name for name in own if PathFinder.find_spec(name)}
        if clashes:
            self.prefer_own(clashes)
        sys.path.append(self.root)
        for name in self.solution:
            sys.modules.pop(name, None)
        sys.meta_path.insert(0, self)
        if hasattr(gc, "freeze"):
            gc.freeze()
        gc.enable()

    def find_spec(self, name: str, path: list[str] | None = None, target: object = None) -> ModuleSpec | None:
        if name in self.in_root:
            return PathFinder.find_spec(name, [self.root])
        if name not in (self.package, OWN_PACKAGE):
            return None
        spec = PathFinder.find_spec(name, [self.root]) or ModuleSpec(name, None, is_package=True)
        if spec.loader is None and not spec.submodule_search_locations:
            spec.submodule_search_locations = [self.root]
        return spec

    def prefer_own(self, clashes: set[str]) -> None:
        """The solution gets its own helpers, and everything else gets the teacher's or the library's."""
        plain = builtins.__import__
        files = {os.path.join(self.root, name) for name in self.suite["own"]}

        def choose(name: str, globals: dict | None = None, locals: object = None, fromlist: tuple = (), level: int = 0):
            top = name.partition(".")[0]
            importer = sys._getframe(1).f_code.co_filename
            imports_itself = importer == os.path.join(self.root, top + ".py")
            if level or top not in clashes or importer not in files or imports_itself:
                return plain(name, globals, locals, fromlist, level)
            module = plain(f"{OWN_PACKAGE}.{name}", globals, locals, fromlist, 0)
            return module if fromlist else sys.modules[f"{OWN_PACKAGE}.{top}"]

        builtins.__import__ = choose

    def tested(self) -> object:
        return import_module(dotted(self.suite["tested"]))

    def tests(self) -> object:
        file = self.suite["file"]
        is_in_package = os.path.exists(os.path.join(self.root, os.path.dirname(file), "__init__.py"))
        name = dotted(file if is_in_package else os.path.basename(file))
        return import_module(name)

    def is_own(self, thing: object) -> bool:
        """Whether a class or a function was defined by the solution."""
        file = getattr(sys.modules.get(getattr(thing, "__module__", None)), "__file__", None)
        return file is not None and os.path.relpath(file, self.root) in self.suite["own"]
