"""Reads a path that is built from `__file__`, without running anything."""

from __future__ import annotations

import ast

from .literals import literal_text

_SAME_PATH = ("Path", "absolute", "abspath", "fspath", "normpath", "realpath", "resolve", "str")


def path_from_file(node: ast.expr, known: dict[str, str]) -> str | None:
    """The way from the file itself, such as `./../..`, or `None` for any other expression."""
    if isinstance(node, ast.Name):
        return "." if node.id == "__file__" else known.get(node.id)
    if isinstance(node, ast.Attribute) and node.attr == "parent":
        return _join(node.value, known, [".."])
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div):
        return _join(node.left, known, [literal_text(node.right)])
    if isinstance(node, ast.Subscript) and isinstance(node.value, ast.Attribute):
        levels = node.slice.value if isinstance(node.slice, ast.Constant) else None
        if node.value.attr == "parents" and isinstance(levels, int) and levels < 100:
            return _join(node.value.value, known, [".."] * (levels + 1))
    return _call(node, known) if isinstance(node, ast.Call) else None


def _call(node: ast.Call, known: dict[str, str]) -> str | None:
    name = getattr(node.func, "attr", None) or getattr(node.func, "id", None)
    first = node.args[0] if node.args else getattr(node.func, "value", None)
    if first is None:
        return None
    if name == "dirname":
        return _join(first, known, [".."])
    if name == "join" or name in _SAME_PATH:
        return _join(first, known, [literal_text(one) for one in node.args[1:]])
    return None


def _join(base: ast.expr, known: dict[str, str], steps: list[str | None] | list[str]) -> str | None:
    if None in steps:
        return None
    start = path_from_file(base, known)
    return None if start is None else "/".join([start, *map(str, steps)])
