"""Prints where this interpreter and its libraries really are."""

import json
import os
import platform
import sys
import sysconfig

version: str = f"{platform.python_implementation()} {platform.python_version()}"
if hasattr(sys, "pypy_version_info"):
    version += " (PyPy %d.%d.%d)" % sys.pypy_version_info[:3]

# The first entry is the current folder.
paths: "list[str]" = [path for path in sys.path[1:] if os.path.exists(path)]
print(json.dumps({
    "version": version,
    "executable": os.path.realpath(sys.executable),
    "paths": paths,
    "libraries": sysconfig.get_config_var("LIBDIR") or "",
    "zones": [path for path in (sysconfig.get_config_var("TZPATH") or "").split(os.pathsep) if path],
}))
