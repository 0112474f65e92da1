"""Decides whether a condition is settled by TYPE_CHECKING being false."""

from __future__ import annotations

import ast

from .scopes import Scope

_EXITS = (ast.Return, ast.Raise, ast.Continue, ast.Break)


def forced_by_flag(test: ast.expr, scope: Scope) -> bool | None:
    """The value that `test` always has at run time, if only the flag makes it so."""
    at_run_time = _truth(test, scope, flag=False)
    if at_run_time is None or _truth(test, scope, flag=True) == at_run_time:
        return None
    return at_run_time


def always_leaves(body: list[ast.stmt]) -> bool:
    return any(isinstance(statement, _EXITS) for statement in body)


def _truth(node: ast.expr, scope: Scope, *, flag: bool) -> bool | None:
    if isinstance(node, (ast.Name, ast.Attribute)):
        is_flag = all(name.endswith(".TYPE_CHECKING") for name in scope.meaning_of(node))
        return flag if is_flag else None
    if isinstance(node, ast.Constant):
        return bool(node.value)
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        inner = _truth(node.operand, scope, flag=flag)
        return None if inner is None else not inner
    if isinstance(node, ast.BoolOp):
        decisive = isinstance(node.op, ast.Or)
        values = [_truth(value, scope, flag=flag) for value in node.values]
        if decisive in values:
            return decisive
        return None if None in values else not decisive
    return None
