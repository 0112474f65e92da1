"""The fixture's files, as the traced process knows them."""

from __future__ import annotations

# Bound now, since a test may replace them in their modules.
from marshal import load, loads
from os import getcwd, sep
from os.path import normpath
from types import CodeType
from typing import NamedTuple

from .plan import Call, Definition, Point

# A definition's file, line and column.
Target = tuple[str, int, int]


class Source(NamedTuple):
    file: str
    calls: dict[Point, Call]
    definitions: dict[tuple[int, str], Definition]


class Defined(NamedTuple):
    target: Target
    name: str
    is_decorated: bool


class Sources:
    def __init__(self, plan: str) -> None:
        with open(plan, "rb") as file:
            self._plans: dict[str, tuple[str, bytes]] = load(file)
        self._known: dict[str, Source | None] = {}

    def at(self, path: str) -> Source | None:
        if path not in self._known:
            found = self._plans.get(normpath(path)) or self._plans.get(_from_here(path))
            self._known[path] = Source(found[0], *loads(found[1])) if found else None
        return self._known[path]

    def definition_of(self, code: CodeType) -> Defined | None:
        """A lambda has none. Nor has code that was compiled from a string."""
        source = self.at(code.co_filename)
        found = source.definitions.get((code.co_firstlineno, code.co_name)) if source else None
        if source is None or found is None:
            return None
        return Defined((source.file, *found[0]), code.co_name, found[1])


def _from_here(path: str) -> str:
    try:
        return normpath(getcwd() + sep + path)
    except OSError:
        return path
