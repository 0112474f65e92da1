"""Reads a call that imports a module by its name."""

from __future__ import annotations

import ast

from .literals import is_absent, literal_text, literal_texts
from .scopes import OTHER, OWN_PACKAGE, Scope

_BY_NAME = ("name", "package")
_BUILTIN = ("name", "globals", "locals", "fromlist", "level")
_SIGNATURES = {
    "builtins.__import__": _BUILTIN,
    "importlib.__import__": _BUILTIN,
    "importlib.import_module": _BY_NAME,
    "importlib.util.find_spec": _BY_NAME,
}
_RESOURCES = "open_binary open_text read_binary read_text path is_resource contents files"
_MOCKS = ("unittest.mock", "mock")
# Each takes an absolute name first: the keywords for it, and the form that the name has.
#   module     a module
#   data       a package, which may be a folder with no code
#   main       a module, or a package whose __main__ is run
#   object     a module, perhaps with attributes after it
#   attribute  the same, with one attribute at least
_NAMING: dict[str, tuple[tuple[str, ...], str]] = {
    **{
        f"{module}.{name}": (("anchor", "package"), "data")
        for module in ("importlib.resources", "importlib_resources")
        for name in _RESOURCES.split()
    },
    "pkgutil.find_loader": (("fullname",), "module"),
    "pkgutil.get_data": (("package",), "data"),
    "pkgutil.get_loader": (("module_or_name",), "module"),
    "pkgutil.resolve_name": (("name",), "object"),
    "pydoc.locate": (("path",), "object"),
    "pytest.importorskip": (("modname",), "module"),
    "runpy.run_module": (("mod_name",), "main"),
    "unittest.defaultTestLoader.loadTestsFromName": (("name",), "object"),
    **{f"{module}.patch": (("target",), "attribute") for module in _MOCKS},
    **{f"{module}.patch.dict": (("in_dict",), "object") for module in _MOCKS},
    **{f"{module}.patch.multiple": (("target",), "object") for module in _MOCKS},
}
# These also take the thing itself, so an argument that is no literal need not be a name.
_TAKE_OBJECTS = ("importlib", "pkgutil.get_loader")
_IMPORTERS = frozenset((*_SIGNATURES, *_NAMING))
# Stands for an argument that `*args` or `**kwargs` may supply.
_UNKNOWN = ast.Starred(ast.Constant(None), ast.Load())


class ImportCall:
    """`target` is what the literal arguments name. `is_computed` says that more is hidden."""

    def __init__(self, target: dict[str, object] | None, *, is_computed: bool = False) -> None:
        self.target = target
        self.is_computed = is_computed or target is None


def importer_called(call: ast.Call, scope: Scope) -> str | None:
    return min(scope.meaning_of(call.func).intersection(_IMPORTERS), default=None)


def read_call(call: ast.Call, importer: str, scope: Scope) -> ImportCall | None:
    """`None` if the call is given no name."""
    if importer in _NAMING:
        return _read_naming(call, importer, scope)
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


def _read_naming(call: ast.Call, importer: str, scope: Scope) -> ImportCall | None:
    keywords, form = _NAMING[importer]
    given = [*call.args[:1], *(one.value for one in call.keywords if one.arg in keywords)]
    if not given or is_absent(given[0]):
        return None
    name = literal_text(given[0])
    if name is None:
        return ImportCall(None) if _may_be_a_name(given[0], importer, scope) else None
    module, colon, _ = name.partition(":")
    if form == "attribute" and not colon:
        module = module.rpartition(".")[0]
    if not module or module.startswith("."):
        return None
    target: dict[str, object] = {"module": module, "level": 0}
    if form != "module" and not colon:
        target["form"] = "object" if form == "attribute" else form
    return ImportCall(target)


def _may_be_a_name(given: ast.expr, importer: str, scope: Scope) -> bool:
    if isinstance(given, (ast.JoinedStr, ast.BinOp)):
        return True
    meaning = scope.meaning_of(given)
    is_own = meaning == OWN_PACKAGE or (isinstance(given, ast.Name) and given.id == "__name__")
    if is_own or ".patch." in importer:
        return False
    return meaning == OTHER or not importer.startswith(_TAKE_OBJECTS)


def plugins_named(node: ast.AST) -> list[ImportCall]:
    """What pytest imports for a module's `pytest_plugins`."""
    targets = getattr(node, "targets", None) or [getattr(node, "target", None)]
    value = getattr(node, "value", None)
    if isinstance(node, ast.Expr) and isinstance(value, ast.Call):
        adds = getattr(value.func, "attr", "") in ("append", "extend", "insert") and value.args
        targets, value = [getattr(value.func, "value", None)], value.args[-1] if adds else None
    if is_absent(value) or not any(getattr(one, "id", "") == "pytest_plugins" for one in targets):
        return []
    items = value.elts if isinstance(value, (ast.List, ast.Tuple)) else None
    text = literal_text(value)
    names = map(literal_text, items) if items is not None else text.split(",") if text else [None]
    return [ImportCall({"module": name, "level": 0} if name else None) for name in names]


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
