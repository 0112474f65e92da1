"""Parses one file from its bytes and says what it imports and exports."""

from __future__ import annotations

import ast

from .exports import read_all, read_bindings
from .imports import ImportWalker

_IMPORTER_NAMES = (b"import_module", b"find_spec", b"__import__")


def scan(source: bytes, *, is_package: bool) -> dict[str, object]:
    try:
        return _read(source, is_package)
    except SyntaxError as error:
        return {"syntaxError": {"line": max(error.lineno or 1, 1), "message": error.msg}}
    except ValueError as error:
        # Before 3.12 this is how a null byte is refused.
        line = source.count(b"\n", 0, max(source.find(b"\0"), 0)) + 1
        return {"syntaxError": {"line": line, "message": str(error)}}
    except (RecursionError, MemoryError) as error:
        return {"exhausted": f"{type(error).__name__}: {error}".rstrip(": ")}


def _read(source: bytes, is_package: bool) -> dict[str, object]:
    tree = ast.parse(source)
    spelling = _as_the_compiler_spells_it(source)
    walker = ImportWalker(
        has_flag=b"TYPE_CHECKING" in spelling,
        has_calls=any(name in spelling for name in _IMPORTER_NAMES),
    )
    walker.walk(tree)
    facts: dict[str, object] = {"imports": walker.imports, "computed": walker.computed}
    if is_package:
        facts["bindings"] = read_bindings(tree)
        facts["all"] = read_all(tree)
    return facts


def _as_the_compiler_spells_it(source: bytes) -> bytes:
    """The text in which an identifier must occur for the tree to hold it.

    This only spares work. A coding line or a full-width letter can spell a name in other
    bytes, so such a file is decoded and normalised as the compiler does it.
    """
    head = source.split(b"\n", 2)[:2]
    if source.isascii() and not any(b"coding" in line for line in head):
        return source
    from importlib.util import decode_source
    from unicodedata import normalize

    try:
        return normalize("NFKC", decode_source(source)).encode("ascii", "replace")
    except (SyntaxError, ValueError):
        # The compiler let these bytes through (in a comment, say), so assume every name.
        return b" ".join((b"TYPE_CHECKING", *_IMPORTER_NAMES))
