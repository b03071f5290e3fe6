"""Writes the docstrings of the teacher's file as JSON, by name, with the imports that they use. A text file is one docstring."""

import ast
import json
import os
import re
import sys


def docstrings(node: ast.AST, name: str, prefix: str) -> "Iterator[tuple[str, str]]":
    yield name, ast.get_docstring(node, clean=False) or ""
    if isinstance(node, (ast.Module, ast.ClassDef)):
        for child in node.body:
            if isinstance(child, (ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)):
                yield from docstrings(child, prefix + child.name, f"{prefix}{child.name}.")


def imports(module: ast.Module, used: "set[str]") -> "Iterator[str]":
    """A name that the file goes on to define is the solution's to give."""
    for node in module.body:
        if isinstance(node, (ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)):
            used = used - {node.name}
        elif isinstance(node, (ast.Assign, ast.AnnAssign)):
            used = used - {one.id for one in ast.walk(node) if isinstance(one, ast.Name) and isinstance(one.ctx, ast.Store)}
    for node in module.body:
        if isinstance(node, ast.Import) or (isinstance(node, ast.ImportFrom) and not node.level):
            start = "import" if isinstance(node, ast.Import) else f"from {node.module} import"
            for alias in node.names:
                if (alias.asname or alias.name.split(".")[0]) in used:
                    yield f"{start} {alias.name} as {alias.asname}" if alias.asname else f"{start} {alias.name}"


source, target = sys.argv[1:]
with open(source, encoding="utf-8") as file:
    text: str = file.read()
title: str = os.path.basename(source)
module = ast.parse(text if source.endswith(".py") else "")
found = docstrings(module, title, "") if source.endswith(".py") else [(title, text)]
tests = {name: docstring for name, docstring in found if ">>>" in docstring}
code = re.findall(r"^\s*(?:>>>|\.\.\.) (.*)", "\n".join(tests.values()), re.MULTILINE)
with open(target, "w", encoding="utf-8") as file:
    json.dump({"docstrings": tests, "imports": list(imports(module, set(re.findall(r"\w+", " ".join(code)))))}, file)
