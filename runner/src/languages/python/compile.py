"""Compiles the source named on the command line, or fails with its error."""

import marshal
import re
import sys
import traceback
import warnings

warnings.simplefilter("ignore")
sys.setrecursionlimit(10000)
name: str = sys.argv[1]
with open(name, encoding="utf-8") as file:
    text: str = file.read()
try:
    code = compile(text, name, "exec", dont_inherit=True)
except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
    sys.exit("".join(traceback.format_exception_only(type(error), error)))
with open(".umpire/main.code", "wb") as output:
    marshal.dump((code, bool(re.search(r"^\s*from\s+\.", text, re.M))), output)
