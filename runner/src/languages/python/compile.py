"""Compiles the source named on the command line, or fails with its error."""

import __future__
import marshal
import re
import sys
import traceback
import warnings

warnings.simplefilter("ignore")
sys.setrecursionlimit(10000)
name: str = sys.argv[1]
is_function: bool = sys.argv[2] == "function"
# Annotations that are never evaluated need no `typing`, which takes longer to import than Python does to start.
flags: int = __future__.annotations.compiler_flag if is_function else 0
with open(name, encoding="utf-8") as file:
    text: str = file.read()
try:
    code = compile(text, name, "exec", flags, dont_inherit=True)
except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
    sys.exit("".join(traceback.format_exception_only(type(error), error)))
imports: "list[tuple[str, str, str]] | None" = None
if is_function:
    sys.path.append(".umpire")
    imports = __import__("implicit_imports").implicit_imports(code)
with open(".umpire/main.code", "wb") as output:
    marshal.dump((code, bool(re.search(r"^\s*from\s+\.", text, re.M)), imports), output)
