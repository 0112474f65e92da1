"""Finds the expressions of an f-string. Before 3.12 the tree's positions for them are guesses."""

from __future__ import annotations

import ast
import re

from .text import STRING, Text, advance, parse_at, start_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_IN_TEXT = re.compile(rb"\\\\|\\N\{[^}]*\}|[{}]")
_IN_RAW_TEXT = re.compile(rb"[{}]")
_IN_CODE = re.compile(rb"""("{3}|'{3}|"|').*?\1|[!=<>]=|[][(){}!:=]""", re.DOTALL)


def _end_of_code(body: bytes, start: int) -> int:
    depth = 0
    for token in _IN_CODE.finditer(body, start):
        if depth == 0 and token[0] in (b"}", b"!", b":", b"="):
            return token.start()
        depth += (token[0] in (b"(", b"[", b"{")) - (token[0] in (b")", b"]", b"}"))
    return len(body)


def _fields(body: bytes, signs: re.Pattern[bytes]) -> Iterator[tuple[int, int]]:
    at = depth = 0
    while sign := signs.search(body, at):
        at = sign.end()
        if sign[0] not in (b"{", b"}"):
            continue
        if depth == 0 and body.startswith(sign[0], at):
            at += 1
        elif sign[0] == b"}":
            depth -= 1
        else:
            depth += 1
            start, at = at, _end_of_code(body, at)
            yield start, at


def expressions_in(node: ast.JoinedStr, text: Text) -> Iterator[ast.expr]:
    segment = text.segment(node)
    for literal in STRING.finditer(segment):
        prefix, body = (literal[1] or b"").lower(), literal[3]
        if b"f" not in prefix:
            continue
        for start, end in _fields(body, _IN_RAW_TEXT if b"r" in prefix else _IN_TEXT):
            spot = advance(start_of(node), segment[: literal.start(3) + start])
            expression = parse_at(body[start:end], spot)
            if expression:
                yield expression
