#!/usr/bin/env python3
"""Compares an output with the answer. The flags are lines, tokens or exact, and ignore_case.

With lines, blanks at the end of a line and empty lines at the end of the output do not count.
"""
import os
import sys
from itertools import zip_longest

answer_path, feedback, *flags = sys.argv[2:]


def parts(data):
    if "ignore_case" in flags:
        data = data.lower()
    if "tokens" in flags:
        return data.split()
    if "exact" in flags:
        return data.split(b"\n")
    return [line.rstrip() for line in data.rstrip().split(b"\n")]


def shown(part):
    return "nothing" if part is None else ascii(part[:100].decode(errors="replace"))


with open(answer_path, "rb") as answer:
    pairs = zip_longest(parts(answer.read()), parts(sys.stdin.buffer.read()))
for number, (expected, actual) in enumerate(pairs, 1):
    if expected != actual:
        unit = "token" if "tokens" in flags else "line"
        with open(os.path.join(feedback, "judgemessage.txt"), "w") as message:
            print(f"{unit} {number}: expected {shown(expected)}, got {shown(actual)}", file=message)
        sys.exit(43)
sys.exit(42)
