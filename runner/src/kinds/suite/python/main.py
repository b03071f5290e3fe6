"""Runs a suite on a solution. The protocol is in framework.ts, and suite.json is written beside this for each build."""

import gc
import json
import os
import site
import sys

HERE: str = sys.path[0]
ROOT: str = os.path.dirname(os.path.dirname(HERE))


def copy_here(suite: dict) -> None:
    """Tests open and start the solution's files, and the data beside the suite, as if they were in the current folder."""
    folder = os.path.dirname(suite["file"]) + "/"
    data = [name for name in suite["files"] if name.startswith(folder) and not name.endswith(".py")]
    for name, place in [*((name, name) for name in suite["own"]), *((name, name[len(folder) :]) for name in data)]:
        os.makedirs(os.path.dirname(place) or ".", exist_ok=True)
        if os.path.isfile(place):
            os.remove(place)
        with open(os.path.join(ROOT, name), "rb") as source, open(place, "wb") as copy:
            copy.write(source.read())


def main() -> None:
    # Loading a framework makes no garbage. Collecting starts again when the solution may be imported.
    gc.disable()
    sys.path[:] = [HERE, *sys.argv.pop().split("\n")]
    with open(os.path.join(HERE, "suite.json"), encoding="utf-8") as file:
        suite = json.load(file)
    token, *ids = sys.stdin.read().split("\n")[:-1]
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    import umpire_imports
    import umpire_report
    import umpire_runner

    report = umpire_report.Report(token, ROOT, suite["own"])
    for name in "umpire_imports", "umpire_report", "umpire_runner":
        del sys.modules[name]
    copy_here(suite)
    site.setquit()
    umpire_runner.run(
        os.path.join(ROOT, suite["file"]),
        set(ids),
        report,
        umpire_imports.Imports(ROOT, suite),
    )
    report.finish()


main()
