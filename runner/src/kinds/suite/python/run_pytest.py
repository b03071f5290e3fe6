"""Runs a file of tests under pytest, with a plugin that reports each."""

from __future__ import annotations

import os

import pytest
from umpire_report import assertion_keeper

CONFIGURATIONS: tuple[str, ...] = ("pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg")


def key_of(item: pytest.Item) -> str:
    return item.nodeid.partition("::")[2].replace("\n", " ")


def cause_of(error: BaseException) -> BaseException:
    """pytest wraps an error of an import in one that quotes the suite."""
    is_wrapper = type(error).__name__ in ("CollectError", "ConftestImportFailure")
    return (error.__cause__ or error.__context__ or error) if is_wrapper else error


class Reporter:
    def __init__(self, is_wanted: "Callable[[str], bool]", report: "Report", imports: "Imports") -> None:
        self.is_wanted, self.report, self.imports = is_wanted, report, imports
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

        items[:] = [item for item in items if self.is_wanted(key_of(item)) and not is_authors(item)]

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> "Iterator[None]":
        self.error = self.status = None
        function = getattr(item, "obj", None)
        self.restore()
        self.report.start(key_of(item))
        outcome = yield
        if not outcome.excinfo:
            is_assertion = self.error is None or isinstance(self.error, (AssertionError, pytest.fail.Exception))
            status = "error" if self.status == "failed" and not is_assertion else self.status or "error"
            self.report.end(key_of(item), item.name, status, self.error, "", function)

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, call: pytest.CallInfo) -> "Iterator[None]":
        result = (yield).get_result()
        if result.failed and self.status != "failed":
            self.status, self.error = "failed", call.excinfo and call.excinfo.value
        elif result.skipped and self.status != "failed":
            self.status = "skipped"
        elif result.when == "call" and self.status is None:
            self.status = "passed"


def run(path: str, is_wanted: "Callable[[str], bool]", report: "Report", imports: "Imports") -> None:
    top = os.path.join(imports.root, imports.suite["file"].split("/")[0])
    teachers = [os.path.join(imports.root, name) for name in imports.suite["files"]]
    settings = [name for name in teachers if os.path.dirname(name) == top and os.path.basename(name) in CONFIGURATIONS]
    options = [
        *("-c", (*settings, os.devnull)[0], "--rootdir", top, "--confcutdir", top, "-o", "addopts="),
        *("--import-mode=append", "--capture=no", "--tb=no", "--color=no", "-q"),
        *(f"-pno:{name}" for name in ("cacheprovider", "faulthandler", "doctest", "junitxml", "pastebin", "stepwise")),
    ]
    pytest.main([*options, path], [Reporter(is_wanted, report, imports)])
