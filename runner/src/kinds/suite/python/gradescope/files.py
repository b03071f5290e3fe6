"""Checks on the files that were handed in. A run starts in a folder that has a copy of them."""

from __future__ import annotations

import os

SUBMISSION_BASE: str = os.getcwd()


def check_submitted_files(paths: list[str], base: str = SUBMISSION_BASE) -> list[str]:
    """Gives the paths that are missing."""
    return [path for path in paths if not os.path.isfile(os.path.join(base, path))]
