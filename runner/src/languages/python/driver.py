"""Calls a solution's function, or its class's methods. call_spec.py is written beside it for each build."""

import gc
import sys
from struct import unpack_from

from call_spec import DECLARATION, IS_CLASS, METHODS, NEEDS_NODES

if NEEDS_NODES:
    from call_nodes import Nodes

RESULT_FD: int = 3
NODE_KINDS: "tuple[str, ...]" = ("ListNode", "TreeNode")
FORMATS: "dict[str, tuple[str, int]]" = {"int": ("i", 4), "long": ("q", 8), "double": ("d", 8), "bool": ("?", 1)}
nodes: "dict[str, Nodes]" = {}


class CannotCall(Exception):
    """The solution lacks the expected form."""


def read_value(data: bytes, at: int, scalar: str, depth: int) -> "tuple[object, int]":
    if depth == 0 and scalar in FORMATS:
        letter, width = FORMATS[scalar]
        return unpack_from("<" + letter, data, at)[0], at + width
    if depth == 0 and scalar == "char":
        return chr(data[at]), at + 1
    if depth == 0 and scalar == "ListNode":
        values, at = read_value(data, at, "int", 1)
        return nodes[scalar].build(values), at
    (count,) = unpack_from("<i", data, at)
    at += 4
    if depth == 0 and scalar == "TreeNode":
        values = []
        for _ in range(count):
            values.append(unpack_from("<i", data, at + 1)[0] if data[at] else None)
            at += 5
        return nodes[scalar].build(values), at
    if depth == 0:
        return data[at : at + count].decode(), at + count
    if depth == 1 and scalar == "char":
        return list(data[at : at + count].decode()), at + count
    if depth == 1 and scalar in FORMATS:
        letter, width = FORMATS[scalar]
        return list(unpack_from("<%d%s" % (count, letter), data, at)), at + count * width
    items = []
    for _ in range(count):
        item, at = read_value(data, at, scalar, depth - 1)
        items.append(item)
    return items, at


def read_calls(data: bytes) -> "list[tuple[int, list[object]]]":
    # None of this is garbage, and searching it for some would take longer than reading it.
    was_collecting = gc.isenabled()
    gc.disable()
    calls = []
    count, at = read_value(data, 0, "int", 0) if IS_CLASS else (1, 0)
    for _ in range(count):
        position, at = read_value(data, at, "int", 0) if IS_CLASS else (0, 0)
        values = []
        for scalar, depth in METHODS[position]["parameters"]:
            value, at = read_value(data, at, scalar, depth)
            values.append(value)
        calls.append((position, values))
    if hasattr(gc, "freeze"):
        gc.freeze()
    if was_collecting:
        gc.enable()
    return calls


def to_json(value: object) -> str:
    if type(value) is int:
        return repr(value)
    if hasattr(value, "tolist"):  # numpy's arrays and scalars, and array.array
        value = value.tolist()
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    if isinstance(value, (int, float)):
        return (int if isinstance(value, int) else float).__repr__(value)
    if isinstance(value, str):
        from json import dumps

        return dumps(value)
    if isinstance(value, (list, tuple, range)) or type(value).__name__ == "deque":
        return "[" + ",".join(map(to_json, value)) + "]"
    return str(value) if type(value).__name__ == "Decimal" else "<" + type(value).__name__ + ">"


def result_json(value: object, scalar: str, depth: int) -> str:
    if scalar == "void":
        return "null"
    if scalar in NODE_KINDS and depth == 0:
        return nodes[scalar].fault(value) or to_json(nodes[scalar].values(value))
    if scalar in NODE_KINDS and (isinstance(value, (list, tuple)) or type(value).__name__ == "deque"):
        return "[" + ",".join([result_json(item, scalar, depth - 1) for item in value]) + "]"
    return to_json(value)


def name_in(owner: object, method: dict) -> "str | None":
    return next((name for name in method["names"] if callable(getattr(owner, name, None))), None)


