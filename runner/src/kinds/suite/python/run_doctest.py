"""Runs the teacher's docstrings with the solution's names in scope."""

from __future__ import annotations

import doctest
import json
import os

from umpire_report import said_by


class Runner(doctest.DocTestRunner):
    """Keeps the first example that fails."""

    outcome: tuple = ("passed", None, "")

    def report_failure(self, out: object, test: doctest.DocTest, example: doctest.Example, got: str) -> None:
        self.note("failed", None, example, f"Expected:\n{example.want or 'nothing'}".rstrip() + f"\nGot:\n{got or 'nothing'}")

    def report_unexpected_exception(self, out: object, test: doctest.DocTest, example: doctest.Example, info: tuple) -> None:
        self.note("error", info[1], example, said_by(info[1]))

    def note(self, status: str, error: BaseException | None, example: doctest.Example, what: str) -> None:
        if self.outcome[0] == "passed":
            self.outcome = (status, error, f">>> {example.source}{what}".rstrip())


def run(path: str, wanted: set[str], report: "Report", imports: "Imports") -> None:
    with open(os.path.join(os.path.dirname(__file__), "docstrings.json"), encoding="utf-8") as file:
        docstrings: dict[str, str] = json.load(file)
    checker = doctest.OutputChecker()
    # Bound now, so that a solution cannot put another in its place.
    checker.check_output = checker.check_output
    try:
        parse = doctest.DocTestParser().get_doctest
        tests = [parse(text, {}, name, None, None) for name, text in docstrings.items() if not wanted or name in wanted]
        report.capture()
        imports.open()
        module = imports.tested()
    except BaseException as error:
        return report.load_error(error)
    for test in tests:
        if not test.examples:
            continue
        report.start(test.name)
        test.globs = dict(vars(module))
        runner = Runner(checker, False, doctest.FAIL_FAST)
        attempted = runner.run(test, out=len).attempted
        report.end(test.name, test.name, *(runner.outcome if attempted else ("skipped",)))
