"""Decides which definition a called object stands for. In doubt, it names none."""

from __future__ import annotations

import sys
from types import CodeType, FunctionType
from typing import Any

from .passive import (
    MOST_LAYERS,
    attributes_of,
    class_member,
    held_by,
    is_class,
    members_of,
    order_of,
    qualified_name_of,
    unbind,
)
from .sources import Defined, Sources, Target

CLASSES_KNOW_THEIR_LINE = sys.version_info >= (3, 13)


def _title_of(kind: object) -> tuple[str, str]:
    module = members_of(kind).get("__module__")
    return module if type(module) is str else "", qualified_name_of(kind)


def _is_closure(function: Any) -> bool:  # noqa: ANN401
    return bool(function.__code__.co_qualname.rpartition(".")[0].endswith("<locals>"))


class Targets:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        # The class statements that ran, by module and qualified name, then by first line.
        self._classes: dict[tuple[str, str], set[tuple[int, Target]]] = {}

    def note_class(self, module: str, name: str, body: CodeType) -> None:
        defined = self._sources.definition_of(body)
        if defined:
            statements = self._classes.setdefault((module, name), set())
            statements.add((body.co_firstlineno, defined.target))

    def of(self, callee: object, name: str) -> Target | None:
        """`name` is what the site calls it."""
        must_be_named = False
        for _ in range(MOST_LAYERS):
            callee = unbind(callee)
            if is_class(callee):
                return None if must_be_named else self._of_class(callee)
            own = self._definition_of(callee)
            # Only a closure can be a decorator's wrapper. Any other uses `wraps` for the docstring.
            if own and (own.name == name or not _is_closure(callee)):
                return own.target if own.name == name or not must_be_named else None
            wrapped = attributes_of(callee).get("__wrapped__")
            if wrapped is not None:
                if own and not any(one is unbind(wrapped) for one in held_by(callee)):
                    must_be_named = True
                callee = wrapped
                continue
            # A wrapper that does not use `wraps` still holds the function that it stands for.
            decorated = self._decorated_inside(callee)
            named = {one.target for one in decorated if one.name == name}
            if len(named) == 1:
                return named.pop()
            if decorated or must_be_named:
                return None
            if type(callee) is FunctionType:
                return own.target if own else None
            callee = class_member(type(callee), "__call__")
            if type(unbind(callee)) is not FunctionType:
                return None
            name = "__call__"
        return None

    def _definition_of(self, value: object) -> Defined | None:
        return self._sources.definition_of(value.__code__) if type(value) is FunctionType else None

    def _decorated_inside(self, wrapper: object) -> list[Defined]:
        """The decorated functions that it holds, also through further wrappers."""
        found = []
        seen = {id(wrapper)}
        waiting = [wrapper]
        while waiting and len(seen) < MOST_LAYERS:
            for held in held_by(waiting.pop()):
                if id(held) in seen:
                    continue
                seen.add(id(held))
                own = self._definition_of(held)
                if own and own.is_decorated:
                    found.append(own)
                if not own or _is_closure(held):
                    waiting.append(held)
        return found

    def _of_class(self, kind: object) -> Target | None:
        """A class that `type` made can have the module and the name of one that is written."""
        title = _title_of(kind)
        statements = list(self._classes.get(title, ()))
        if CLASSES_KNOW_THEIR_LINE:
            line = members_of(kind).get("__firstlineno__")
            statements = [one for one in statements if type(line) is int and one[0] == line]
        elif any(_title_of(base) == title for base in order_of(kind)[1:]):
            return None
        return statements[0][1] if len(statements) == 1 else None
