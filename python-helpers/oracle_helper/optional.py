"""Decides whether a statement catches the failure of an import in its body."""

from __future__ import annotations

import ast

from .scopes import Scope

_IMPORT_ERRORS = ("ImportError", "ModuleNotFoundError")
_ANY_ERRORS = ("Exception", "BaseException")


def catches_import_errors(node: ast.AST, scope: Scope) -> bool:
    for item in getattr(node, "items", ()):
        call = item.context_expr
        is_suppress = isinstance(call, ast.Call) and "contextlib.suppress" in scope.meaning_of(
            call.func
        )
        if is_suppress and _names_any(call.args, (*_IMPORT_ERRORS, *_ANY_ERRORS)):
            return True
    return any(map(_handles_import_errors, getattr(node, "handlers", ())))


def _handles_import_errors(handler: ast.ExceptHandler) -> bool:
    if handler.type is not None and _names_any([handler.type], _IMPORT_ERRORS):
        return True
    # A handler of every error that raises again is there to clean up, and not to do without.
    takes_all = handler.type is None or _names_any([handler.type], _ANY_ERRORS)
    return takes_all and not any(isinstance(one, ast.Raise) for one in handler.body)


def _names_any(classes: list[ast.expr], names: tuple[str, ...]) -> bool:
    for node in classes:
        if isinstance(node, ast.Tuple) and _names_any(node.elts, names):
            return True
        if isinstance(node, ast.Name) and node.id in names:
            return True
        is_dotted = isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "builtins"
        if is_dotted and getattr(node, "attr", "") in names:
            return True
    return False
