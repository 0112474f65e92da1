"""Watches modules and class bodies run, and records which line really bound each name."""

from __future__ import annotations

import ast
import dis
import importlib.util
import inspect
import linecache
import os
import sys
from types import CodeType, FrameType, ModuleType
from typing import Any, NamedTuple

OUTSIDE = ("outside", 0)
# The compiler binds these with no statement.
_IMPLICIT = ("__doc__", "__module__", "__qualname__")


class Found(NamedTuple):
    value: object
    # The file and line that defined it. It is `None` if something else than a statement did.
    origin: tuple[str, int] | None


class Bindings:
    def __init__(self, root: str) -> None:
        self.root = root + os.sep
        self.trees: dict[str, ast.Module] = {}
        # What each name in a module's or a class's own code was when it was read.
        self.loads: dict[tuple[str, int, int], Found] = {}
        self._spaces: dict[int, tuple[object, dict[str, Found]]] = {}
        self._bodies: dict[tuple[str, str], dict[str, Found]] = {}

    def file_of(self, path: object) -> str | None:
        is_own = isinstance(path, str) and path.startswith(self.root)
        return str(path)[len(self.root) :].replace(os.sep, "/") if is_own else None

    def module_file(self, module: object) -> str | None:
        return self.file_of(object.__getattribute__(module, "__dict__").get("__file__"))

    def in_space(self, owner: object, name: str, value: object) -> Found:
        """`owner` is a class, or the dictionary of a module."""
        stored = self._spaces.get(id(owner), (None, {}))[1].get(name)
        if stored and (stored.value is value or isinstance(owner, type)):
            return Found(value, stored.origin)
        return self.of_module(value) if issubclass(type(value), ModuleType) else Found(value, None)

    def of_module(self, module: object) -> Found:
        file = self.module_file(module)
        return Found(module, (file, 1) if file else OUTSIDE)

    def in_module(self, module: object, name: str) -> Found | None:
        space = object.__getattribute__(module, "__dict__")
        if name not in space:
            return None
        if self.module_file(module) or not space.get("__file__", True):
            return self.in_space(space, name, space[name])
        return Found(space[name], OUTSIDE)

    def in_classes(self, order: tuple[type, ...], name: str) -> Found | None:
        holder = next((one for one in order if name in vars(one)), None)
        if holder is None:
            return None
        if id(holder) not in self._spaces:
            return Found(vars(holder)[name], OUTSIDE)
        return self.in_space(holder, name, vars(holder)[name])

    def source_of(self, node: ast.ImportFrom, package: str) -> ModuleType | None:
        name = "." * node.level + (node.module or "")
        try:
            return sys.modules.get(importlib.util.resolve_name(name, package))
        except ImportError:
            return None

    def trace(self, frame: FrameType, event: str, argument: object) -> Any:  # noqa: ANN401
        code = frame.f_code
        file = not code.co_flags & inspect.CO_OPTIMIZED and self.file_of(code.co_filename)
        if not file or not os.path.isfile(code.co_filename):
            return None
        if file not in self.trees:
            with open(code.co_filename, "rb") as source:
                self.trees[file] = ast.parse(source.read())
        frame.f_trace = follow = _Body(self, file, code).follow
        frame.f_trace_opcodes = True
        return follow


class _Body:
    def __init__(self, bindings: Bindings, file: str, code: CodeType) -> None:
        self._all, self._file = bindings, file
        self._steps = {step.offset: step for step in dis.get_instructions(code)}
        self._names: dict[str, Found] = {}
        self._previous: dis.Instruction | None = None
        self._statement: ast.stmt | None = None
        has_imports = any(step.opname == "IMPORT_NAME" for step in self._steps.values())
        self._imports = {
            (node.lineno, node.col_offset): node
            for node in (ast.walk(bindings.trees[file]) if has_imports else ())
            if isinstance(node, (ast.Import, ast.ImportFrom))
        }

    def follow(self, frame: FrameType, event: str, argument: object) -> Any:  # noqa: ANN401
        if frame.f_locals is frame.f_globals:
            self._all._spaces[id(frame.f_globals)] = (frame.f_globals, self._names)
        if event == "opcode":
            if self._previous:
                self._note(frame, self._previous)
            offset = frame.f_lasti
            while self._steps[offset].opname == "EXTENDED_ARG":
                offset += 2
            self._previous = self._steps[offset]
        elif event == "exception":
            self._previous = None
        elif event == "return" and frame.f_locals is not frame.f_globals:
            self._all._bodies[self._file, frame.f_code.co_name] = self._names
        return self.follow

    def _note(self, frame: FrameType, step: dis.Instruction) -> None:
        """The step has just run."""
        every, name, place = self._all, step.argval, step.positions
        spot = (place.lineno or 0, place.col_offset or 0) if place else (0, 0)
        statement = self._imports.get(spot)
        source = None
        if isinstance(statement, ast.ImportFrom):
            source = every.source_of(statement, frame.f_globals["__package__"])
        if step.opname == "LOAD_NAME" and name == "__name__":
            # Each class statement reads it, in its own place.
            return
        if step.opname == "LOAD_NAME" and name in frame.f_locals and name in self._names:
            every.loads[(self._file, *spot)] = self._names[name]
        elif step.opname == "LOAD_NAME" and name in frame.f_globals:
            every.loads[(self._file, *spot)] = every.in_space(
                frame.f_globals, name, frame.f_globals[name]
            )
        elif source and "IMPORT_STAR" in step.opname + step.argrepr:
            public = [one for one in vars(source) if not one.startswith("_")]
            for one in vars(source).get("__all__", public):
                self._names[one] = every.in_module(source, one) or Found(None, None)
        elif step.opname == "STORE_NAME" and name in _IMPLICIT and not self._is_written(spot):
            self._names[name] = Found(frame.f_locals[name], OUTSIDE)
        elif step.opname in ("STORE_NAME", "STORE_GLOBAL") and name in frame.f_locals:
            self._names[name] = self._stored(name, frame.f_locals[name], spot, statement, source)

    def _is_written(self, spot: tuple[int, int]) -> bool:
        line = linecache.getline(self._all.root + self._file, spot[0])
        return line[spot[1] :].startswith(("__", "def __"))

    def _stored(
        self,
        name: str,
        value: object,
        spot: tuple[int, int],
        statement: object,
        source: ModuleType | None,
    ) -> Found:
        every = self._all
        if isinstance(statement, ast.ImportFrom) and source:
            alias = next(one for one in statement.names[::-1] if (one.asname or one.name) == name)
            found = every.in_module(source, alias.name)
            if found:
                return found
        if statement:
            is_module = issubclass(type(value), ModuleType)
            return every.of_module(value) if is_module else Found(value, None)
        body = every._bodies.pop((self._file, name), None)
        if issubclass(type(value), type) and body is not None:
            # A decorator may have put a subclass of the same name in its place.
            named = [one for one in getattr(value, "__mro__", ()) if one.__name__ == name]
            own = max(named or [value], key=lambda one: len(vars(one).keys() & body.keys()))
            every._spaces.setdefault(id(own), (own, body))
        # An augmented assignment reads the name at the very place where it stores it.
        if earlier := every.loads.get((self._file, *spot)):
            return Found(value, earlier.origin)
        return Found(value, (self._file, spot[0]))
