"""Runs a file of unittest's test cases."""

from __future__ import annotations

import unittest

from umpire_report import assertion_keeper


def flattened(suite: unittest.TestSuite) -> list[unittest.TestCase]:
    return [test for item in suite for test in (flattened(item) if isinstance(item, unittest.TestSuite) else [item])]


class Outcomes(unittest.TestResult):
    """The worst that has happened to each test. Whatever is no test is a fixture of its class or module."""

    def __init__(self) -> None:
        super().__init__()
        self.of: dict[int, tuple] = {}
        self.of_fixture: tuple = ("error", None, "the test never ran")

    def note(self, test: object, status: str, error: BaseException | None = None, message: str = "") -> None:
        test = getattr(test, "test_case", test) if type(test).__name__ == "_SubTest" else test
        if not isinstance(test, unittest.TestCase):
            self.of_fixture = (status, error, message)
        elif self.of.get(id(test), ("passed",))[0] in ("passed", "skipped"):
            self.of[id(test)] = (status, error, message)

    def addSuccess(self, test: object) -> None:
        self.note(test, "passed")

    def addFailure(self, test: object, err: tuple) -> None:
        self.note(test, "failed", err[1])

    def addError(self, test: object, err: tuple) -> None:
        self.note(test, "error", err[1])

    def addSkip(self, test: object, reason: str) -> None:
        self.note(test, "skipped")

    def addExpectedFailure(self, test: object, err: tuple) -> None:
        self.note(test, "skipped")

    def addUnexpectedSuccess(self, test: object) -> None:
        self.note(test, "failed", message="the test passed, though it is marked as an expected failure")

    def addSubTest(self, test: unittest.TestCase, subtest: object, err: tuple | None) -> None:
        if err:
            self.note(test, "failed" if issubclass(err[0], test.failureException) else "error", err[1])


def run(path: str, wanted: set[str], report: "Report", imports: "Imports") -> None:
    restore, outcomes, run_suite = assertion_keeper(), Outcomes(), unittest.TestSuite.run

    class Reported(unittest.TestSuite):
        _cleanup = False

        def __iter__(self) -> "Iterator[unittest.TestCase]":
            """The suite sets up a class only once it has taken a test of it, so that counts as part of the test."""
            for key, test in tests.items():
                restore()
                report.start(key)
                yield test
                method = test._testMethodName
                name = key if method == "runTest" else method
                report.end(key, name, *outcomes.of.get(id(test), outcomes.of_fixture), getattr(test, method, None))

    # A file may call it without asking whether it is the main one.
    unittest.main = lambda *arguments, **keywords: None
    report.capture()
    imports.open()
    try:
        found = flattened(unittest.defaultTestLoader.loadTestsFromModule(module := imports.tests()))
    except BaseException as error:
        return report.load_error(error)
    # unittest turns an error in load_tests, which may import the solution, into a test that stands for all the others.
    for test in found:
        if type(test).__name__ == "_FailedTest":
            return report.load_error(test._exception)
    keys = [test.id().replace(module.__name__ + ".", "", 1) for test in found]
    tests, copies = {}, {}
    for key, test in zip(keys, found):
        # load_tests may make several tests of one method.
        copies[key] = copies.get(key, 0) + 1
        key = key if copies[key] == 1 else f"{key} #{copies[key]}"
        # `from solution import *` also brings in the author's own tests.
        if (not wanted or key in wanted) and not imports.is_own(type(test)):
            tests[key] = test
    run_suite(Reported(), outcomes)
