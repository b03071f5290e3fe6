"""Writes the docstrings of the teacher's file as JSON, by name. A text file is one docstring."""

import ast
import json
import os
import sys


def docstrings(node: ast.AST, name: str, prefix: str) -> "Iterator[tuple[str, str]]":
    yield name, ast.get_docstring(node, clean=False) or ""
    if isinstance(node, (ast.Module, ast.ClassDef)):
        for child in node.body:
            if isinstance(child, (ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)):
                yield from docstrings(child, prefix + child.name, f"{prefix}{child.name}.")


source, target = sys.argv[1:]
with open(source, encoding="utf-8-sig", errors="replace") as file:
    text: str = file.read()
title: str = os.path.basename(source)
found = docstrings(ast.parse(text), title, "") if source.endswith(".py") else [(title, text)]
with open(target, "w", encoding="utf-8") as file:
    json.dump({name: docstring for name, docstring in found if ">>>" in docstring}, file)
