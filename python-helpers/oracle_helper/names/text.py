"""Finds in the source what the syntax tree gives no position for. Offsets count UTF-8 bytes."""

from __future__ import annotations

import ast
import re

from ..outline import encoding_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    Spot = tuple[int, int]

_WORD = re.compile(rb"#.*|[\w\x80-\xff]+")
_WORD_BYTE = re.compile(rb"[\w\x80-\xff]")
STRING = re.compile(rb"""#[^\n]*|(\w*)("{3}|'{3}|"|')((?:\\.|[^\\])*?)\2""", re.DOTALL)


def start_of(node: ast.stmt | ast.expr | ast.arg | ast.keyword | ast.pattern) -> Spot:
    return node.lineno, node.col_offset


def end_of(node: ast.stmt | ast.expr | ast.pattern) -> Spot:
    return node.end_lineno or node.lineno, node.end_col_offset or 0


def advance(spot: Spot, passed: bytes) -> Spot:
    lines = passed.count(b"\n")
    return spot[0] + lines, len(passed) - passed.rfind(b"\n") - 1 + (0 if lines else spot[1])


def parse_at(code: bytes, spot: Spot) -> ast.expr | None:
    """Parses an expression that stands inside a string, with its positions in the file."""
    try:
        tree = ast.parse(f"({code.decode()}\n)", mode="eval").body
    except (SyntaxError, ValueError):
        return None
    for node in ast.walk(tree):
        fields = vars(node)
        for line, offset in (("lineno", "col_offset"), ("end_lineno", "end_col_offset")):
            if line in fields:
                fields[offset] += spot[1] - 1 if fields[line] == 1 else 0
                fields[line] += spot[0] - 1
    return tree


class Text:
    def __init__(self, source: bytes) -> None:
        self.whole = source.decode(encoding_of(source), "replace").encode()
        self.lines = self.whole.splitlines()
        self.is_ascii = self.whole.isascii()

    def words_from(self, spot: Spot) -> Iterator[Spot]:
        """The names and keywords from there on. No string may come between them."""
        first, offset = spot
        for line in range(first, len(self.lines) + 1):
            for word in _WORD.finditer(self.lines[line - 1], offset):
                if not word[0].startswith(b"#"):
                    yield line, word.start()
            offset = 0

    def word_from(self, spot: Spot, passing: int = 0) -> Spot:
        words = self.words_from(spot)
        for _ in range(passing):
            next(words)
        return next(words)

    def word_before(self, spot: Spot) -> Spot:
        """The name that ends there."""
        line, offset = spot
        while offset and _WORD_BYTE.match(self.lines[line - 1], offset - 1):
            offset -= 1
        return line, offset

    def as_shown(self, line: int, offset: int) -> tuple[int, str]:
        """A name's column in code points from 1, and its letters before Python normalised them."""
        text = self.lines[line - 1]
        word = _WORD.match(text, offset)
        return len(text[:offset].decode(errors="replace")) + 1, word[0].decode() if word else ""

    def segment(self, node: ast.expr) -> bytes:
        last, end = end_of(node)
        lines = self.lines[node.lineno - 1 : last]
        lines[-1] = lines[-1][:end]
        return b"\n".join(lines)[node.col_offset :]

    def inside(self, node: ast.expr) -> tuple[bytes, Spot] | None:
        """The text of a string that is written in one piece and with no escape, and its start."""
        value = node.value if isinstance(node, ast.Constant) else None
        found = STRING.match(self.segment(node)) if isinstance(value, str) else None
        if not found or found[3] is None or found[3].decode() != value:
            return None
        return found[3], (node.lineno, node.col_offset + found.start(3))
