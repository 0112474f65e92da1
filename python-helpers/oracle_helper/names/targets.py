"""Walks what is assigned to or deleted, and the expressions that bind names or have a scope."""

from __future__ import annotations

import ast

from ..literals import literal_text
from ..scopes import own_nodes, parameters, target_names
from .blocks import COMPREHENSION, FUNCTION, OWN, Block
from .calls import Calls
from .flow import UNBOUND
from .tables import LITERAL, OPAQUE, WRITE
from .text import start_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..scopes import Function

    Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


class Targets(Calls):
    def assign(self, target: ast.expr, value: int) -> None:
        if isinstance(target, ast.Name):
            binding = self.define("variable", target.id, start_of(target), value)
            self.bind(target.id, frozenset({binding}))
        elif isinstance(target, (ast.Tuple, ast.List)):
            for part in target.elts:
                self.assign(part, OPAQUE)
        elif isinstance(target, ast.Starred):
            self.assign(target.value, LITERAL)
        elif isinstance(target, ast.Attribute):
            self._assign_member(target)
        elif isinstance(target, ast.Subscript):
            self._assign_item(target)

    def _assign_item(self, target: ast.Subscript) -> None:
        """An item of `__dict__` is a member, and one of `sys.modules` is a module."""
        term = self.tables.terms[max(self.expression(target.value), OPAQUE)]
        self.expression(target.slice)
        key = literal_text(target.slice)
        if key and term[0] == "member" and term[2] == "__dict__":
            self.tables.patches[term[3], key] = None
        elif key and term[0] == "member" and term[2] == "modules":
            self.tables.patches[self.tables.term("module", "", key, 0), None] = None

    def _assign_member(self, target: ast.Attribute) -> None:
        owner = self.expression(target.value)
        row = self.only_binding(owner)
        receiver = row[6] if row and row[0] == "parameter" else None
        if not receiver or target.attr == "__class__":
            self.tables.patches[owner, self.block.key_of(target.attr)] = None
            self.member(target, owner, WRITE)
            return
        home = self.tables.classes[receiver["class"]]
        details = {**receiver, "key": self.block.key_of(target.attr), "site": self.block.container}
        spot = self.spot_of_member(target)
        self.tables.binding("field", target.attr, spot, home["container"], home["isLocal"], details)

    def delete(self, target: ast.expr) -> None:
        if isinstance(target, (ast.Tuple, ast.List)):
            for part in target.elts:
                self.delete(part)
            return
        term = self.expression(target, WRITE)
        if isinstance(target, ast.Name):
            self.bind(target.id, UNBOUND)
        elif isinstance(target, ast.Attribute):
            _, _, key, owner = self.tables.terms[term]
            self.tables.patches[owner, key] = None

    def on_NamedExpr(self, node: ast.NamedExpr, role: int) -> int:
        value, inner = self.expression(node.value), self.block
        while self.block.kind == COMPREHENSION and self.block.parent:
            self.block = self.block.parent
        binding = self.define("variable", node.target.id, start_of(node.target), value)
        keeps = self.is_optional or self.block is not inner
        self.bind(node.target.id, frozenset({binding}), keeps=keeps)
        self.block = inner
        return value

    def defaults(self, function: Function) -> None:
        for default in (*function.args.defaults, *function.args.kw_defaults):
            if default:
                self.expression(default)

    def on_Lambda(self, node: ast.Lambda, role: int) -> int:
        self.defaults(node)
        block = Block(FUNCTION, self.block, is_deferred=True)
        block.is_lambda = True

        def walk() -> None:
            for target in self._walrus_targets(node):
                block.places[block.key_of(target)] = OWN
            for one in parameters(node):
                block.places[block.key_of(one.arg)] = OWN
                self.bind(one.arg, frozenset({self.define("parameter", one.arg, start_of(one))}))
            self.expression(node.body)

        self.defer(block, walk)
        return OPAQUE

    def _walrus_targets(self, node: ast.expr) -> list[str]:
        inside = own_nodes(node) if self.has_walrus else ()
        return [one.target.id for one in inside if isinstance(one, ast.NamedExpr)]

    def on_ListComp(self, node: Comprehension, role: int) -> int:
        self.expression(node.generators[0].iter)
        is_lazy = isinstance(node, ast.GeneratorExp)
        outer = self.block
        block = Block(COMPREHENSION, outer, is_deferred=is_lazy and not self._walrus_targets(node))
        block.is_lambda = True
        for loop in node.generators:
            block.places.update({block.key_of(name): OWN for name in target_names(loop.target)})

        def walk() -> None:
            for index, loop in enumerate(node.generators):
                if index:
                    self.expression(loop.iter)
                self.assign(loop.target, OPAQUE)
                for condition in loop.ifs:
                    self.expression(condition)
            self.parts(node)

        if block.is_deferred:
            self.defer(block, walk)
        else:
            self.block = block
            walk()
            self.block = outer
        return OPAQUE if is_lazy else LITERAL

    on_SetComp = on_DictComp = on_GeneratorExp = on_ListComp
