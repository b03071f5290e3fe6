"""The decorators of Gradescope's autograders, which mark a test with attributes of these names."""

from __future__ import annotations

import functools
from typing import Callable


def marking(**marks: object) -> Callable:
    def mark(test: Callable) -> Callable:
        for name, value in marks.items():
            setattr(test, f"__{name}__", value)
        return test

    return mark


def with_setter(keyword: str, mark: str, **marks: object) -> Callable:
    """Passes the test a function with which it sets one more mark as it runs."""

    def decorate(test: Callable) -> Callable:
        @functools.wraps(test)
        def given_setter(*arguments: object, **keywords: object) -> object:
            told.clear()
            return test(*arguments, **{**keywords, keyword: lambda value: told.update({mark: value})})

        # A decorator above this one copies the attributes, so the value lies in a dictionary that the copy shares.
        told = given_setter.__dict__.setdefault("__told__", {})
        return marking(**marks)(given_setter)

    return decorate


def weight(val: float) -> Callable:
    return marking(weight=val)


def number(val: object) -> Callable:
    return marking(number=str(val))


def visibility(val: str) -> Callable:
    return marking(visibility=val)


def hide_errors(val: str = "Test failed") -> Callable:
    return marking(hide_errors=val)


def tags(*names: str) -> Callable:
    return marking(tags=names)


def partial_credit(weight: float) -> Callable:
    return with_setter("set_score", "score", weight=weight)


def leaderboard(column_name: str, sort_order: str = "desc") -> Callable:
    """Umpire keeps no leaderboard. As on Gradescope, such a test is worth nothing."""
    return with_setter("set_leaderboard_value", "value", weight=0)
