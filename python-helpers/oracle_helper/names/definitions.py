"""Walks the statements that define functions, classes and types."""

from __future__ import annotations

import ast
import sys

from ..scopes import parameters
from .blocks import CLASS, FUNCTION, OWN, TYPE_SCOPE, Block
from .tables import CALL, INHERIT, OPAQUE
from .targets import Targets
from .text import Text, start_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from symtable import SymbolTable
    from typing import Any

    Def = ast.FunctionDef | ast.AsyncFunctionDef

_ACCESSORS = ("getter", "setter", "deleter")
_TAKE_THE_CLASS = ("__new__", "__init_subclass__", "__class_getitem__")
_KEEP_THE_RECEIVER = {"classmethod", "property", "abstractmethod", "overload", *_ACCESSORS}


class Definitions(Targets):
    def __init__(
        self, text: Text, tables: dict[tuple[str, int], SymbolTable], is_stub: bool
    ) -> None:
        super().__init__(text)
        self.has_lazy_annotations = is_stub or sys.version_info >= (3, 14)
        self.class_blocks: list[Block] = []
        self._symbols = tables
        self._overloads: set[int] = set()

    def body(self, statements: list[ast.stmt]) -> None:
        flow = self.block.flow
        is_dead = flow.is_dead
        for node in statements:
            # Code that cannot be reached is still read as if it ran.
            flow.is_dead = False
            self.handlers.get(type(node), self.parts)(node)
            is_dead = is_dead or flow.is_dead
        flow.is_dead = is_dead

    def _enter_type_parameters(self, node: ast.stmt, name: str) -> None:
        declared = getattr(node, "type_params", ())
        if not declared:
            return
        block = self.block = Block(TYPE_SCOPE, self.block)
        container = self.tables.container(block.container, name)
        for one in declared:
            block.places[block.key_of(one.name)] = OWN
            spot = self.text.word_from(start_of(one))
            self.bind(
                one.name,
                frozenset({self.tables.binding("type", one.name, spot, container, True, 0)}),
            )
            for limit in ast.iter_child_nodes(one):
                if isinstance(limit, ast.expr):
                    self.annotation(limit, is_lazy=True)

    def _make_block(self, kind: int, node: Def | ast.ClassDef, binding: int) -> Block:
        table = self._symbols[node.name, node.lineno]
        block = Block(kind, self.block, table, is_deferred=kind == FUNCTION)
        block.container = self.tables.container(self.tables.bindings[binding][4], node.name)
        return block

    def on_TypeAlias(self, node: ast.stmt) -> None:
        outer, name = self.block, vars(node)["name"]
        self.bind(name.id, frozenset({self.define("type", name.id, start_of(name))}))
        self._enter_type_parameters(node, name.id)
        self.annotation(vars(node)["value"], is_lazy=True)
        self.block = outer

    def on_FunctionDef(self, node: Def) -> None:
        outer, is_async = self.block, isinstance(node, ast.AsyncFunctionDef)
        decorators = [self.expression(one, CALL) for one in node.decorator_list]
        words = set(map(self.last_word, decorators))
        self.defaults(node)
        details: dict[str, Any] = {"decorators": decorators, "keywords": []}
        if not words.isdisjoint(("property", "abstractproperty", *_ACCESSORS)):
            details["isProperty"] = True
        spot = self.text.word_from(start_of(node), 1 + is_async)
        binding = self.define("function", node.name, spot, details)

        self._enter_type_parameters(node, node.name)
        for annotation in (*(one.annotation for one in parameters(node)), node.returns):
            if annotation:
                self.annotation(annotation, is_lazy=self.has_lazy_annotations)
        around, self.block = self.block, outer

        before = outer.flow.get(outer.key_of(node.name))
        is_accessor = not words.isdisjoint(_ACCESSORS) and any(
            getattr(getattr(one, "value", None), "id", None) == node.name
            for one in node.decorator_list
        )
        self.bind(node.name, frozenset({binding}), keeps=is_accessor or before <= self._overloads)
        if "overload" in words:
            self._overloads.add(binding)

        self.block = around
        block = self._make_block(FUNCTION, node, binding)
        self.block = outer
        self.defer(
            block, lambda: self._function_body(node, details, self._receiver(node, outer, words))
        )

    on_AsyncFunctionDef = on_FunctionDef

    def _receiver(self, node: Def, outer: Block, decorators: set[str]) -> dict[str, object] | int:
        """What a method's first parameter is. The body of a class can hold plain functions too."""
        first = [*node.args.posonlyargs, *node.args.args][:1]
        key = outer.key_of(node.name)
        if outer.kind != CLASS or not first or outer.place_of(key) != OWN:
            return 0
        takes_class = "classmethod" in decorators or node.name in _TAKE_THE_CLASS
        if "staticmethod" in decorators and node.name != "__new__":
            return 0
        is_plain = decorators <= _KEEP_THE_RECEIVER and key not in outer.read_keys
        last = self.tables.bindings[max(outer.flow.get(key))]
        wrapper = -last[6] if last[0] == "field" and isinstance(last[6], int) else OPAQUE
        if self.last_word(wrapper) == "staticmethod":
            return 0
        if not (is_plain or takes_class or first[0].arg in ("self", "cls")):
            return 0
        return {"class": outer.number, "isClass": takes_class or first[0].arg == "cls"}

    def _function_body(self, node: Def, details: dict[str, Any], receiver: object) -> None:
        block, given = self.block, node.args
        by_keyword = {*given.args, *given.kwonlyargs}
        for index, one in enumerate(parameters(node)):
            binding = self.define("parameter", one.arg, start_of(one), 0 if index else receiver)
            self.bind(one.arg, frozenset({binding}))
            if one in by_keyword:
                details["keywords"].append((block.key_of(one.arg), binding))
            if index == 0 and one is not given.vararg:
                details["first"] = binding
        self.body(node.body)
        if block.flow.is_dead and len(block.returned) == 1 and isinstance(node, ast.FunctionDef):
            details["returns"] = min(block.returned)

    def on_Return(self, node: ast.Return) -> None:
        self.block.returned.add(self.expression(node.value) if node.value else OPAQUE)
        self.block.flow.is_dead = True

    def on_ClassDef(self, node: ast.ClassDef) -> None:
        outer = self.block
        decorators = [self.expression(one, CALL) for one in node.decorator_list]
        number = len(self.tables.classes)
        binding = self.define("class", node.name, self.text.word_from(start_of(node), 1), number)
        self._enter_type_parameters(node, node.name)
        bases = [self.expression(base, INHERIT) for base in node.bases]
        metaclass = None
        for keyword in node.keywords:
            value = self.keyword(keyword, OPAQUE)
            metaclass = value if keyword.arg in ("metaclass", None) else metaclass

        block = self.block = self._make_block(CLASS, node, binding)
        block.number, block.private = number, node.name.lstrip("_")
        block.is_local = bool(self.tables.bindings[binding][5])
        self.class_blocks.append(block)
        self.tables.classes.append(
            {
                "binding": binding,
                "line": node.lineno,
                "container": block.container,
                "isLocal": block.is_local,
                "decorators": decorators,
                "bases": bases,
                "metaclass": metaclass,
            }
        )
        self.body(node.body)
        self.block = outer
        self.bind(node.name, frozenset({binding}))
