"""Runs the teacher's docstrings with the solution's names in scope."""

from __future__ import annotations

import contextlib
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
        handout = json.load(file)
    docstrings: dict[str, str] = handout["docstrings"]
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
    # The examples rely on the teacher's imports, which a right solution need not share.
    imported: dict[str, object] = {}
    for statement in handout["imports"]:
        with contextlib.suppress(Exception):
            exec(statement, {}, imported)
    for test in tests:
        if not test.examples:
            continue
        report.start(test.name)
        test.globs = {**vars(module), **imported}
        runner = Runner(checker, False, doctest.FAIL_FAST)
        runner.run(test, out=len)
        # From Python 3.13, doctest counts a skipped example as attempted.
        is_skipped = all(example.options.get(doctest.SKIP) for example in test.examples)
        report.end(test.name, test.name, *(("skipped",) if is_skipped else runner.outcome))
