"""Walks an expression in the order that it runs, and gives the term for its value."""

from __future__ import annotations

import ast
import sys

from ..literals import literal_text
from ..scopes import own_nodes, parameters, target_names
from .blocks import COMPREHENSION, FUNCTION, OWN, TYPE_SCOPE, Block
from .flow import UNBOUND
from .fstrings import expressions_in
from .lookup import Lookup
from .tables import CALL, INHERIT, LITERAL, OPAQUE, READ, TYPE, WRITE
from .text import Text, end_of, parse_at, start_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

    from ..scopes import Function

    Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


class Expressions(Lookup):
    """A method `on_X` walks the nodes of the class `ast.X`."""

    def __init__(self, text: Text) -> None:
        super().__init__(text)
        self.handlers: dict[type, Callable[..., Any]] = {
            getattr(ast, name[3:]): getattr(self, name)
            for name in dir(self)
            if name.startswith("on_") and hasattr(ast, name[3:])
        }
        self._has_walrus = b":=" in text.whole
        self._is_optional = False

    def expression(self, node: ast.expr, role: int = READ) -> int:
        if type(node) is ast.Name:
            block = self.block
            term = block.outer_terms.get(node.id) or self.read(node.id, role)
            self.sites += (node.lineno, node.col_offset + 1, block.container, role, term)
            return term
        if type(node) is ast.Constant and role != TYPE:
            return LITERAL if isinstance(node.value, (str, bytes)) else OPAQUE
        handler = self.handlers.get(type(node))
        return handler(node, role) if handler else self.parts(node)

    def parts(self, node: ast.AST, role: int = READ) -> int:
        for child in ast.iter_child_nodes(node):
            if isinstance(child, ast.expr):
                self.expression(child, role)
        return OPAQUE

    def annotation(self, node: ast.expr, *, is_lazy: bool) -> None:
        if is_lazy:
            block = Block(TYPE_SCOPE, self.block, is_deferred=True)
            self.defer(block, lambda: self.expression(node, TYPE))
        else:
            self.expression(node, TYPE)

    def on_Constant(self, node: ast.Constant, role: int) -> int:
        """Only for one in an annotation."""
        if (inside := self.text.inside(node)) and (quoted := parse_at(*inside)):
            is_late = self.block.kind == TYPE_SCOPE and self.block.is_deferred
            self.annotation(quoted, is_lazy=not is_late)
        return OPAQUE

    def on_Attribute(self, node: ast.Attribute, role: int) -> int:
        return self.member(node, self.expression(node.value), role)

    def member(self, node: ast.Attribute, owner: int, role: int) -> int:
        term = self.tables.term("member", node.attr, self.block.key_of(node.attr), owner)
        self.site(self.spot_of_member(node), role, term)
        return term

    def spot_of_member(self, node: ast.Attribute) -> tuple[int, int]:
        line, end = end_of(node)
        if self.text.is_ascii:
            return line, end - len(node.attr)
        return self.text.word_before((line, end))

    def on_Call(self, node: ast.Call, role: int) -> int:
        callee = self.expression(node.func, CALL)
        given = [self.expression(argument) for argument in node.args]
        if node.keywords:
            self.keywords(node.keywords, callee)
        name = node.func.id if type(node.func) is ast.Name else ""
        if name in ("setattr", "delattr") and len(given) > 1:
            self.tables.patches[given[0], literal_text(node.args[1])] = None
        module = literal_text(node.args[0]) if given == [LITERAL] else None
        if (
            module
            and module[0] != "."
            and self.last_word(callee) in ("import_module", "importorskip")
        ):
            return self.tables.term("loaded", "", module, callee)
        around = self.block.in_class
        if name == "super" and around and self.block is not around:
            return self.tables.term("super", "", callee, around.number, *given[:2])
        return -callee if callee > LITERAL else OPAQUE

    def keywords(self, keywords: list[ast.keyword], callee: int) -> None:
        for keyword in keywords:
            if keyword.arg:
                term = self.tables.term("keyword", keyword.arg, keyword.arg, callee)
                self.site(start_of(keyword), READ, term)
            self.expression(keyword.value)

    def on_Subscript(self, node: ast.Subscript, role: int) -> int:
        is_type = role in (TYPE, INHERIT)
        owner = self.expression(node.value, role if is_type else READ)
        word = self.last_word(owner) if is_type else "Literal"
        if word == "Annotated" and isinstance(node.slice, ast.Tuple):
            for index, item in enumerate(node.slice.elts):
                self.expression(item, READ if index else TYPE)
        else:
            self.expression(node.slice, READ if word == "Literal" else TYPE)
        # `Base[T]` as a base is `Base`.
        return owner if role == INHERIT else OPAQUE

    def on_BinOp(self, node: ast.expr, role: int) -> int:
        # A long chain of operators is a very deep tree.
        operands = []
        while type(node) is ast.BinOp:
            operands.append(node.right)
            node = node.left
        for operand in (node, *reversed(operands)):
            self.expression(operand, TYPE if role == TYPE else READ)
        return OPAQUE

    def on_Compare(self, node: ast.Compare, role: int) -> int:
        for operand in (node.left, *node.comparators):
            self.expression(operand)
        return OPAQUE

    def on_UnaryOp(self, node: ast.UnaryOp, role: int) -> int:
        self.expression(node.operand)
        return OPAQUE

    def on_Starred(self, node: ast.Starred, role: int) -> int:
        return self.parts(node, TYPE if role == TYPE else READ)

    def on_List(self, node: ast.List | ast.Tuple | ast.Set, role: int) -> int:
        for item in node.elts:
            self.expression(item, TYPE if role == TYPE else READ)
        return LITERAL

    on_Tuple = on_Set = on_List

    def on_Dict(self, node: ast.Dict, role: int) -> int:
        for key, value in zip(node.keys, node.values):
            if key:
                self.expression(key)
            self.expression(value)
        return LITERAL

    def on_JoinedStr(self, node: ast.JoinedStr, role: int) -> int:
        for part in node.values if sys.version_info >= (3, 12) else expressions_in(node, self.text):
            self.expression(part)
        return LITERAL

    def on_BoolOp(self, node: ast.BoolOp | ast.IfExp, role: int) -> int:
        first, *rest = (
            node.values if isinstance(node, ast.BoolOp) else (node.test, node.body, node.orelse)
        )
        self.expression(first)
        around, self._is_optional = self._is_optional, True
        for part in rest:
            self.expression(part)
        self._is_optional = around
        return OPAQUE

    on_IfExp = on_BoolOp

    def on_Yield(self, node: ast.expr, role: int) -> int:
        self.block.returned.add(OPAQUE)
        return self.parts(node)

    on_YieldFrom = on_Yield

    def on_NamedExpr(self, node: ast.NamedExpr, role: int) -> int:
        value, inner = self.expression(node.value), self.block
        while self.block.kind == COMPREHENSION and self.block.parent:
            self.block = self.block.parent
        binding = self.define("variable", node.target.id, start_of(node.target), value)
        keeps = self._is_optional or self.block is not inner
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
        inside = own_nodes(node) if self._has_walrus else ()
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
        else:
            self.parts(target)

    def _assign_member(self, target: ast.Attribute) -> None:
        owner = self.expression(target.value)
        row = self.only_binding(owner)
        receiver = row[6] if row and row[0] == "parameter" else None
        if not receiver:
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
        self.expression(target, WRITE)
        if isinstance(target, ast.Name):
            self.bind(target.id, UNBOUND)
