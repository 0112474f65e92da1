"""A file's definitions, and where each of its statements starts and ends."""

from __future__ import annotations

import ast
import io
from codecs import BOM_UTF8
from itertools import accumulate
from tokenize import detect_encoding

from .exports import assigned_names
from .scopes import DEFINITIONS, own_nodes


def encoding_of(source: bytes) -> str:
    try:
        return detect_encoding(io.BytesIO(source).readline)[0]
    except SyntaxError:
        # The parser passes over a stray byte in a comment of the first lines. `tokenize` does not.
        return "utf-8"


class Offsets:
    """Turns the tree's positions, which count UTF-8 bytes, into offsets in the file's own bytes."""

    def __init__(self, source: bytes) -> None:
        start = len(BOM_UTF8) if source.startswith(BOM_UTF8) else 0
        self._lines = source[start:].splitlines(keepends=True)
        self._starts = list(accumulate(map(len, self._lines), initial=start))
        self._encoding = encoding_of(source)

    def at(self, line: int, column: int) -> int:
        if not self._encoding.startswith("utf-8"):
            before = self._lines[line - 1].decode(self._encoding).encode()[:column]
            column = len(before.decode().encode(self._encoding))
        return self._starts[line - 1] + column

    def start_of(self, node: ast.stmt) -> int:
        # A decorator's line starts with its `@`, in the column of the definition.
        return self.at(_first_line(node), node.col_offset)


def _first_line(node: ast.stmt) -> int:
    decorators = node.decorator_list if isinstance(node, DEFINITIONS) else []
    return min([node.lineno, *(one.lineno for one in decorators)])


def _blocks(node: ast.AST, offsets: Offsets) -> list[list[dict[str, object]]]:
    blocks = []
    for _, children in ast.iter_fields(node):
        if not isinstance(children, list) or not children:
            continue
        if isinstance(children[0], ast.stmt):
            blocks.append([_statement(child, offsets) for child in children])
        elif isinstance(getattr(children[0], "body", None), list):
            blocks.extend(block for clause in children for block in _blocks(clause, offsets))
    return blocks


def _statement(node: ast.stmt, offsets: Offsets) -> dict[str, object]:
    end = offsets.at(node.end_lineno or node.lineno, node.end_col_offset or 0)
    return {"start": offsets.start_of(node), "end": end, "blocks": _blocks(node, offsets)}


def _definitions(scope: ast.AST, prefix: str) -> list[dict[str, object]]:
    found: list[dict[str, object]] = []
    for node in own_nodes(scope):
        if not isinstance(node, ast.stmt):
            continue
        lines = {"line": _first_line(node), "endLine": node.end_lineno}
        if isinstance(node, DEFINITIONS):
            kind = "class" if isinstance(node, ast.ClassDef) else "function"
            found.append({"name": prefix + node.name, "kind": kind, **lines})
            found.extend(_definitions(node, f"{prefix}{node.name}."))
        elif isinstance(scope, (ast.Module, ast.ClassDef)):
            names = assigned_names(node)
            found.extend({"name": prefix + name, "kind": "variable", **lines} for name in names)
    return found


def _has_misplaced(tree: ast.Module) -> bool:
    try:
        compile(tree, "<outline>", "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return True
    return False


def outline(source: bytes) -> dict[str, object]:
    tree = ast.parse(source)
    return {
        "definitions": _definitions(tree, ""),
        "statements": next(iter(_blocks(tree, Offsets(source))), []),
        "shape": " ".join(type(node).__name__ for node in ast.walk(tree)),
        "hasMisplaced": _has_misplaced(tree),
    }
