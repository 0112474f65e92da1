"""Spares building the tree of the code that follows a file's last import.

Making Python objects of a tree, and freeing them, is a third of what `ast.parse` costs. The
symbol table runs the same parser over the whole file, and makes none.
"""

from __future__ import annotations

import ast
import re

# With no quote it cannot end a string, so it is a comment or it is inside a string.
_NO_CODE = re.compile(rb"""[ \t]*(?:#|>>>)[^'"\r]*\r?""")
_DEFINITION = re.compile(rb"\n(?=def |class |@)")

# With a longer opening, parsing twice costs more than it saves.
_MOST_SHARE = 0.3


def is_valid(source: bytes) -> bool:
    """A no says nothing, since this also refuses some files that `ast.parse` takes."""
    try:
        from symtable import symtable

        symtable(source, "<unknown>", "exec")  # type: ignore[arg-type]
    except (SyntaxError, ValueError, RecursionError, MemoryError, ImportError):
        return False
    return True


def _after_imports(source: bytes) -> int:
    """The end of the last line that may hold the keyword `import`."""
    at = source.rfind(b"import")
    while at != -1:
        if source[at + 6 : at + 7].isalpha():
            at = source.rfind(b"import", 0, at)
            continue
        start = source.rfind(b"\n", 0, at) + 1
        end = source.find(b"\n", at)
        if end == -1:
            return len(source)
        if not _NO_CODE.fullmatch(source, start, end):
            return end
        at = source.rfind(b"import", 0, start)
    return 0


def parse_opening(source: bytes) -> ast.Module:
    """A tree with every import statement of a file in UTF-8. It raises what `ast.parse` does."""
    cut = _DEFINITION.search(source, _after_imports(source))
    if cut and cut.end() < len(source) * _MOST_SHARE:
        try:
            opening = ast.parse(source[: cut.end()])
        except (SyntaxError, ValueError):
            # The cut may be inside a string or a statement.
            return ast.parse(source)
        if is_valid(source):
            return opening
    return ast.parse(source)
