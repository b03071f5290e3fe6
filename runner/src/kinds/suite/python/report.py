"""Tells the judge of each test."""

from __future__ import annotations

import io
import os
import sys
import traceback
from json import JSONEncoder
from time import process_time

REPORT_FD: int = 3
MAX_TEXT: int = 4000
MAX_FRAMES: int = 12


class Printed(io.RawIOBase):
    """Keeps the start of what one test prints."""

    def __init__(self) -> None:
        self.kept = b""

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def write(self, data: bytes) -> int:
        if len(self.kept) < MAX_TEXT:
            self.kept += bytes(data[:MAX_TEXT])
        return len(data)

    def close(self) -> None:
        pass


def said_by(error: BaseException) -> str:
    """It quotes no line of source, which might be the suite's."""
    try:
        text = str(error)
    except Exception:
        text = ""
    if isinstance(error, SystemExit):
        return f"the solution called exit({text})"
    if isinstance(error, AssertionError) or type(error).__name__ == "Failed":
        return text or "an assertion failed"
    return f"{type(error).__name__}: {text}" if text else type(error).__name__


def marks_of(test: object) -> dict:
    """What Gradescope's decorators have left on a test."""
    weight, score = getattr(test, "__weight__", None), getattr(test, "__told__", {}).get("score")
    marks = {"weight": weight and float(weight), "visibility": getattr(test, "__visibility__", None)}
    if weight and score is not None:
        marks["score"] = float(score) / float(weight)
    return marks


class Report:
    def __init__(self, token: str, root: str, own: list[str]) -> None:
        descriptor, write, encode = os.dup(REPORT_FD), os.write, JSONEncoder(default=str).encode
        os.close(REPORT_FD)

        def send(**event: object) -> None:
            line = f"{token} {encode({**event, 'cpuMs': process_time() * 1000})}\n".encode()
            while line:
                line = line[write(descriptor, line) :]

        self.send = send
        self.exit = os._exit
        self.own = {os.path.join(root, name) for name in own}
        self.printed = Printed()

    def capture(self) -> None:
        """One stream serves all tests, since a solution may hold on to it."""
        sys.stdout = sys.stderr = io.TextIOWrapper(self.printed, "utf-8", "replace", write_through=True)

    def trace_of(self, error: BaseException | None) -> str:
        frames = traceback.extract_tb(error.__traceback__) if error else []
        own = [frame for frame in frames if frame.filename in self.own][-MAX_FRAMES:]
        if not own:
            return ""
        return "".join(["Traceback (most recent call last):\n", *traceback.format_list(own), said_by(error)[:MAX_TEXT]])

    def load_error(self, error: BaseException) -> None:
        self.send(event="load-error", message=said_by(error)[:MAX_TEXT], trace=self.trace_of(error))

    def start(self, test: str) -> None:
        self.printed.kept = b""
        self.send(event="start", id=test)

    def end(
        self, test: str, name: str, status: str, error: BaseException | None = None, message: str = "", function: object = None
    ) -> None:
        details = {}
        if status != "passed":
            cover = getattr(function, "__hide_errors__", None)
            message = message or (said_by(error) if error else "")
            details = {"message": str(cover)} if cover else {"message": message[:MAX_TEXT], "trace": self.trace_of(error)}
            details["printed"] = self.printed.kept.decode("utf-8", "replace")
        self.send(event="end", id=test, name=name, status=status, **details, **marks_of(function))

    def finish(self) -> None:
        self.send(event="done")
        self.exit(0)


def assertion_keeper() -> "Callable[[], None]":
    """Gives a function that undoes whatever a solution has done to unittest's assertions."""
    from unittest import TestCase

    methods = {name: value for name, value in vars(TestCase).items() if callable(value) and not name.startswith("__")}

    def restore() -> None:
        for name, value in methods.items():
            if vars(TestCase).get(name) is not value:
                setattr(TestCase, name, value)

    return restore
