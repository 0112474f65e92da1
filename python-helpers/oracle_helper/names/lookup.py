"""Binds names in their scopes, and says which bindings a name that is read can mean."""

from __future__ import annotations

import builtins

from .blocks import CLASS, FUNCTION, GLOBAL, MODULE, OWN, TYPE_SCOPE, Block
from .flow import ANY_NAME, UNBOUND
from .tables import CALL, LITERAL, OPAQUE, TYPE, Tables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

    from .flow import Reach
    from .text import Spot, Text

# Beside the built-ins: what `site` adds, what only Windows has, and what every module is given.
PROVIDED = frozenset(
    (
        *set(dir(builtins)) - {"_"},
        *("copyright", "credits", "exit", "help", "license", "quit", "WindowsError"),
        *("__annotations__", "__builtins__", "__cached__", "__file__", "__path__"),
    )
)
_GIVEN_TO_CLASSES = ("__module__", "__qualname__")


class Lookup:
    def __init__(self, text: Text) -> None:
        self.text = text
        self.tables = Tables()
        self.sites = self.tables.sites
        self.block = self.module = Block(MODULE)
        # Bindings that only a type checker sees. A later one does not replace them.
        self.declarations: set[int] = set()
        self.homes: dict[int, tuple[Block, str]] = {}
        # A comprehension or a lambda has the container of what is around it, and not its variables.
        self._scopes: dict[Block, int] = {}
        self.is_hinted = False
        self.uses_of_all = 0
        self._later: list[tuple[Block, bool, Callable[[], object]]] = []
        self._reads: list[tuple[Block, list[Any]]] = []
        # The globals that this file defines, and whether each may hold a function of its own.
        self._own_keys: dict[str, bool] = {}

    def defer(self, block: Block, work: Callable[[], object]) -> None:
        """Walks a body once the scopes around it have made all their bindings."""
        self._later.append((block, self.is_hinted, work))

    def walk_deferred(self) -> None:
        for self.block, is_hinted, work in self._later:  # noqa: B020
            self.is_hinted = is_hinted and self.block.kind == TYPE_SCOPE
            work()
        self._later.clear()
        for owner, term in self._reads:
            term[3] = sorted(term[3] | owner.foreign.get(term[2], term[3]))

    def site(self, spot: Spot, role: int, term: int) -> None:
        self.sites += (spot[0], spot[1] + 1, self.block.container, role, term)

    def define(self, kind: str, name: str, spot: Spot, details: object = 0) -> int:
        """Makes a binding of this scope's name, which `bind` then puts into effect."""
        key = self.block.key_of(name)
        owner = self.block.owner_of(key, self.module)
        self.homes[len(self.tables.bindings)] = (owner, key)
        if owner.kind == MODULE and kind != "import":
            is_plain = kind == "variable" and details in (None, OPAQUE, LITERAL)
            self._own_keys[key] = self._own_keys.get(key, False) or not is_plain
        if owner.kind == CLASS:
            kind = {"variable": "field", "function": "method"}.get(kind, kind)
        scope = int(owner.is_local)
        if scope and owner.kind != CLASS:
            scope = self._scopes.setdefault(owner, len(self._scopes) + 2)
        return self.tables.binding(kind, name, spot, owner.container, scope, details)

    def bind(self, name: str, reach: Reach, *, keeps: bool = False) -> None:
        """With `keeps`, the earlier bindings can still be meant."""
        block = self.block
        key = block.key_of(name)
        self.uses_of_all += key == "__all__"
        owner = block.owner_of(key, self.module)
        if owner is not block:
            owner.foreign[key] = owner.foreign.get(key, reach) | reach
            return
        if self.is_hinted and reach is not UNBOUND:
            self.declarations |= reach
        if keeps:
            reach |= block.flow.get(key)
        elif self.declarations:
            reach |= block.flow.get(key) & self.declarations
        block.flow.bind(key, reach)

    def bind_any_name(self, details: dict[str, object], spot: Spot) -> None:
        """A star import stands in front of whatever each name was bound to."""
        flow = self.module.flow
        made: dict[Reach, Reach] = {}
        for key, before in list(flow.state.items()):
            if before not in made:
                own = {**details, "before": sorted(before)}
                made[before] = frozenset(
                    {self.tables.binding("star", ANY_NAME, spot, 0, False, own)}
                )
            flow.bind(key, made[before] | (before & self.declarations))

    def read(self, name: str, role: int) -> int:
        """The term for a name that is read at this point."""
        block = self.block
        if name == "__all__":
            self.uses_of_all += 1
        key = block.key_of(name) if name[:2] == "__" else name
        if block.places.get(key) != OWN and block.place_of(key) != OWN:
            term = self._read_outside(block, name, key, role)
            if block.is_deferred:
                block.outer_terms[name] = term
            return term
        if block.kind == FUNCTION:
            # Most names are a function's own, and are read again while the same bindings reach.
            flow = block.flow
            term = block.terms.get((name, key, flow.state.get(key), OPAQUE, flow.loop), OPAQUE)
            if term:
                return term
        return self._read_now(block, name, key, role)

    def _read_now(self, owner: Block, name: str, key: str, role: int) -> int:
        flow = owner.flow
        reach = flow.state.get(key) or flow.state[ANY_NAME]
        behind = OPAQUE
        if owner.kind == CLASS:
            owner.read_keys.add(key)
            # A class's own name that is not bound yet is looked for in the module alone.
            behind = self._read_outside(owner, name, key, role, True) if 0 in reach else OPAQUE
        elif owner.kind == MODULE and key in self._own_keys and role != TYPE:
            if role == CALL or self._own_keys[key]:
                flow.moments.append(flow.now)
        return self._term(owner, name, key, reach, behind, flow.loop)

    def _read_outside(
        self, start: Block, name: str, key: str, role: int, is_global: bool = False
    ) -> int:
        # `late` is the outermost scope on the way that does not run at once.
        inner, late, sees_class = start, None, True
        while (outer := inner.parent) is not None:
            late = inner if inner.is_deferred else late
            sees_class = sees_class and inner.kind == TYPE_SCOPE
            if inner is start or inner.kind != CLASS:
                is_global = is_global or inner.place_of(key) == GLOBAL
            if outer.kind == CLASS and not sees_class:
                if key == "__class__" and not is_global:
                    return self.tables.term("class", name, outer.number)
            elif outer.kind == MODULE or (not is_global and outer.place_of(key) == OWN):
                if late:
                    return self._read_late(inner, outer, name, key, late)
                return self._read_now(outer, name, key, role)
            inner = outer
        return OPAQUE

    def _read_late(self, inner: Block, owner: Block, name: str, key: str, late: Block) -> int:
        """For code that `owner` made as `inner`, and that runs at some later time."""
        flow = owner.flow
        if owner.kind == CLASS:
            return self._read_annotated(inner, owner, name, key)
        if owner.kind != MODULE or late.is_lambda:
            reach = flow.at(key, inner.made_at) | flow.bound_after(key, inner.loop_start)
            if owner.kind == MODULE and 0 not in flow.get(key):
                reach -= UNBOUND
        else:
            reach = flow.get(key)
            if late.kind != TYPE_SCOPE:
                reach |= flow.held_at_moments(key, inner.loop_start)
        return self._term(owner, name, key, reach, OPAQUE, None)

    def _read_annotated(self, inner: Block, owner: Block, name: str, key: str) -> int:
        """An annotation in a class. Checkers and Pythons disagree on a name that it binds later."""
        before, last = owner.flow.at(key, inner.made_at), owner.flow.get(key)
        if 0 not in before:
            return self._term(owner, name, key, before, OPAQUE, None)
        outside = Block(TYPE_SCOPE, owner.parent, is_deferred=True)
        outside.made_at, outside.loop_start = owner.made_at, owner.loop_start
        behind = self._read_outside(outside, name, key, TYPE)
        if last - UNBOUND <= self.declarations:
            return behind
        own = self._term(owner, name, key, last - UNBOUND, OPAQUE, None)
        return self.tables.term("either", name, own, behind)

    def _term(
        self, owner: Block, name: str, key: str, reach: Reach, behind: int, loop: object
    ) -> int:
        same = (name, key, reach, behind, loop)
        number = owner.terms.get(same)
        if number is None:
            number = owner.terms[same] = len(self.tables.terms)
            row = ["local", name, key, reach, behind]
            if owner.kind == MODULE:
                is_given = key in _GIVEN_TO_CLASSES and self.block.kind == CLASS
                row = ["global", name, key, reach, int(is_given or key in PROVIDED)]
            self.tables.terms.append(row)
            self._reads.append((owner, row))
            if loop and owner.flow.loop:
                owner.flow.loop.reads.append(row)
        return number

    def only_binding(self, term: int) -> list[Any] | None:
        """The row of the one binding that a plain name has here, so far."""
        row = self.tables.terms[max(term, OPAQUE)]
        is_one = row[0] in ("local", "global") and len(row[3]) == 1
        return self.tables.bindings[min(row[3])] if is_one else None

    def last_word(self, term: int) -> str:
        """What a dotted name ends in. For an import under another name, that is the original."""
        row = self.only_binding(term)
        if row and row[0] == "import":
            return str(row[6].get("name", ""))
        return str(self.tables.terms[term][1]) if term > 1 else ""

    def imported_from(self, term: int) -> str:
        """The module that a name, or the first part of a dotted one, is imported from."""
        row = self.tables.terms[max(term, OPAQUE)]
        binding = self.only_binding(row[3] if row[0] == "member" else term)
        is_import = binding is not None and binding[0] == "import" and not binding[6]["level"]
        return str(binding[6]["module"]) if binding and is_import else ""
