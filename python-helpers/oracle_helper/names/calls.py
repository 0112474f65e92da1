"""Walks a call. A few functions do something to names, or give a thing that is known."""

from __future__ import annotations

import ast
from ast import Name

from ..literals import literal_text
from .expressions import TYPING, Expressions
from .tables import CALL, LITERAL, OPAQUE, READ, TYPE
from .text import start_of

_SPECIAL = {"setattr", "delattr", "super", "type"}


class Calls(Expressions):
    def on_Call(self, node: ast.Call, role: int) -> int:
        callee = self.expression(node.func, CALL)
        if self.has_typing and self._quoting_call(node, callee):
            return OPAQUE
        given = [*map(self.expression, node.args)]
        for keyword in node.keywords:
            self.keyword(keyword, callee)
        name = node.func.id if type(node.func) is Name else ""
        if name in _SPECIAL or given == [LITERAL]:
            return self._special_call(node, name, callee, given)
        return -callee if callee > LITERAL else OPAQUE

    def _quoting_call(self, node: ast.Call, callee: int) -> bool:
        """Walks a call of `cast` or `TypeVar`, whose arguments are types."""
        word = self.last_word(callee)
        if word not in ("cast", "TypeVar") or self.imported_from(callee) not in TYPING:
            return False
        for index, argument in enumerate(node.args):
            self.expression(argument, TYPE if (index == 0) == (word == "cast") else READ)
        for keyword in node.keywords:
            self.keyword(keyword, callee, TYPE if word == "TypeVar" else READ)
        return True

    def _special_call(self, node: ast.Call, name: str, callee: int, given: list[int]) -> int:
        if name in ("setattr", "delattr") and len(given) > 1:
            self.tables.patches[given[0], literal_text(node.args[1])] = None
        module = literal_text(node.args[0]) if given == [LITERAL] else None
        if (
            module
            and module[0] != "."
            and self.last_word(callee) in ("import_module", "importorskip")
        ):
            return self.tables.term("loaded", "", module, callee)
        if name == "type" and len(given) == 1:
            return self.tables.term("type", "", given[0], callee)
        around = self.block.in_class
        if name == "super" and around and self.block is not around:
            return self.tables.term("super", "", callee, around.number, *given[:2])
        return -callee if callee > LITERAL else OPAQUE

    def keyword(self, node: ast.keyword, callee: int, role: int = READ) -> int:
        if node.arg:
            self.site(start_of(node), READ, self.tables.term("keyword", node.arg, node.arg, callee))
        return self.expression(node.value, role)
