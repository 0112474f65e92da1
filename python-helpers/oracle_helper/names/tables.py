"""The rows of the answer. `libs/languages/python/references/tables.ts` describes each."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .text import Spot, Text

IMPORT, CALL, READ, WRITE, TYPE, INHERIT = range(6)
# The first two terms. A number below 0 is the call of the term with its absolute value.
OPAQUE, LITERAL = range(2)
SITE_FIELDS = 5


class Tables:
    def __init__(self) -> None:
        self.bindings: list[list[Any]] = [["unbound"], ["changed"]]
        self.terms: list[list[Any]] = [["opaque"], ["literal"]]
        self.sites: list[int] = []
        self.containers: list[str] = [""]
        self.classes: list[dict[str, Any]] = []
        self.patches: dict[tuple[int, str | None], None] = {}
        self._numbers: dict[tuple[object, ...], int] = {}

    def binding(
        self, kind: str, name: str, spot: Spot, container: int, scope: int, details: object
    ) -> int:
        self.bindings.append([kind, name, spot[0], spot[1] + 1, container, int(scope), details])
        return len(self.bindings) - 1

    def term(self, *row: object) -> int:
        number = self._numbers.get(row)
        if number is None:
            number = self._numbers[row] = len(self.terms)
            self.terms.append(list(row))
        return number

    def container(self, outer: int, name: str) -> int:
        self.containers.append(f"{self.containers[outer]}.{name}" if outer else name)
        return len(self.containers) - 1

    def count_code_points(self, text: Text) -> None:
        """Up to here a column counted bytes, and a name was as Python normalises it."""
        wide = {number for number, line in enumerate(text.lines, 1) if not line.isascii()}
        for row in self.bindings[2:]:
            if row[2] in wide:
                row[3], spelling = text.as_shown(row[2], row[3] - 1)
                row[1] = spelling or row[1]
        sites = self.sites
        for at in range(0, len(sites), SITE_FIELDS):
            if sites[at] in wide:
                sites[at + 1], spelling = text.as_shown(sites[at], sites[at + 1] - 1)
                tag, name, *rest = self.terms[sites[at + 4]]
                if spelling != name:
                    sites[at + 4] = len(self.terms)
                    self.terms.append([tag, spelling, *rest])
