"""Reads a call of `import_module`, `find_spec` or `__import__`."""

from __future__ import annotations

import ast

from .literals import is_absent, literal_text, literal_texts
from .scopes import OWN_PACKAGE, Scope

_BY_NAME = ("name", "package")
_BUILTIN = ("name", "globals", "locals", "fromlist", "level")
_SIGNATURES = {
    "builtins.__import__": _BUILTIN,
    "importlib.__import__": _BUILTIN,
    "importlib.import_module": _BY_NAME,
    "importlib.util.find_spec": _BY_NAME,
}
# Stands for an argument that `*args` or `**kwargs` may supply.
_UNKNOWN = ast.Starred(ast.Constant(None), ast.Load())


class ImportCall:
    """`target` is what the literal arguments name. `is_computed` says that more is hidden."""

    def __init__(self, target: dict[str, object] | None, *, is_computed: bool = False) -> None:
        self.target = target
        self.is_computed = is_computed or target is None


def importer_called(call: ast.Call, scope: Scope) -> str | None:
    return min(scope.meaning_of(call.func).intersection(_SIGNATURES), default=None)


def read_call(call: ast.Call, importer: str, scope: Scope) -> ImportCall:
    arguments = _match_arguments(call, _SIGNATURES[importer])
    name = literal_text(arguments.get("name"))
    if name is None:
        return ImportCall(None)
    if _SIGNATURES[importer] is _BUILTIN:
        return _read_builtin(name, arguments)
    module = name.lstrip(".")
    target: dict[str, object] = {"module": module, "level": len(name) - len(module)}
    if module == name:
        return ImportCall(target)
    package = arguments.get("package")
    if package is not None and scope.meaning_of(package) == OWN_PACKAGE:
        return ImportCall(target)
    anchor = "" if is_absent(package) else literal_text(package)
    return ImportCall(None if anchor is None else {**target, "package": anchor})


def _read_builtin(name: str, arguments: dict[str, ast.expr]) -> ImportCall:
    level = arguments.get("level", ast.Constant(0))
    if not (isinstance(level, ast.Constant) and isinstance(level.value, int)):
        return ImportCall(None)
    target: dict[str, object] = {"module": name, "level": int(level.value)}
    fromlist = arguments.get("fromlist")
    if is_absent(fromlist):
        return ImportCall(target)
    names = literal_texts(fromlist)
    if names:
        target["names"] = names
    return ImportCall(target, is_computed=names is None)


def _match_arguments(call: ast.Call, signature: tuple[str, ...]) -> dict[str, ast.expr]:
    arguments: dict[str, ast.expr] = {}
    is_open = False
    for parameter, argument in zip(signature, call.args):
        if isinstance(argument, ast.Starred):
            is_open = True
            break
        arguments[parameter] = argument
    for keyword in call.keywords:
        if keyword.arg is None:
            is_open = True
        else:
            arguments[keyword.arg] = keyword.value
    return {**dict.fromkeys(signature, _UNKNOWN), **arguments} if is_open else arguments
