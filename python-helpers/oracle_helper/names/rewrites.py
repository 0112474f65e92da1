"""Finds the code that changes the namespace of its module or class as data."""

from __future__ import annotations

import ast
import re

from ..literals import literal_text
from .flow import ANY_NAME
from .text import Text

_WORDS = (b"globals", b"vars", b"locals", b"exec", b"__name__")
_SIGN = re.compile(rb"\b(?:globals|vars|locals)\s*\(\s*\)|\bexec\s*\(|[[(]\s*__name__\s*[])]")
_READING_METHODS = ("get", "keys", "values", "items", "copy", "__contains__")
_READING_FUNCTIONS = {
    *("ChainMap", "__import__", "dict", "dir", "eval", "format", "format_map", "get_type_hints"),
    *("getattr", "getmembers", "hasattr", "len", "list", "print", "set", "sorted", "tuple"),
}
_SCOPES = (ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)


def _called(node: ast.AST) -> str:
    function = node.func if isinstance(node, ast.Call) else None
    return str(getattr(function, "id", getattr(function, "attr", "")))


def _is_own_module(node: ast.AST) -> bool:
    if isinstance(node, ast.Call) and _called(node) in ("get", "import_module") and node.args:
        holder, index = getattr(node.func, "value", node.func), node.args[0]
    elif isinstance(node, ast.Subscript):
        holder, index = node.value, node.slice
    else:
        return False
    names = (getattr(holder, "id", getattr(holder, "attr", "")), _called(node))
    return getattr(index, "id", "") == "__name__" and (
        "modules" in names or "import_module" in names
    )


def _written_in_mapping(path: list[ast.AST]) -> str | None:
    """The name that the use of a namespace may change. `path` goes from it to the top."""
    parent = path[1]
    if isinstance(parent, ast.Subscript):
        is_read = isinstance(parent.ctx, ast.Load)
        return None if is_read else literal_text(parent.slice) or ANY_NAME
    if isinstance(parent, ast.Attribute):
        return None if parent.attr in _READING_METHODS else ANY_NAME
    is_spread = isinstance(parent, ast.keyword) and parent.arg is None
    is_read = isinstance(parent, (ast.Compare, ast.BinOp, ast.For, ast.comprehension))
    return None if is_read or is_spread or _called(parent) in _READING_FUNCTIONS else ANY_NAME


def _written_in_module(path: list[ast.AST]) -> str | None:
    node, parent = path[:2]
    if not isinstance(getattr(node, "ctx", ast.Load()), ast.Load):
        return ANY_NAME
    if isinstance(parent, ast.Attribute) and parent.attr == "__dict__":
        return _written_in_mapping(path[1:])
    if isinstance(parent, ast.Attribute):
        is_written = not isinstance(parent.ctx, ast.Load)
        return (ANY_NAME if parent.attr == "__class__" else parent.attr) if is_written else None
    if isinstance(parent, ast.Call) and _called(parent) in ("setattr", "delattr"):
        return literal_text(parent.args[1] if len(parent.args) > 1 else None) or ANY_NAME
    return None if _called(parent) in _READING_FUNCTIONS else ANY_NAME


def _rewrite(path: list[ast.AST]) -> tuple[int, str | None]:
    node = path[0]
    if _is_own_module(node):
        return 0, _written_in_module(path)
    if not isinstance(node, ast.Call) or not isinstance(node.func, ast.Name):
        return 0, None
    if node.func.id == "globals":
        return 0, _written_in_mapping(path)
    scope = next((one for one in path if isinstance(one, _SCOPES)), None)
    line = scope.lineno if scope else 0
    if scope and not isinstance(scope, ast.ClassDef):
        return line, None
    if node.func.id in ("vars", "locals") and not node.args:
        return line, _written_in_mapping(path)
    is_here = node.func.id == "exec" and len(node.args) + len(node.keywords) == 1
    return line, ANY_NAME if is_here else None


def find_rewrites(tree: ast.Module, text: Text) -> dict[int, set[str]]:
    """The names that may be changed, by the line of their class, or 0 for the module."""
    found: dict[int, set[str]] = {}
    words = [word for word in _WORDS if word in text.whole]
    signs = [
        number
        for word in words
        for number, line in enumerate(text.lines, 1)
        if word in line and _SIGN.search(line)
    ]
    stack: list[list[ast.AST]] = [[tree]] if signs else []
    while stack:
        path = stack.pop()
        line, name = _rewrite(path)
        if name:
            found.setdefault(line, set()).add(name)
        for child in ast.iter_child_nodes(path[0]):
            if not isinstance(child, ast.stmt) or any(
                child.lineno <= sign <= (child.end_lineno or sign) for sign in signs
            ):
                stack.append([child, *path])
    return found
