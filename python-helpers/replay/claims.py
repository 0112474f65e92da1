"""Imports a scenario's claims and calls them."""

from __future__ import annotations

import importlib.util
import inspect
import os
import sys
import traceback
from types import ModuleType
from typing import Any


class ReplayError(AssertionError):
    """The frozen path could not be followed, or a claim does not hold."""


class SetUpError(Exception):
    """The scenario cannot run at all."""


class Snapshot(dict[str, Any]):
    """Its keys can also be read as attributes."""

    def __getattr__(self, name: str) -> object:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(name) from None


def import_file(root: str, file: str, loaded: dict[str, ModuleType]) -> ModuleType:
    """Imports from the source, since bytecode can outlive an edit made within a second."""
    path = os.path.join(root, *file.split("/"))
    if path not in loaded:
        name = os.path.splitext(os.path.basename(path))[0]
        spec = importlib.util.spec_from_file_location(name, path)
        if spec is None or not os.path.isfile(path):
            raise SetUpError(f"{file} is not a Python file of the fixture.")
        sys.path[:0] = [one for one in (os.path.dirname(path), root) if one not in sys.path]
        loaded[path] = module = importlib.util.module_from_spec(spec)
        sys.modules.setdefault(name, module)
        with open(path, "rb") as source:
            # With PYTHONOPTIMIZE set, an assert would otherwise be left out.
            code = compile(source.read(), path, "exec", dont_inherit=True, optimize=0)
        exec(code, vars(module))
    return loaded[path]


def check_claims(module: ModuleType, snapshot: object) -> None:
    """A claim holds unless it raises, or returns something false other than `None`."""
    claims = {name: one for name, one in vars(module).items() if name.startswith("claim_")}
    claims = {name: one for name, one in claims.items() if callable(one)}
    if not claims:
        raise SetUpError(f"{module.__name__} has no claim_* function, so nothing could fail.")
    failures = []
    for name, claim in claims.items():
        try:
            verdict = claim(Snapshot(snapshot) if type(snapshot) is dict else snapshot)
        except (Exception, SystemExit) as error:
            said = str(error) or traceback.extract_tb(error.__traceback__)[-1].line
            failures.append(f"{name} does not hold: {type(error).__name__}: {said}")
            continue
        if inspect.isawaitable(verdict) or inspect.isgenerator(verdict):
            raise SetUpError(f"{name} must be a plain function, or its body never runs.")
        if verdict is not None and not verdict:
            failures.append(f"{name} does not hold: it returned {verdict!r}")
    if failures:
        raise ReplayError("\n".join(failures))
