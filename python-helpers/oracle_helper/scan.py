"""Parses one file from its bytes and says what it imports, names or writes."""

from __future__ import annotations

import ast
import re

from .exports import read_all, read_bindings
from .imports import ImportWalker
from .opening import is_valid, parse_opening

# An importer must itself be imported, so its module is spelled too. A word counts if the file also
# has one of the words that go with it.
_SPELLINGS = {
    b"__import__": (),
    b"importlib": (b"import_module", b"find_spec", b"resources"),
    b"pkgutil": (),
    b"pydoc": (),
    b"runpy": (),
    b"mock": (b"patch",),
    b"loadTestsFromName": (),
    b"importorskip": (),
    b"pytest_plugins": (),
    b"suppress": (b"contextlib",),
}

_ENVIRON = re.compile(rb"environb?\b")
_SYS = re.compile(rb"sys\b")


def scan(source: bytes, *, is_package: bool, op: str) -> dict[str, object]:
    try:
        if op == "notebook":
            return _read_notebook(source)
        if op == "census":
            return _take_census(source)
        if op == "scan":
            return _read(None, source, is_package)
        tree = ast.parse(source)
        return {**_read(tree, source, is_package), **_read_names(tree, source, op == "stub")}
    except SyntaxError as error:
        return {"syntaxError": {"line": max(error.lineno or 1, 1), "message": error.msg}}
    except ValueError as error:
        # Before 3.12 this is how a null byte is refused.
        line = source.count(b"\n", 0, max(source.find(b"\0"), 0)) + 1
        return {"syntaxError": {"line": line, "message": str(error)}}
    except (RecursionError, MemoryError) as error:
        return {"exhausted": f"{type(error).__name__}: {error}".rstrip(": ")}


def _take_census(source: bytes) -> dict[str, object]:
    from .census import find_writes, has_tests

    if not _may_write(_as_the_compiler_spells_it(source)) and is_valid(source):
        return {"writes": [], "hasTests": False}
    tree = ast.parse(source)
    return {"writes": find_writes(tree), "hasTests": has_tests(tree)}


def _read_notebook(source: bytes) -> dict[str, object]:
    from .notebook import Notebook, NotebookError

    try:
        notebook = Notebook(source)
    except NotebookError as error:
        return {"syntaxError": {"line": error.line, "message": str(error)}}
    # The cells share their names, so they are walked as one module.
    walker = ImportWalker(has_flag=True, lines=None)
    walker.walk(notebook.tree)
    return {
        "imports": list(map(notebook.in_cell, walker.imports)),
        "computed": list(map(notebook.in_cell, walker.computed)),
        "problems": notebook.problems,
    }


def _read_names(tree: ast.Module, source: bytes, is_stub: bool) -> dict[str, object]:
    """A file that parses keeps its imports, also if the compiler would refuse it later on."""
    from .names.read import read_names

    try:
        return {"names": read_names(tree, source, is_stub=is_stub)}
    except SyntaxError as error:
        return {"unscoped": {"line": max(error.lineno or 1, 1), "message": error.msg}}
    except RecursionError:
        return {"unscoped": {"line": 1, "message": "too deeply nested"}}


def _read(tree: ast.Module | None, source: bytes, is_package: bool) -> dict[str, object]:
    spelling = _as_the_compiler_spells_it(source)
    has_calls = spelling is None or _may_call_an_importer(spelling)
    has_flag = spelling is None or b"TYPE_CHECKING" in spelling
    if tree is None:
        needs_all = has_calls or has_flag or is_package or _names_a_coding(source)
        tree = ast.parse(source) if needs_all else parse_opening(source)
    walker = ImportWalker(
        has_flag=has_flag,
        lines=None if spelling is None or has_calls else _lines_with_keywords(spelling, has_flag),
    )
    walker.walk(tree)
    found: dict[str, object] = {"imports": walker.imports, "computed": walker.computed}
    if _may_write(spelling):
        found["mayWrite"] = True
    if is_package:
        found["bindings"] = read_bindings(tree)
        found["all"] = read_all(tree)
    return found


def _may_call_an_importer(text: bytes) -> bool:
    """`suppress` imports nothing, but its name must be followed as theirs are."""
    return any(
        word in text and (not others or any(other in text for other in others))
        for word, others in _SPELLINGS.items()
    )


def _may_write(spelling: bytes | None) -> bool:
    """This only spares work: a write to shared state, or its alias, must spell one of these."""
    if spelling is None:
        return True
    if any(word in spelling for word in (b"chdir", b"tenv", b"addsitedir")):
        return True
    if b"environ" in spelling and _ENVIRON.search(spelling):
        return True
    has_sys = b"sys" in spelling and _SYS.search(spelling) is not None
    return has_sys and any(word in spelling for word in (b"path", b"modules", b"argv"))


def _names_a_coding(source: bytes) -> bool:
    return any(b"coding" in line for line in source.split(b"\n", 2)[:2])


def _as_the_compiler_spells_it(source: bytes) -> bytes | None:
    """The text in which an identifier must occur for the tree to hold it.

    This only spares work. A coding line or a full-width letter can spell a name in other
    bytes, so such a file is decoded and normalised as the compiler does it.
    """
    if source.isascii() and not _names_a_coding(source):
        return source.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in source else source
    from importlib.util import decode_source
    from unicodedata import normalize

    try:
        return normalize("NFKC", decode_source(source)).encode("ascii", "replace")
    except (SyntaxError, ValueError):
        # The compiler let these bytes through (in a comment, say), so anything may be there.
        return None


def _lines_with_keywords(text: bytes, has_flag: bool) -> list[int]:
    """The lines that may hold an import, or change a name outside their function."""
    lines = []
    for keyword in (b"import", b"global", b"nonlocal") if has_flag else (b"import",):
        line, start, at = 1, 0, text.find(keyword)
        while at != -1:
            line += text.count(b"\n", start, at)
            lines.append(line)
            start, at = at, text.find(keyword, at + 1)
    return sorted(lines)
