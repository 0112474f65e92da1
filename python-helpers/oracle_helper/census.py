"""Finds each write to state that the whole process shares."""

from __future__ import annotations

import ast

from .aliases import AliasScope
from .file_paths import path_from_file
from .literals import literal_text
from .scopes import Scope
from .walker import Walker

_STATE = {
    "os.environ": "os.environ",
    "os.environb": "os.environ",
    "sys.argv": "sys.argv",
    "sys.modules": "sys.modules",
    "sys.path": "sys.path",
}
_FUNCTIONS = {
    "os.chdir": "cwd",
    "os.fchdir": "cwd",
    "os.putenv": "os.environ",
    "os.unsetenv": "os.environ",
    "site.addsitedir": "sys.path",
}
_ADDING = ("append", "extend", "insert", "setdefault", "update", "__setitem__", "putenv")
_OTHER_CHANGES = ("clear", "pop", "popitem", "remove", "reverse", "sort", "__delitem__")
_METHODS = frozenset((*_ADDING, *_OTHER_CHANGES, "__iadd__", "__imul__", "__ior__"))
_WIDE_SET_UPS = frozenset(
    prefix + scope
    for prefixes, scopes in (
        (("setup_", "teardown_"), ("module", "class")),
        (("setUp", "tearDown"), ("Module", "Class")),
    )
    for prefix in prefixes
    for scope in scopes
)


def _lookup(table: dict[str, str], node: ast.expr, scope: Scope, tail: str = "") -> str | None:
    # `os` has its own name for `sys`.
    names = (name.replace("os.sys.", "sys.", 1) + tail for name in sorted(scope.meaning_of(node)))
    return next((table[name] for name in names if name in table), None)


def _is_wide_fixture(node: ast.AST) -> bool:
    """Whether `monkeypatch` is out of this function's reach, as it outlives one test."""
    if not isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
        return False
    calls = [one for one in node.decorator_list if isinstance(one, ast.Call)]
    scopes = [one.value for call in calls for one in call.keywords if one.arg == "scope"]
    return node.name in _WIDE_SET_UPS or any(literal_text(one) != "function" for one in scopes)


def _keys_assigned(call: ast.Call, method: str) -> list[str | None]:
    if method != "update":
        return [literal_text(call.args[0])] if method in _ADDING and call.args else [None]
    given = [one.keys if isinstance(one, ast.Dict) else [None] for one in call.args]
    return [literal_text(key) for keys in given for key in keys] + [
        one.arg for one in call.keywords
    ]


class CensusWalker(Walker):
    def __init__(self) -> None:
        super().__init__(has_flag=False, lines=None)
        self.writes: list[dict[str, object]] = []
        self._statement: ast.AST | None = None
        self._finally_lines: list[range] = []
        self._paths: dict[str, str] = {}

    def on_statement(self, node: ast.AST, scope: Scope) -> None:
        self._statement = node
        last = getattr(node, "finalbody", None)
        if last:
            self._finally_lines.append(range(last[0].lineno, last[-1].end_lineno + 1))
        if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
            self._add(node, scope, _lookup(_STATE, node.target, scope), "augmented-assignment")
        elif isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
            path = path_from_file(node.value, self._paths)
            self._paths.pop(node.targets[0].id, None)
            if path is not None:
                self._paths[node.targets[0].id] = path

    def on_store(self, node: ast.Attribute | ast.Subscript, scope: Scope) -> None:
        statement = self._statement
        if isinstance(statement, ast.AnnAssign) and statement.value is None:
            return
        key = None
        if isinstance(node, ast.Attribute) or _lookup(_STATE, node, scope):
            kind, form = _lookup(_STATE, node, scope), "rebinding"
        else:
            kind, key = _lookup(_STATE, node.value, scope), literal_text(node.slice)
            form = "slice-assignment" if isinstance(node.slice, ast.Slice) else "item-assignment"
        if isinstance(node.ctx, ast.Del):
            form, key = "del", None
        elif isinstance(statement, ast.AugAssign):
            form = "augmented-assignment"
        self._add(node, scope, kind, form, keys=[key])

    def on_call(self, node: ast.Call, scope: Scope, hinted: bool) -> None:
        for name in sorted(scope.meaning_of(node.func)):
            owner, _, method = name.replace("os.sys.", "sys.", 1).rpartition(".")
            if name in ("builtins.setattr", "builtins.delattr") and len(node.args) > 1:
                tail = f".{literal_text(node.args[1])}"
                return self._add(node, scope, _lookup(_STATE, node.args[0], scope, tail), "setattr")
            kind = _FUNCTIONS.get(name) or (_STATE.get(owner) if method in _METHODS else None)
            if kind:
                is_insert = kind == "sys.path" and method in _ADDING and node.args
                path = path_from_file(node.args[-1], self._paths) if is_insert else None
                return self._add(
                    node, scope, kind, "call", keys=_keys_assigned(node, method), path=path
                )
        return None

    def _add(
        self,
        node: ast.stmt | ast.expr,
        scope: Scope,
        kind: str | None,
        form: str,
        *,
        keys: list[str | None] | None = None,
        path: str | None = None,
    ) -> None:
        if kind is None:
            return
        place = "function" if scope.in_function else "module"
        self.writes.append(
            {
                "line": node.lineno,
                "container": scope.container,
                "kind": kind,
                "form": form,
                "place": "wide-fixture" if _is_wide_fixture(scope.node) else place,
                "restores": any(node.lineno in lines for lines in self._finally_lines),
                "keys": keys or [None],
                "path": path,
            }
        )


def find_writes(tree: ast.Module) -> list[dict[str, object]]:
    walker = CensusWalker()
    walker.walk(tree, AliasScope)
    return walker.writes


def _is_for_tests(node: ast.stmt) -> bool:
    if isinstance(node, ast.Import):
        return any(one.name == "pytest" for one in node.names)
    if isinstance(node, ast.ClassDef):
        names = (getattr(base, "attr", None) or getattr(base, "id", "") for base in node.bases)
        return any(str(name).endswith("TestCase") for name in names)
    return isinstance(node, ast.ImportFrom) and node.module == "pytest" and not node.level


def has_tests(tree: ast.Module) -> bool:
    """Whether a file is for tests, whatever its name: it imports pytest, or has a `TestCase`."""
    return any(_is_for_tests(node) for node in tree.body)
