"""Decides whether a statement catches the failure of an import in its body."""

from __future__ import annotations

import ast

from .scopes import Scope

_CATCHING = ("ModuleNotFoundError", "ImportError", "Exception", "BaseException")


def catches_import_errors(node: ast.AST, scope: Scope) -> bool:
    for item in getattr(node, "items", ()):
        call = item.context_expr
        is_suppress = isinstance(call, ast.Call) and "contextlib.suppress" in scope.meaning_of(
            call.func
        )
        if is_suppress and _any_catches(call.args):
            return True
    for handler in getattr(node, "handlers", ()):
        if handler.type is None or _any_catches([handler.type]):
            # One that raises again only explains the failure, or cleans up after it.
            return not any(isinstance(one, ast.Raise) for one in handler.body)
    return False


def _any_catches(classes: list[ast.expr]) -> bool:
    for node in classes:
        if isinstance(node, ast.Tuple) and _any_catches(node.elts):
            return True
        if isinstance(node, ast.Name) and node.id in _CATCHING:
            return True
        is_dotted = isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "builtins"
        if is_dotted and getattr(node, "attr", "") in _CATCHING:
            return True
    return False
