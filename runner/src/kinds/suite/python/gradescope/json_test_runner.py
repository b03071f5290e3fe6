"""Lets a file of tests import Gradescope's runner for its `__main__` block, which Umpire never enters."""

from unittest import TextTestRunner as JSONTestRunner

__all__: "list[str]" = ["JSONTestRunner"]
