"""Reads a module's `__all__`: the names that it surely lists, and whether it may list others."""

from __future__ import annotations

import ast

from ..exports import statements_in
from ..literals import literal_text


def _is_all(node: ast.AST | None) -> bool:
    return isinstance(node, ast.Name) and node.id == "__all__"


def _items(value: ast.expr | None) -> list[ast.expr | None]:
    """The items of a sum of lists. `None` stands for a part that is computed."""
    if isinstance(value, ast.BinOp) and isinstance(value.op, ast.Add):
        return _items(value.left) + _items(value.right)
    return [*value.elts] if isinstance(value, (ast.List, ast.Tuple)) else [None]


def _change(node: ast.stmt) -> tuple[str, list[ast.expr | None]] | None:
    if isinstance(node, ast.Assign) and any(map(_is_all, node.targets)):
        return "set", _items(node.value)
    if isinstance(node, ast.AnnAssign) and _is_all(node.target) and node.value:
        return "set", _items(node.value)
    if isinstance(node, ast.AugAssign) and _is_all(node.target):
        return "grow", _items(node.value)
    call = node.value if isinstance(node, ast.Expr) else None
    if isinstance(call, ast.Call) and isinstance(call.func, ast.Attribute) and call.args:
        method = call.func.attr if _is_all(call.func.value) else ""
        if method in ("append", "extend", "remove"):
            return method, _items(call.args[0]) if method == "extend" else [call.args[0]]
    return None


class Listed:
    def __init__(self, tree: ast.Module) -> None:
        self.sure: set[str] = set()
        self.maybe: set[str] = set()
        self.is_open = False
        self.strings: list[ast.expr] = []
        # How many reads and bindings of `__all__` these statements account for.
        self.uses = 0
        for statement in tree.body:
            for node in statements_in(statement):
                if change := _change(node):
                    self._apply(*change, is_sure=node is statement)

    def _apply(self, how: str, items: list[ast.expr | None], *, is_sure: bool) -> None:
        self.uses += 2 if how == "grow" else 1
        self.strings += [item for item in items if item]
        texts = list(map(literal_text, items))
        names = {text for text in texts if text is not None}
        if how == "set" or (how == "remove" and None in texts):
            # One that is set in a branch alone may not be there at all.
            self.is_open = not is_sure and (self.is_open or not (self.sure or self.maybe))
            self.maybe = set() if is_sure else self.maybe | self.sure
            self.sure = set()
        self.is_open = self.is_open or None in texts
        if how == "remove":
            self.sure -= names
            self.maybe |= set() if is_sure else names
        else:
            (self.sure if is_sure else self.maybe).update(names)
