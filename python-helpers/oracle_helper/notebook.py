"""Reads a Jupyter notebook as Python, passing over what only IPython understands."""

from __future__ import annotations

import ast
import io
import json
import re
import tokenize
from bisect import bisect_right

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The body of any other cell magic is not Python, or is run elsewhere.
_PYTHON_BODY = re.compile(r"%%(capture|debug|prun|time|timeit)\b")
_ESCAPE = re.compile(r"\s*[%!?,;/]")
# These are looked for in a line whose strings and comment are taken out.
_ASSIGNED_OR_ASKED = re.compile(r"[^'\"]*?((?<![=!<>])=\s*(%|!(?!=))|\?\s*$)")
_QUOTED = re.compile(r"""('(\\.|[^'\\])*'|"(\\.|[^"\\])*"|#.*)""")
_PROMPT = re.compile(r"(>>>|\.\.\.:?|In \[\d+\]:)( |$)")
# IPython lets a magic drop its % in a cell of one line.
_BARE_MAGIC = re.compile(
    r"(cat|cd|clear|conda|cp|env|history|load|load_ext|ls|mamba|matplotlib|mkdir|mv|pip|pwd"
    r"|pylab|reset|rm|rmdir|run|time|timeit|uv|who|whos)\s+[^\s=(].*"
)


class NotebookError(Exception):
    def __init__(self, message: str, line: int = 1) -> None:
        super().__init__(message)
        self.line = line


def cell_texts(source: bytes) -> dict[int, str]:
    """The Python cells by their numbers, which count cells of every kind from 1."""
    try:
        document = json.loads(source) if source.strip() else {"cells": []}
        metadata = document.get("metadata", {})
        language = metadata.get("kernelspec", {}).get("language") or metadata.get(
            "language_info", {}
        ).get("name", "python")
        cells = enumerate(document["cells"] if "python" in language.lower() else [], 1)
        return {
            number: re.sub(r"\r\n?", "\n", "".join(cell["source"]))
            for number, cell in cells
            if cell["cell_type"] == "code"
        }
    except ValueError as error:
        message = f"a notebook must be JSON: {getattr(error, 'msg', error)}"
        raise NotebookError(message, getattr(error, "lineno", 1)) from error
    except (AttributeError, KeyError, TypeError) as error:
        raise NotebookError('it is no notebook of format 4, which has a list of "cells"') from error


def _ends_a_statement(lines: list[str]) -> bool:
    """Not so inside brackets or a string, where a line may start with `%` and be Python."""
    try:
        list(tokenize.generate_tokens(io.StringIO("".join(f"{one}\n" for one in lines)).readline))
    except (tokenize.TokenError, SyntaxError):
        return False
    return True


def _is_magic(line: str) -> bool:
    return bool(_ESCAPE.match(line) or _ASSIGNED_OR_ASKED.match(_QUOTED.sub("", line)))


def _code_lines(text: str) -> list[str]:
    """The lines of a cell without its cell magics, its prompts and the indent of its first code."""
    lines = text.split("\n")
    for index, line in enumerate(lines):
        first = line.lstrip()
        if first.startswith("%%") and _PYTHON_BODY.match(first):
            lines[index] = ""
        elif first.startswith("%%") or _BARE_MAGIC.fullmatch(text.strip()):
            return [""] * len(lines)
        elif first.startswith((">>>", "In [")) and _PROMPT.match(first):
            prompts = [(one, _PROMPT.match(one.lstrip())) for one in lines]
            return [one.lstrip()[found.end() :] if found else one for one, found in prompts]
        elif first and not first.startswith("#"):
            return [one.removeprefix(line[: -len(first)]) for one in lines]
    return lines


def _as_python(text: str) -> str:
    """The cell with `pass` for each magic and shell line. Every line keeps its number."""
    lines: list[str] = []
    is_continued = False
    for line in _code_lines(text):
        if is_continued:
            lines.append("")
        elif _is_magic(line) and _ends_a_statement(lines):
            lines.append(line[: len(line) - len(line.lstrip())] + "pass")
        else:
            lines.append(line)
            continue
        is_continued = line.endswith("\\")
    return "\n".join(lines)


class Notebook:
    """`tree` has the cells that parse, in order. Its lines count on from one cell to the next."""

    def __init__(self, source: bytes) -> None:
        self.tree = ast.Module([], [])
        self.problems: list[dict[str, object]] = []
        self._cells: list[int] = []
        self._offsets: list[int] = []
        offset = 0
        for number, text in cell_texts(source).items():
            try:
                tree = ast.parse(_as_python(text))
            except (SyntaxError, ValueError) as error:
                line = getattr(error, "lineno", None) or 1
                message = getattr(error, "msg", str(error))
                self.problems.append({"cell": number, "line": line, "message": message})
                continue
            self.tree.body.extend(ast.increment_lineno(tree, offset).body)
            self._cells.append(number)
            self._offsets.append(offset)
            offset += text.count("\n") + 1

    def in_cell(self, site: dict[str, Any]) -> dict[str, object]:
        index = bisect_right(self._offsets, site["line"] - 1) - 1
        return {**site, "cell": self._cells[index], "line": site["line"] - self._offsets[index]}
