"""Finds every import in a syntax tree, with its provenance and its container."""

from __future__ import annotations

import ast

from .calls import ImportCall, importer_called, plugins_named, read_call
from .scopes import Scope
from .walker import Walker

_SETTING = (ast.Assign, ast.AnnAssign, ast.AugAssign, ast.Expr)


class ImportWalker(Walker):
    def __init__(self, *, has_flag: bool, lines: list[int] | None) -> None:
        super().__init__(has_flag=has_flag, lines=lines)
        self.imports: list[dict[str, object]] = []
        self.computed: list[dict[str, object]] = []

    def on_import(self, node: ast.Import | ast.ImportFrom, scope: Scope, hinted: bool) -> None:
        is_deferred = scope.in_function or bool(getattr(node, "is_lazy", False))
        site = self._site(node, scope, hinted, is_deferred)
        if isinstance(node, ast.Import):
            self.imports.extend({**site, "module": alias.name, "level": 0} for alias in node.names)
        else:
            names = [alias.name for alias in node.names]
            module = node.module or ""
            self.imports.append({**site, "module": module, "level": node.level, "names": names})

    def on_call(self, node: ast.Call, scope: Scope, hinted: bool) -> None:
        importer = importer_called(node, scope)
        call = importer and read_call(node, importer, scope)
        if importer and call:
            self._add(call, importer, self._site(node, scope, hinted, True))

    def on_statement(self, node: ast.AST, scope: Scope) -> None:
        if scope.parent is None and isinstance(node, _SETTING):
            for call in plugins_named(node):
                self._add(call, "pytest_plugins", self._site(node, scope, False, True))

    def _add(self, call: ImportCall, via: str, site: dict[str, object]) -> None:
        if call.target is not None:
            self.imports.append({**site, **call.target, "via": via})
        if call.is_computed:
            self.computed.append({"line": site["line"], "via": via})

    def _site(
        self, node: ast.stmt | ast.expr, scope: Scope, hinted: bool, is_deferred: bool
    ) -> dict[str, object]:
        provenance = "type-hint" if hinted else "runtime-import" if is_deferred else "module-import"
        site = {"line": node.lineno, "container": scope.container, "provenance": provenance}
        return {**site, "optional": True} if self.is_optional else {**site}
