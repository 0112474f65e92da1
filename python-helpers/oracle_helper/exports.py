"""Reads what a package's own file binds, and its `__all__`."""

from __future__ import annotations

import ast

from .literals import literal_texts
from .scopes import DEFINITIONS, own_nodes, target_names


def read_bindings(tree: ast.Module) -> list[dict[str, object]]:
    """The names that top-level statements bind for good, each import with where it is from."""
    bindings: list[dict[str, object]] = []
    for statement in tree.body:
        deleted = _deleted_names(statement)
        if deleted:
            bindings = [binding for binding in bindings if binding["name"] not in deleted]
        bindings.extend(_bindings_of(statement))
    return bindings


def _bindings_of(node: ast.stmt) -> list[dict[str, object]]:
    if isinstance(node, DEFINITIONS):
        return [{"name": node.name}]
    if isinstance(node, ast.Import):
        return [
            {"name": alias.asname, "from": {"module": alias.name, "level": 0}}
            if alias.asname
            else {"name": alias.name.partition(".")[0]}
            for alias in node.names
        ]
    if isinstance(node, ast.ImportFrom):
        origin = {"module": node.module or "", "level": node.level}
        return [
            {"name": alias.asname or alias.name, "from": {**origin, "name": alias.name}}
            for alias in node.names
            if alias.name != "*"
        ]
    return [{"name": name} for name in assigned_names(node)]


def assigned_names(node: ast.stmt) -> list[str]:
    return [name for target in _targets(node) for name in target_names(target)]


def _targets(node: ast.AST) -> list[ast.expr]:
    if isinstance(node, ast.Assign):
        return node.targets
    if isinstance(node, (ast.AugAssign, ast.AnnAssign)):
        return [] if node.value is None else [node.target]
    # `type X = ...`, since 3.12.
    alias = getattr(node, "name", None)
    return [alias] if isinstance(node, ast.stmt) and isinstance(alias, ast.Name) else []


def statements_in(statement: ast.stmt) -> list[ast.stmt]:
    """The statement, then those nested in it that run in the module's scope, in order."""
    if isinstance(statement, DEFINITIONS) or not {"body", "cases"} & set(statement._fields):
        return [statement]
    nested = [node for node in own_nodes(statement) if isinstance(node, ast.stmt)]
    return [statement, *sorted(nested, key=lambda node: (node.lineno, node.col_offset))]


def _deleted_names(statement: ast.stmt) -> set[str]:
    deletions = (node for node in statements_in(statement) if isinstance(node, ast.Delete))
    return {name for node in deletions for target in node.targets for name in target_names(target)}


def read_all(tree: ast.Module) -> list[str]:
    """The names of a literal `__all__`. One assigned in a branch adds to the others."""
    names: list[str] = []
    for statement in tree.body:
        if isinstance(statement, ast.Delete) and "__all__" in _deleted_names(statement):
            names = []
        for node in statements_in(statement):
            if not any(getattr(target, "id", None) == "__all__" for target in _targets(node)):
                continue
            literal = literal_texts(getattr(node, "value", None)) or []
            if isinstance(node, ast.AugAssign):
                names += literal if isinstance(node.op, ast.Add) else []
            else:
                names = literal if node is statement else names + literal
    return names
