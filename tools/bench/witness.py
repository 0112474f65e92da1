"""Imports a tree, and compares the oracle's answers with what each name really is.

It takes the folder and the path of its references, and prints a JSON report. It needs Python 3.11.
"""

from __future__ import annotations

import ast
import builtins
import contextlib
import dis
import importlib
import json
import os
import sys
from collections import Counter
from types import CodeType, ModuleType
from typing import Any, NamedTuple

from bindings import OUTSIDE, Bindings, Found


class Receiver(NamedTuple):
    order: tuple[type, ...]


def global_loads(code: CodeType) -> set[tuple[int | None, int | None]]:
    """The compiler's own word on which names in functions are global."""
    steps = (one for one in dis.get_instructions(code) if one.opname == "LOAD_GLOBAL")
    spots = {(one.positions.lineno, one.positions.col_offset) for one in steps if one.positions}
    return spots.union(*(global_loads(one) for one in code.co_consts if isinstance(one, CodeType)))


class Comparison:
    def __init__(self, bindings: Bindings, answers: dict[str, Any]) -> None:
        self.bindings = bindings
        self.counts: Counter[str] = Counter()
        self.differences: list[dict[str, object]] = []
        places = {one["id"]: (one["file"], one["line"]) for one in answers["definitions"]}
        self._answers = {
            (one["file"], one["line"], one["column"]): [places[id] for id in one["targets"]]
            if "targets" in one
            else [OUTSIDE]
            for one in (*answers["references"], *answers["external"])
        }
        self._fields = {
            places[one["id"]] for one in answers["definitions"] if one["kind"] == "field"
        }
        # Functions are not watched, so nothing says which of their lines bound these last.
        self._unwatched = {
            (file, name)
            for file, tree in bindings.trees.items()
            for one in ast.walk(tree)
            if isinstance(one, ast.Global)
            for name in one.names
        }

    def compare(self, module: ModuleType, file: str) -> None:
        self._module, self._file = module, file
        tree = self.bindings.trees[file]
        self._globals = global_loads(compile(tree, file, "exec", dont_inherit=True))
        with open(self.bindings.root + file, "rb") as source:
            self._lines = source.read().splitlines()
        self._visit(tree, module, None)

    def _visit(self, node: ast.AST, owner: object, receiver: tuple[str, type] | None) -> None:
        if isinstance(node, (ast.Name, ast.Attribute)) and isinstance(node.ctx, ast.Load):
            self._evaluate(node, receiver)
            return
        if isinstance(node, ast.ImportFrom):
            source = self.bindings.source_of(node, self._module.__package__ or "")
            for alias in node.names if source else ():
                found = self.bindings.in_module(source, alias.name)
                self._judge("imported", alias.lineno, alias.col_offset, alias.name, found)
        elif isinstance(node, ast.ClassDef):
            found = None
            if isinstance(owner, type):
                found = self.bindings.in_classes((owner,), node.name)
            elif owner:
                found = self.bindings.in_module(owner, node.name)
            is_this = found and found.origin == (self._file, node.lineno)
            owner = found.value if found and is_this and isinstance(found.value, type) else None
            receiver = None
        elif isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)):
            first = [one.arg for one in node.args.args[:1] if one.arg in ("self", "cls")]
            if first:
                receiver = (first[0], owner) if isinstance(owner, type) else None
            owner = None
        for child in ast.iter_child_nodes(node):
            self._visit(child, owner, receiver)

    def _evaluate(self, node: ast.expr, receiver: tuple[str, type] | None) -> object:
        if isinstance(node, ast.Name):
            if receiver and node.id == receiver[0]:
                return Receiver(receiver[1].__mro__)
            found = self.bindings.loads.get((self._file, node.lineno, node.col_offset))
            if (node.lineno, node.col_offset) in self._globals:
                found = self.bindings.in_module(self._module, node.id)
                found = found or self.bindings.in_module(builtins, node.id)
            self._judge("global", node.lineno, node.col_offset, node.id, found)
            return found and found.value
        if not isinstance(node, ast.Attribute):
            self._visit(node, None, receiver)
            is_super = isinstance(node, ast.Call) and getattr(node.func, "id", "") == "super"
            return Receiver(receiver[1].__mro__[1:]) if is_super and receiver else None
        owner, name, found = self._evaluate(node.value, receiver), node.attr, None
        if type(owner) is Receiver or issubclass(type(owner), type):
            order = owner.order if isinstance(owner, Receiver) else getattr(owner, "__mro__", ())
            found = self.bindings.in_classes(order, name)
        elif issubclass(type(owner), ModuleType):
            found = self.bindings.in_module(owner, name)
        kind = "attribute" if issubclass(type(owner), ModuleType) else "member"
        start = (node.end_col_offset or 0) - len(name.encode())
        self._judge(kind, node.end_lineno or 0, start, name, found)
        return None if type(owner) is Receiver else found and found.value

    def _judge(self, kind: str, line: int, offset: int, name: str, found: Found | None) -> None:
        column = len(self._lines[line - 1][:offset].decode(errors="replace")) + 1
        targets = self._answers.get((self._file, line, column))
        if targets is None or found is None:
            return
        # An instance's own field is not in its class, and the interpreter binds some names itself.
        is_field = kind == "member" and set(targets) <= self._fields and found.origin is None
        if is_field or (
            found.origin is None and (name[:2] == "__" or (targets[0][0], name) in self._unwatched)
        ):
            return
        self.counts[kind] += 1
        if found.origin not in targets:
            place = f"{self._file}:{line}:{column}"
            self.differences.append(
                {"at": place, "name": name, "said": targets, "is": found.origin}
            )


def import_all(bindings: Bindings, files: list[str]) -> dict[str, ModuleType]:
    sys.path.insert(0, bindings.root)
    sys.settrace(bindings.trace)
    if "django/__init__.py" in files:
        importlib.import_module("django.conf").settings.configure(
            INSTALLED_APPS=[f"django.contrib.{one}" for one in ("auth", "contenttypes", "admin")]
        )
        importlib.import_module("django").setup()
    for file in files:
        name = file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        # Some need a package or a database that is not there.
        with contextlib.suppress(BaseException):
            if not name.endswith("__main__"):
                importlib.import_module(name)
    sys.settrace(None)
    modules = [one for one in list(sys.modules.values()) if issubclass(type(one), ModuleType)]
    found = {bindings.module_file(one) or "": one for one in modules}
    return {file: one for file, one in found.items() if file in bindings.trees}


def main(root: str, path: str) -> None:
    with open(path, "rb") as file:
        answers = json.load(file)
    bindings = Bindings(os.path.abspath(root))
    files = [one["file"] for one in answers["definitions"] if one["id"] == one["file"]]
    with contextlib.redirect_stdout(sys.stderr):
        modules = import_all(bindings, files)
    comparison = Comparison(bindings, answers)
    for name, module in sorted(modules.items()):
        comparison.compare(module, name)
    report = {"files": len(files), "imported": len(modules), "compared": comparison.counts}
    print(json.dumps({**report, "differences": comparison.differences}))


if __name__ == "__main__":
    sys.setrecursionlimit(10_000)
    main(*sys.argv[1:])
