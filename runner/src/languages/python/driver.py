"""Calls a solution as a function. call_spec.py is written beside it for each build."""

import sys
from struct import unpack_from

from call_spec import DECLARATION, NAME, PARAMETERS

RESULT_FD: int = 3
FORMATS: "dict[str, tuple[str, int]]" = {"int": ("i", 4), "long": ("q", 8), "double": ("d", 8), "bool": ("?", 1)}


def read_value(data: bytes, at: int, scalar: str, depth: int) -> "tuple[object, int]":
    if depth == 0 and scalar != "string":
        letter, width = FORMATS[scalar]
        return unpack_from("<" + letter, data, at)[0], at + width
    (count,) = unpack_from("<i", data, at)
    at += 4
    if depth == 0:
        return data[at : at + count].decode(), at + count
    if depth == 1 and scalar != "string":
        letter, width = FORMATS[scalar]
        return list(unpack_from("<%d%s" % (count, letter), data, at)), at + count * width
    items = []
    for _ in range(count):
        item, at = read_value(data, at, scalar, depth - 1)
        items.append(item)
    return items, at


def read_arguments() -> "list[object]":
    import gc

    data, at, values = sys.stdin.buffer.read(), 0, []
    # None of this is garbage, and searching it for some would take longer than reading it.
    gc.disable()
    for scalar, depth in PARAMETERS:
        value, at = read_value(data, at, scalar, depth)
        values.append(value)
    if hasattr(gc, "freeze"):
        gc.freeze()
    gc.enable()
    return values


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


def find_function(module: object) -> "Callable[..., object] | None":
    if callable(getattr(module, NAME, None)):
        return getattr(module, NAME)
    for owner in list(vars(module).values()):
        if isinstance(owner, type) and owner.__module__ == module.__name__ and callable(getattr(owner, NAME, None)):
            return getattr(owner(), NAME)
    return None


def result_of(load: "Callable[[], object]") -> str:
    values = read_arguments()
    function = find_function(load())
    if function is None:
        return f"!There is no function called {NAME}. Expected:\n{DECLARATION}"
    try:
        returned = function(*values)
    except TypeError as error:
        if error.__traceback__.tb_next:
            raise
        # It was raised by the call itself, before the function's first line.
        return f"!{error}. Expected:\n{DECLARATION}"
    return to_json(returned)


def call(load: "Callable[[], object]") -> None:
    result = result_of(load)
    with open(RESULT_FD, "w", encoding="utf-8") as output:
        output.write(result)
