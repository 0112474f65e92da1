"""The scopes of a file. The interpreter's `symtable` says which of them owns a name."""

from __future__ import annotations

import symtable

from .flow import Flow

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .flow import Reach

MODULE, CLASS, FUNCTION, COMPREHENSION, TYPE_SCOPE = range(5)
OWN, OUTER, GLOBAL, NONLOCAL = range(4)


def read_tables(source: bytes) -> dict[tuple[str, int], symtable.SymbolTable]:
    """The table of each `def` and `class`, by its name and line."""
    tables = [symtable.symtable(source, "<source>", "exec")]  # type: ignore[arg-type, unused-ignore]
    for table in tables:
        tables += table.get_children()
    return {
        (table.get_name(), table.get_lineno()): table
        for table in tables[1:]
        # A comprehension's table has a name that a function can have too, and a hidden parameter.
        if table.get_type() in ("function", "class") and ".0" not in table.get_identifiers()
    }


class Block:
    """A lambda, a comprehension and a list of type parameters need no table.

    They declare nothing, so they own just the names in `places`. Their tables could not be told
    apart either, as several can share a line, and each version of Python nests them in its own way.
    """

    def __init__(
        self,
        kind: int,
        parent: Block | None = None,
        table: symtable.SymbolTable | None = None,
        *,
        is_deferred: bool = False,
    ) -> None:
        self.kind = kind
        self.parent = parent
        self.table = table
        # Its code runs at some time after the scope around it has made it.
        self.is_deferred = is_deferred
        self.flow = Flow()
        self.made_at: int = parent.flow.now if parent else 0
        self.loop_start: int = (
            parent.flow.loop.start if parent and parent.flow.loop else self.made_at
        )
        # The number of its dotted name, or of that of the nearest named scope.
        self.container: int = parent.container if parent else 0
        self.is_local: bool = parent is not None and (parent.is_local or kind != CLASS)
        # It is a lambda or a generator, which is often run by the statement that makes it.
        self.is_lambda = False
        # The nearest class around it, which is the one that private names are mangled with.
        self.in_class: Block | None = self if kind == CLASS else parent and parent.in_class
        self.private = ""
        # Of a class: its number, and the names that its own body reads.
        self.number = 0
        self.read_keys: set[str] = set()
        self.places: dict[str, int] = {}
        # What other scopes bind here, through `global` or `nonlocal`.
        self.foreign: dict[str, Reach] = {}
        self.terms: dict[Any, int] = {}
        self.outer_terms: dict[str, int] = {}
        self.returned: set[int] = set()

    def key_of(self, name: str) -> str:
        if name[:2] != "__" or name[-2:] == "__" or not (self.in_class and self.in_class.private):
            return name
        return f"_{self.in_class.private}{name}"

    def place_of(self, key: str) -> int:
        place = self.places.get(key)
        if place is None:
            place = self.places[key] = self._ask_table(key)
        return place

    def _ask_table(self, key: str) -> int:
        if self.table is None:
            return OUTER if self.parent else OWN
        try:
            symbol = self.table.lookup(key)
        except KeyError:
            # Only a scope inside it uses the name.
            return OUTER
        if symbol.is_declared_global():
            return GLOBAL
        return NONLOCAL if symbol.is_nonlocal() else OWN if symbol.is_local() else OUTER

    def owner_of(self, key: str, module: Block) -> Block:
        """The scope that a binding made here belongs to."""
        place = self.place_of(key)
        if place != NONLOCAL:
            return module if place == GLOBAL else self
        outer = self.parent
        while outer and (outer.kind == CLASS or outer.place_of(key) != OWN):
            outer = outer.parent
        return outer or module
