"""Finds the calls and definitions of a source, so that the traced process need not parse any."""

from __future__ import annotations

import ast
import gc
import marshal
import os
import re
import warnings
from collections.abc import Iterator
from importlib.util import decode_source
from typing import Any, Union

# A line, and a column in UTF-8 bytes from 0, as the tree and the bytecode give them.
Point = tuple[int, int]
# The line and column of a name, as references give them.
Place = tuple[int, int]
# Where it starts, where its callee ends, and the place and text of the callee's last name.
Call = tuple[Point, Point, Place, str]
# The place of its name, and whether it has a decorator.
Definition = tuple[Place, bool]
# Calls by where they end. Definitions by the first line and the name that their code has.
FilePlan = tuple[dict[Point, Call], dict[tuple[int, str], Definition]]

Defining = Union[ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef]
DEFINING = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
LEAVES = {ast.Name, ast.Constant, ast.Load, str, int, type(None)}
FILES_FOR_EACH_WORKER = 200
KEYWORDS = re.compile(r"[\s\\]*(?:async[\s\\]+)?(?:def|class)[\s\\]+")


def _end_of(node: ast.expr) -> Point:
    return node.end_lineno or 0, node.end_col_offset or 0


def _last_name(callee: ast.expr, lines: list[str]) -> Place:
    """Measured in the text, since the tree holds a name's normal form."""
    line, offset = _end_of(callee)
    before = lines[line - 1].encode()[:offset].decode()
    start = len(before)
    while start > 0 and f"_{before[start - 1]}".isidentifier():
        start -= 1
    return line, start + 1


def _name_of(node: Defining, lines: list[str]) -> Place:
    line = node.lineno
    text = lines[line - 1]
    while text.endswith("\\") and KEYWORDS.fullmatch(text):
        text += "\n" + lines[line]
        line += 1
    keywords = KEYWORDS.match(text)
    return line, (keywords.end() if keywords else 0) - text.rfind("\n")


def _calls_and_definitions(tree: ast.AST) -> Iterator[ast.AST]:
    """`ast.walk` takes longer than parsing, mostly on leaves."""
    waiting: list[Any] = [tree]
    while waiting:
        node = waiting.pop()
        kind = type(node)
        if kind is list:
            waiting += node
        elif kind is ast.Attribute:
            waiting.append(node.value)
        elif kind not in LEAVES:
            if kind is ast.Call or kind in DEFINING:
                yield node
            waiting += [getattr(node, field) for field in getattr(kind, "_fields", ())]


def plan_file(source: bytes, watched: set[Place]) -> FilePlan:
    text = decode_source(source)
    lines = text.split("\n")
    plan: FilePlan = ({}, {})

    def add_call(whole: ast.expr, callee: ast.expr) -> None:
        if not isinstance(callee, (ast.Name, ast.Attribute)):
            return
        place = _last_name(callee, lines)
        if place in watched:
            name = callee.id if isinstance(callee, ast.Name) else callee.attr
            start = (whole.lineno, whole.col_offset)
            plan[0][_end_of(whole)] = (start, _end_of(callee), place, name)

    for node in _calls_and_definitions(ast.parse(text)):
        if isinstance(node, ast.Call):
            add_call(node, node.func)
        elif isinstance(node, DEFINING):
            decorators = node.decorator_list
            first_line = (decorators[0] if decorators else node).lineno
            plan[1][first_line, node.name] = (_name_of(node, lines), bool(decorators))
            for decorator in decorators:
                add_call(decorator, decorator)
    return plan


def _packed_plan(path: str, places: list[Place]) -> bytes | None:
    # Trees hold no cycles, and looking for some would double the time.
    gc.disable()
    try:
        with open(path, "rb") as source, warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return marshal.dumps(plan_file(source.read(), {(one[0], one[1]) for one in places}))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    finally:
        gc.enable()


def _packed_plans(paths: list[str], places: list[list[Place]]) -> list[bytes | None]:
    workers = min(os.cpu_count() or 1, len(paths) // FILES_FOR_EACH_WORKER)
    if workers < 2:
        return list(map(_packed_plan, paths, places))
    # The traced process imports this module too, and must not find these loaded.
    from concurrent.futures import ProcessPoolExecutor

    with ProcessPoolExecutor(workers) as pool:
        return list(pool.map(_packed_plan, paths, places, chunksize=8))


def write_plan(task: dict[str, Any]) -> None:
    """Each file's plan is packed apart, to be unpacked only if that file runs."""
    watched = task["watched"]
    paths = [os.path.normpath(os.path.join(task["root"], file)) for file in watched]
    packed = _packed_plans(paths, list(watched.values()))
    plans = {path: (file, plan) for path, file, plan in zip(paths, watched, packed) if plan}
    with open(task["plan"], "wb") as output:
        marshal.dump(plans, output)
