"""
A solution cannot start a shell. `subprocess` would raise an error for that, though it raises none when a shell cannot
find its command, as with `subprocess.call("cls", shell=True)`. This makes the first look like the second.
"""

from __future__ import annotations

import errno

COMMAND_NOT_FOUND: int = 127


def forgive(popen: type) -> None:
    execute = popen._execute_child
    names = execute.__code__.co_varnames[1:]

    def execute_or_fail(process: object, *values: object) -> None:
        try:
            execute(process, *values)
        except OSError as error:
            given = dict(zip(names, values))
            if error.errno != errno.ENOSYS or not given["shell"]:
                raise
            process._close_pipe_fds(*[given[end] for end in "p2cread p2cwrite c2pread c2pwrite errread errwrite".split()])
            process.returncode = COMMAND_NOT_FOUND

    popen._execute_child = execute_or_fail


def amend(spec: "ModuleSpec") -> "ModuleSpec":
    load = spec.loader.exec_module

    def load_and_forgive(module: "ModuleType") -> None:
        load(module)
        if hasattr(getattr(module, "Popen", None), "_close_pipe_fds"):
            forgive(module.Popen)

    spec.loader.exec_module = load_and_forgive
    return spec
