"""Runs a file of tests under pytest, with a plugin that reports each."""

from __future__ import annotations

import os

import pytest
from umpire_report import assertion_keeper

CONFIGURATIONS: tuple[str, ...] = ("pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg")
if int(pytest.__version__.partition(".")[0]) >= 9:
    CONFIGURATIONS = ("pytest.toml", *CONFIGURATIONS)


def place_of(key: str) -> tuple[str, str]:
    return key.partition("[")[0], key.rpartition(" #")[2]


def keys_of(items: list[pytest.Item], wanted: set[str]) -> dict[pytest.Item, str]:
    """A row's name may hold a path, a random number or what the solution returned. Where it differs, its number decides."""
    names, keys, counts = {}, {}, {}
    for item in items:
        name = names[item] = item.nodeid.partition("::")[2].replace("\n", " ")
        function = name.partition("[")[0]
        counts[function] = counts.get(function, 0) + 1
        keys[item] = name if name == function else f"{name} #{counts[function]}"
    if not wanted:
        return keys
    by_name = {key.rpartition(" #")[0] or key: key for key in wanted}
    chosen = {item: by_name[name] for item, name in names.items() if name in by_name}
    by_place = {place_of(key): key for key in wanted.difference(chosen.values())}
    for item, key in keys.items():
        if item not in chosen and place_of(key) in by_place:
            chosen[item] = by_place[place_of(key)]
    return chosen


def cause_of(error: BaseException) -> BaseException:
    """pytest wraps an error of an import in one that quotes the suite."""
    is_wrapper = type(error).__name__ in ("CollectError", "ConftestImportFailure")
    return (error.__cause__ or error.__context__ or error) if is_wrapper else error


class Reporter:
    def __init__(self, wanted: set[str], report: "Report", imports: "Imports") -> None:
        self.keys: dict[pytest.Item, str] = {}
        self.wanted, self.report, self.imports = wanted, report, imports
        self.restore = assertion_keeper()
        self.error: BaseException | None = None
        self.status: str | None = None

    @pytest.hookimpl(hookwrapper=True)
    def pytest_load_initial_conftests(self) -> "Iterator[None]":
        self.imports.open()
        outcome = yield
        if outcome.excinfo:
            self.report.load_error(cause_of(outcome.excinfo[1]))
            self.report.finish()

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection(self) -> None:
        # By now pytest has taken the real stream for its own output.
        self.report.capture()

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionfinish(self) -> None:
        self.report.finish()

    @pytest.hookimpl(hookwrapper=True)
    def pytest_make_collect_report(self) -> "Iterator[None]":
        outcome = yield
        call = None if outcome.excinfo else getattr(outcome.get_result(), "call", None)
        excinfo = outcome.excinfo[1] if outcome.excinfo else call and call.excinfo and call.excinfo.value
        if excinfo is not None:
            self.report.load_error(cause_of(excinfo))
            self.report.finish()

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        # `from solution import *` also brings in the author's own tests.
        def is_authors(item: pytest.Item) -> bool:
            return self.imports.is_own(getattr(item, "cls", None) or getattr(item, "obj", None))

        self.keys = keys_of([item for item in items if not is_authors(item)], self.wanted)
        items[:] = [item for item in items if item in self.keys]

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> "Iterator[None]":
        self.error = self.status = None
        function = getattr(item, "obj", None)
        self.restore()
        self.report.start(self.keys[item])
        outcome = yield
        if not outcome.excinfo:
            is_assertion = self.error is None or isinstance(self.error, (AssertionError, pytest.fail.Exception))
            status = "error" if self.status == "failed" and not is_assertion else self.status or "error"
            self.report.end(self.keys[item], item.name, status, self.error, "", function)

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, call: pytest.CallInfo) -> "Iterator[None]":
        result = (yield).get_result()
        if result.failed and self.status != "failed":
            self.status, self.error = "failed", call.excinfo and call.excinfo.value
        elif result.skipped and self.status != "failed":
            self.status = "skipped"
        elif result.when == "call" and self.status is None:
            self.status = "passed"


def run(path: str, wanted: set[str], report: "Report", imports: "Imports") -> None:
    top = os.path.join(imports.root, imports.suite["file"].split("/")[0])
    teachers = [os.path.join(imports.root, name) for name in imports.suite["files"]]
    settings = [name for name in (os.path.join(top, name) for name in CONFIGURATIONS) if name in teachers]
    options = [
        *("-c", (*settings, os.devnull)[0], "--rootdir", top, "--confcutdir", top, "-o", "addopts="),
        *("--import-mode=append", "--capture=no", "--tb=no", "--color=no", "-q"),
        *(f"-pno:{name}" for name in ("cacheprovider", "faulthandler", "doctest", "junitxml", "pastebin", "stepwise")),
    ]
    pytest.main([*options, path], [Reporter(wanted, report, imports)])
