"""Applies the statements that bind names to a scope."""

from __future__ import annotations

import ast

from .scopes import FLAG, OTHER, Scope, target_names

# What a star import brings, of the names that matter here.
_STAR_NAMES = {
    "contextlib": ("suppress",),
    "importlib": ("import_module", "__import__"),
    "importlib.resources": ("files", "open_binary", "open_text", "read_binary", "read_text"),
    "importlib.util": ("find_spec",),
    "os": ("chdir", "fchdir", "environ", "environb", "putenv", "unsetenv"),
    "pkgutil": ("get_data",),
    "runpy": ("run_module",),
    "sys": ("argv", "modules", "path"),
    "unittest.mock": ("patch",),
}


def bind_import(node: ast.Import | ast.ImportFrom, scope: Scope) -> None:
    for alias in node.names:
        if isinstance(node, ast.Import):
            top = alias.name.partition(".")[0]
            scope.bind(alias.asname or top, frozenset({alias.name if alias.asname else top}))
            continue
        module = "." * node.level + (node.module or "")
        if alias.name == "*":
            for name in _STAR_NAMES.get(module, ()):
                scope.bind(name, frozenset({f"{module}.{name}"}))
        else:
            scope.bind(alias.asname or alias.name, frozenset({f"{module}.{alias.name}"}))


def bind_target(target: ast.AST, value: ast.expr | None, scope: Scope) -> None:
    if isinstance(target, ast.Name) and value is not None:
        is_own_flag = (
            target.id == "TYPE_CHECKING" and isinstance(value, ast.Constant) and not value.value
        )
        scope.bind(target.id, FLAG if is_own_flag else scope.meaning_of(value))
    elif (
        isinstance(target, (ast.Tuple, ast.List))
        and isinstance(value, (ast.Tuple, ast.List))
        and len(target.elts) == len(value.elts)
    ):
        for part, part_value in zip(target.elts, value.elts):
            bind_target(part, part_value, scope)
    else:
        for name in target_names(target):
            scope.bind(name, OTHER)


def bind_statement(node: ast.stmt, scope: Scope) -> None:
    if isinstance(node, ast.Assign):
        for target in node.targets:
            bind_target(target, node.value, scope)
    elif isinstance(node, ast.AnnAssign) and node.value is not None:
        bind_target(node.target, node.value, scope)
    elif isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
        # A list or a mapping is changed in place, so the name may still be the same thing.
        scope.bind(node.target.id, scope.look_up(node.target.id) | OTHER)
    elif isinstance(node, (ast.Global, ast.Nonlocal)):
        scope.declare(node)
