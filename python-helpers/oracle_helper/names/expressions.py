"""Walks an expression in the order that it runs, and gives the term for its value."""

from __future__ import annotations

import ast
import sys
from ast import BinOp, Constant, Name
from functools import cache

from .blocks import TYPE_SCOPE, Block
from .fstrings import expressions_in
from .lookup import Lookup
from .tables import INHERIT, LITERAL, OPAQUE, READ, TYPE
from .text import Text, end_of, parse_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable


TYPING = ("typing", "typing_extensions")


@cache
def _handlers_of(walker: type) -> list[tuple[type, str]]:
    names = [name for name in dir(walker) if name[:3] == "on_" and hasattr(ast, name[3:])]
    return [(getattr(ast, name[3:]), name) for name in names]


class Expressions(Lookup):
    """A method `on_X` walks the nodes of the class `ast.X`."""

    def __init__(self, text: Text) -> None:
        super().__init__(text)
        walker: type = type(self)
        self.handlers: dict[type, Callable[..., Any]] = {
            kind: getattr(self, name) for kind, name in _handlers_of(walker)
        }
        self.has_walrus = b":=" in text.whole
        self.has_typing = b"typing" in text.whole
        self.is_optional = False

    def expression(self, node: ast.expr, role: int = READ) -> int:
        if type(node) is Name:
            block = self.block
            term = block.outer_terms.get(node.id) or self.read(node.id, role)
            self.sites += (node.lineno, node.col_offset + 1, block.container, role, term)
            return term
        if type(node) is Constant and role != TYPE:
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
        name, block = node.attr, self.block
        term = self.tables.term(
            "member", name, block.key_of(name) if name[0] == "_" else name, owner
        )
        line, offset = self.spot_of_member(node)
        self.sites += (line, offset + 1, block.container, role, term)
        return term

    def spot_of_member(self, node: ast.Attribute) -> tuple[int, int]:
        if self.text.is_ascii:
            return node.end_lineno or 0, (node.end_col_offset or 0) - len(node.attr)
        return self.text.word_before(end_of(node))

    def on_Subscript(self, node: ast.Subscript, role: int) -> int:
        is_type = role in (TYPE, INHERIT)
        owner = self.expression(node.value, role if is_type else READ)
        is_form = not is_type and self.has_typing and self.imported_from(owner) in TYPING
        word = self.last_word(owner) if is_type or is_form else "Literal"
        if word == "Annotated" and isinstance(node.slice, ast.Tuple):
            for index, item in enumerate(node.slice.elts):
                self.expression(item, READ if index else TYPE)
        else:
            self.expression(node.slice, READ if word == "Literal" else TYPE)
        # `Base[T]` as a base is `Base`.
        return owner if role == INHERIT else OPAQUE

    def on_BinOp(self, node: ast.expr, role: int) -> int:
        # A long chain of operators is a very deep tree.
        operands, role = [], TYPE if role == TYPE else READ
        while type(node) is BinOp:
            operands.append(node.right)
            node = node.left
        operands.append(node)
        for operand in reversed(operands):
            if role == TYPE or type(operand) is not Constant:
                self.expression(operand, role)
        return OPAQUE

    def on_Compare(self, node: ast.Compare, role: int) -> int:
        self.expression(node.left)
        return self._until_decided(node.comparators)

    def on_UnaryOp(self, node: ast.UnaryOp, role: int) -> int:
        self.expression(node.operand)
        return OPAQUE

    def on_Starred(self, node: ast.Starred, role: int) -> int:
        return self.parts(node, TYPE if role == TYPE else READ)

    def on_List(self, node: ast.List | ast.Tuple | ast.Set, role: int) -> int:
        for item in node.elts:
            if role == TYPE:
                self.expression(item, TYPE)
            elif type(item) is not Constant:
                self.expression(item)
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

    def _until_decided(self, parts: list[ast.expr]) -> int:
        """Only the first part is sure to run."""
        self.expression(parts[0])
        around, self.is_optional = self.is_optional, True
        for part in parts[1:]:
            self.expression(part)
        self.is_optional = around
        return OPAQUE

    def on_BoolOp(self, node: ast.BoolOp, role: int) -> int:
        return self._until_decided(node.values)

    def on_IfExp(self, node: ast.IfExp, role: int) -> int:
        return self._until_decided([node.test, node.body, node.orelse])

    def on_Yield(self, node: ast.expr, role: int) -> int:
        self.block.returned.add(OPAQUE)
        return self.parts(node)

    on_YieldFrom = on_Yield
