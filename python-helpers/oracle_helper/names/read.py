"""Puts together all that one file says about its names."""

from __future__ import annotations

import ast
from collections import Counter

from .blocks import Block, read_tables
from .compound import Statements
from .flow import ANY_NAME
from .listed import Listed
from .rewrites import find_rewrites
from .tables import LITERAL, OPAQUE, READ
from .text import Text


def _last_bindings(block: Block) -> list[tuple[str, list[int]]]:
    keys = {**block.flow.state, **block.foreign}
    return [(key, sorted(block.flow.get(key) | keys[key])) for key in keys]


def _read_all(tree: ast.Module, walker: Statements) -> dict[str, object] | None:
    if "__all__" not in walker.module.flow.state:
        return None
    listed = Listed(tree)
    walker.block = walker.module
    for node in listed.strings:
        inside = walker.text.inside(node)
        if inside and (name := inside[0].decode()).isidentifier():
            walker.site(inside[1], READ, walker.tables.term("exported", name, name))
    return {
        "sure": sorted(listed.sure),
        "maybe": sorted(listed.maybe),
        "isOpen": listed.is_open or walker.uses_of_all > listed.uses,
    }


def _forget_rebound_values(walker: Statements) -> None:
    """Only a name that is bound once is taken for the value that it was given."""
    rows, homes = walker.tables.bindings, walker.homes
    counts = Counter(home for number, home in homes.items() if rows[number][6] is not None)
    for number, home in homes.items():
        row = rows[number]
        if row[0] == "variable" and counts[home] > 1 and row[6] not in (None, LITERAL):
            row[6] = OPAQUE


def read_names(tree: ast.Module, source: bytes, *, is_stub: bool) -> dict[str, object]:
    text = Text(source)
    walker = Statements(text, read_tables(source), is_stub)
    tables, module = walker.tables, walker.module
    walker.body(tree.body)
    if is_stub:
        # A stub never runs, so it may name what it declares further down.
        for number in module.terms.values():
            term = tables.terms[number]
            if term[3] == module.flow.get(ANY_NAME) or 0 in term[3]:
                term[3] = module.flow.get(term[2])
    walker.walk_deferred()
    listed = _read_all(tree, walker)
    _forget_rebound_values(walker)
    rewrites = find_rewrites(tree, text)
    for row, block in zip(tables.classes, walker.class_blocks):
        row["members"] = _last_bindings(block)[1:]
        row["rewritten"] = sorted(rewrites.get(row.pop("line"), ()))
        block.in_class = None
    # With no cycle left, all is freed at once, and the collector has nothing to visit.
    walker.handlers.clear()
    if not text.is_ascii:
        tables.count_code_points(text)
    return {
        "bindings": tables.bindings,
        "terms": tables.terms,
        "sites": tables.sites,
        "containers": tables.containers,
        "classes": tables.classes,
        "patches": list(tables.patches),
        "globals": _last_bindings(module),
        "all": listed,
        "rewritten": sorted(rewrites.get(0, ())),
    }
