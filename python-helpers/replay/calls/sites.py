"""Tells which instructions perform the calls that are written in the source."""

from __future__ import annotations

from collections.abc import Iterator
from opcode import opmap
from typing import Any

from .plan import Call, Point

CALLS = {opmap[name] for name in ("CALL", "CALL_KW", "CALL_FUNCTION_EX") if name in opmap}


def _is_written(call: Call, end: Point, index: int, operations: bytes, spans: list[Any]) -> bool:
    """Leaving `with f():` and applying `@f()` are calls too, with the very span of `f()`.

    Only the written call comes straight after the code of its callee and its arguments.
    """
    start, callee_end, _, _ = call
    for before in range(index - 1, -1, -1):
        line, end_line, column, end_column = spans[before]
        if column is None:
            continue
        if (line, column) < start or (end_line, end_column) > end:
            return False
        if (end_line, end_column) < end or (line, column) >= callee_end:
            return True
        if operations[before] in CALLS:
            return False
    return False


def calls_in(code: Any, calls: dict[Point, Call]) -> Iterator[tuple[int, Call]]:  # noqa: ANN401
    """Each planned call of this code, with the offset of its instruction."""
    operations = code.co_code[::2]
    spans = list(code.co_positions())
    for index, operation in enumerate(operations[: len(spans)]):
        if operation not in CALLS:
            continue
        line, end_line, column, end_column = spans[index]
        end = (end_line, end_column)
        call = calls.get(end)
        # The span of a method's call starts at its name, if that is on a later line.
        if call is None or not call[0] <= (line, column) < call[1]:
            continue
        is_bare_decorator = call[1] == end
        if is_bare_decorator or _is_written(call, end, index, operations, spans):
            yield index * 2, call