def takes(function: object, count: int) -> bool:
    code = getattr(function, "__code__", None)
    return code is None or code.co_argcount - len(function.__defaults__ or ()) <= count <= code.co_argcount


def find_function(module: object, classes: "list[type]") -> "Callable[..., object]":
    method, site_class = METHODS[0], getattr(module, "Solution", None)
    found = [each for each in defined(module, method) if not is_class(each)]
    rival = getattr(site_class, name_in(site_class, method) or "", None)
    for function in found:
        # Beside a site's class it is a helper of the same name, unless it is what uses that class.
        uses_class = "Solution" in getattr(getattr(function, "__code__", None), "co_names", ())
        is_helper = rival and takes(rival, len(method["parameters"]) + 1) and not uses_class
        if not is_helper and not is_library(function):
            return function
    for owner in classes:
        name = name_in(owner, method)
        if name:
            return getattr(invoke(owner, []), name)
    # Last comes what a library made, as with `from math import gcd`.
    for function in defined(module, method):
        if not is_class(function) or is_library(function):
            return function
    raise CannotCall("There is no function called " + method["names"][0])


def defined(module: object, method: dict) -> "list[Callable[..., object]]":
    """Under each spelling. What an implicit import or `from math import *` brought in is never the solution."""
    pairs = [(name, getattr(module, name, None)) for name in method["names"]]
    pairs = [(name, value) for name, value in pairs if name in module.__named__ or not is_exported(name, value)]
    return [value for name, value in pairs if callable(value) and value is not module.__implicit__.get(name)]


def is_class(value: object) -> bool:
    return isinstance(value, type)


def is_library(value: object) -> bool:
    home = sys.modules.get(getattr(value, "__module__", None))
    return home is not None and not getattr(home, "__file__", "").startswith(__file__.rpartition(".umpire/")[0])


def is_exported(name: str, value: object) -> bool:
    """Whether a library has it under that name, as it does not have what an author made with `partial`."""
    return is_library(value) and getattr(sys.modules[value.__module__], name, None) is value


def invoke(function: "Callable[..., object]", values: "list[object]") -> object:
    try:
        return function(*values)
    except TypeError as error:
        if error.__traceback__.tb_next:
            raise
        # It was raised by the call itself, before the function's first line.
        raise CannotCall(error) from None


def result_of(function: "Callable[..., object]", method: dict, values: "list[object]") -> str:
    returned = invoke(function, values)
    return result_json(values[method["changed"]] if method["changed"] >= 0 else returned, *method["result"])


def call_class(module: object, calls: "list[tuple[int, list[object]]]") -> str:
    constructor = next(iter(defined(module, METHODS[0])), None)
    if constructor is None:
        raise CannotCall("There is no class called " + METHODS[0]["names"][0])
    results = []
    for position, values in calls:
        if position > 0:
            results.append(result_of(getattr(instance, names[position]), METHODS[position], values))
            continue
        instance = invoke(constructor, values)
        names = [name_in(constructor, method) or name_in(instance, method) for method in METHODS]
        if None in names[1:]:
            raise CannotCall("The class has no method called " + METHODS[names.index(None, 1)]["names"][0])
        results.append("null")
    return "[" + ",".join(results) + "]"


def call(load: "Callable[[], object]") -> None:
    data = sys.stdin.buffer.read()
    module = load()
    classes = [value for value in vars(module).values() if is_class(value) and not is_library(value)]
    classes.sort(key=lambda owner: owner.__name__ != "Solution")
    # The arguments wait until now, because their nodes may be of the solution's classes.
    nodes.update({kind: Nodes(kind, [module, *classes]) for kind in NODE_KINDS if NEEDS_NODES})
    calls = read_calls(data)
    del data
    try:
        if IS_CLASS:
            result = call_class(module, calls)
        else:
            result = result_of(find_function(module, classes), METHODS[0], calls[0][1])
    except CannotCall as error:
        result = f"!{error}. Expected:\n{DECLARATION}"
    with open(RESULT_FD, "w", encoding="utf-8") as output:
        output.write(result)
