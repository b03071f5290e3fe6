"""Finds the names that a compiled solution leaves to a practice site's imports. It runs once, at the build."""

import builtins
import dis
from types import CodeType

# Each is there whole and by its members. Where two have a name, the first gives it.
MODULES: "list[str]" = (
    "collections heapq bisect itertools functools math operator string copy random re typing statistics datetime io sys json"
).split()
WHOLE_ONLY: "list[str]" = ["time", "os", "queue", "fractions", "decimal", "array"]
SORTED_CONTAINERS: "list[str]" = ["SortedList", "SortedKeyList", "SortedDict", "SortedSet"]


def globals_read(code: CodeType) -> "dict[str, set[str]]":
    """Each name, with the attributes that are taken from it."""
    read, pending = {}, [code]
    for block in pending:
        pending += [constant for constant in block.co_consts if isinstance(constant, CodeType)]
        steps = [step for step in dis.get_instructions(block) if step.opname != "EXTENDED_ARG"]
        for step, after in zip(steps, steps[1:]):
            if step.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
                attributes = read.setdefault(step.argval, set())
                if after.opname in ("LOAD_ATTR", "LOAD_METHOD", "LOOKUP_METHOD"):
                    attributes.add(after.argval)
    return read


def surely_defined(code: CodeType) -> "set[str]":
    """What the top level defines before it first branches, without reading it first."""
    first_uses = {}
    for step in dis.get_instructions(code):
        if "JUMP" in step.opname or step.opname == "FOR_ITER":
            break
        if step.opname in ("LOAD_NAME", "STORE_NAME"):
            first_uses.setdefault(step.argval, step.opname)
    return {name for name, use in first_uses.items() if use == "STORE_NAME"}


def source_of(name: str, attributes: "set[str]") -> "tuple[str, str] | None":
    """A module and its member, which is empty for the module itself."""
    if name in MODULES or name in WHOLE_ONLY:
        module = __import__(name)
        # `bisect.insort` means the module. `bisect(...)` and `datetime.strptime` mean its member of the same name.
        is_whole = not hasattr(module, name) or any(hasattr(module, attribute) for attribute in attributes)
        return name, "" if is_whole else name
    if name in SORTED_CONTAINERS:
        return "sortedcontainers", name
    for module in map(__import__, MODULES):
        if name in getattr(module, "__all__", vars(module)):
            return module.__name__, name
    return None


def implicit_imports(code: CodeType) -> "list[tuple[str, str, str]]":
    taken = {*vars(builtins), *surely_defined(code), "exit", "quit", "ListNode", "TreeNode"}
    read = globals_read(code)
    sources = [(name, source_of(name, read[name])) for name in sorted(read.keys() - taken) if name[0] != "_"]
    return [(name, *source) for name, source in sources if source]
