"""Compiles the sources named on the command line a statement at a time, for code_driver.py. The first is the entry."""

import __future__
import ast
import marshal
import sys
import traceback
import warnings

warnings.simplefilter("ignore")
sys.setrecursionlimit(10000)


def compile_file(name: str) -> "tuple[list[object], list[str]]":
    """Its statements, and the names that they may define."""
    with open(name, encoding="utf-8") as file:
        text = file.read()
    flags = compile(text, name, "exec", dont_inherit=True).co_flags & __future__.annotations.compiler_flag
    statements = ast.parse(text, name).body
    codes = [compile(ast.Module([part], []), name, "exec", flags, True) for part in statements]
    names = [part.name for part in statements if hasattr(part, "name")]
    for part in statements:
        targets = getattr(part, "targets", [getattr(part, "target", None)])
        names += [target.id for target in targets if isinstance(target, ast.Name)]
    return codes, names


files = {}
for name in sys.argv[1:]:
    try:
        files[name] = compile_file(name)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        # Another file's error shows if it is imported.
        if name == sys.argv[1]:
            sys.exit("".join(traceback.format_exception_only(type(error), error)))
with open(".umpire/main.code", "wb") as output:
    marshal.dump(files, output)
