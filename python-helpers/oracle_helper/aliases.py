"""The further ways to reach a thing that the census follows.

An edge must be certain, so imports leave these out. A write only has to be possible.
"""

from __future__ import annotations

import ast

from .literals import literal_text
from .scopes import OTHER, UNBOUND, Scope, attribute_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .scopes import Function, Meaning


class AliasScope(Scope):
    def bind_parameters(self, function: Function) -> None:
        super().bind_parameters(function)
        given = function.args
        in_order = zip(reversed([*given.posonlyargs, *given.args]), reversed(given.defaults))
        for parameter, default in (*in_order, *zip(given.kwonlyargs, given.kw_defaults)):
            if default is not None and self.parent is not None:
                self.bind(parameter.arg, self.parent.meaning_of(default))

    def bind_loop(self, target: ast.expr, items: ast.expr) -> None:
        if isinstance(target, ast.Name) and isinstance(items, (ast.List, ast.Set, ast.Tuple)):
            self.bind(target.id, UNBOUND.union(*map(self.meaning_of, items.elts)) or OTHER)
        else:
            super().bind_loop(target, items)

    def meaning_of(self, node: ast.expr) -> Meaning:
        if isinstance(node, ast.Attribute):
            return attribute_of(self.meaning_of(node.value), node.attr)
        if isinstance(node, ast.NamedExpr):
            return self.meaning_of(node.value)
        if isinstance(node, ast.Subscript):
            return self._item(node)
        return super().meaning_of(node)

    def _result_of(self, call: ast.Call) -> Meaning:
        function, first = self.meaning_of(call.func), call.args[0]
        if "builtins.getattr" in function and len(call.args) > 1:
            return attribute_of(self.meaning_of(first), literal_text(call.args[1]))
        if "builtins.vars" in function:
            return attribute_of(self.meaning_of(first), "__dict__")
        return super()._result_of(call)

    def _item(self, node: ast.Subscript) -> Meaning:
        key = literal_text(node.slice)
        owners = self.meaning_of(node.value) if key else UNBOUND
        if key and "sys.modules" in owners:
            return frozenset({key})
        names = [one.removesuffix("__dict__") for one in owners if one.endswith(".__dict__")]
        return frozenset(f"{name}{key}" for name in names) or OTHER
