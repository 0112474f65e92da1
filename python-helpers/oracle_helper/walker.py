"""Walks a syntax tree in the order that it runs, knowing what each name stands for."""

from __future__ import annotations

import ast
from bisect import bisect_left

from .bindings import bind_import, bind_statement, bind_target
from .guards import always_leaves, forced_by_flag
from .optional import catches_import_errors
from .scopes import COMPREHENSIONS, OTHER, Scope, names_bound

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from .scopes import Function

_BLOCK_FIELDS = ("body", "handlers", "cases", "orelse", "finalbody")
# Asked of the running interpreter, so that a new compound statement is walked too.
_SIMPLE = frozenset(
    kind
    for kind in ast.stmt.__subclasses__()
    if not issubclass(kind, (ast.Import, ast.ImportFrom))
    and not set(kind._fields) & set(_BLOCK_FIELDS)
)


class Walker:
    """Follows names only in a file that needs it, and expressions only where a call can be.

    `lines` are those that can hold an import statement. With `None`, every line and
    expression is walked, as a call through an alias can be anywhere.
    """

    def __init__(self, *, has_flag: bool, lines: list[int] | None) -> None:
        self._has_flag = has_flag
        self._lines = lines or []
        self._has_calls = lines is None
        self._follows_names = has_flag or self._has_calls
        # Whether the code around the statement being walked catches a failure to import.
        self.is_optional = False
        self._functions: list[tuple[Function, Scope, bool]] = []

    def on_import(self, node: ast.Import | ast.ImportFrom, scope: Scope, hinted: bool) -> None:
        """`hinted` says that only a type checker gets here."""

    def on_statement(self, node: ast.AST, scope: Scope) -> None:
        """This and the two below are called only where expressions are walked."""

    def on_call(self, node: ast.Call, scope: Scope, hinted: bool) -> None:
        """A call, before its arguments."""

    def on_store(self, node: ast.Attribute | ast.Subscript, scope: Scope) -> None:
        """An attribute or an item that is assigned or deleted."""

    def walk(self, tree: ast.Module, kind: type[Scope] = Scope) -> None:
        self._block(tree.body, kind(tree), False)
        # A body runs after the scopes around it have bound their names. The list grows here.
        for function, outer, hinted in self._functions:
            scope = outer.enter(function)
            if self._follows_names:
                scope.bind_parameters(function)
            if isinstance(function, ast.Lambda):
                self._expressions([function.body], scope, hinted)
            else:
                self._block(function.body, scope, hinted)

    def _block(self, body: list[ast.stmt], scope: Scope, hinted: bool) -> None:
        for node in body:
            if type(node) in _SIMPLE:
                if self._follows_names:
                    self._header(node, scope, hinted)
                    bind_statement(node, scope)
            elif not (self._follows_names or self._may_import(node)):
                continue
            elif isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
                self._header(node, scope, hinted)
                if self._has_calls or self._may_import(node):
                    self._functions.append((node, scope, hinted))
                scope.bind(node.name, OTHER)
            elif isinstance(node, (ast.If, ast.While)):
                hinted = self._conditional(node, scope, hinted)
            elif isinstance(node, (ast.Import, ast.ImportFrom)):
                self.on_import(node, scope, hinted)
                if self._follows_names:
                    bind_import(node, scope)
            elif isinstance(node, ast.ClassDef):
                self._header(node, scope, hinted)
                self._block(node.body, scope.enter(node), hinted)
                scope.bind(node.name, OTHER)
            else:
                self._compound(node, scope, hinted)

    def _may_import(self, node: ast.stmt) -> bool:
        index = bisect_left(self._lines, node.lineno)
        return index < len(self._lines) and self._lines[index] <= (node.end_lineno or node.lineno)

    def _conditional(self, node: ast.If | ast.While, scope: Scope, hinted: bool) -> bool:
        """Returns whether only a type checker reaches the statements that follow."""
        if not self._follows_names:
            self._block(node.body, scope, hinted)
            self._block(node.orelse, scope, hinted)
            return hinted
        self._header(node, scope, hinted)
        forced = forced_by_flag(node.test, scope) if self._has_flag else None
        for body, is_dead in ((node.body, forced is False), (node.orelse, forced is True)):
            scope.enter_branch()
            self._block(body, scope, hinted or is_dead)
            scope.leave_branch(can_run=not is_dead)
        if forced is None or isinstance(node, ast.While):
            return hinted
        return hinted or always_leaves(node.body if forced else node.orelse)

    def _compound(self, node: ast.AST, scope: Scope, hinted: bool) -> None:
        """`for`, `with`, `try`, `match` and their clauses."""
        scope.enter_branch()
        if self._follows_names:
            self._header(node, scope, hinted)
            self._bind_header(node, scope)
        for field in _BLOCK_FIELDS:
            children = getattr(node, field, None)
            if children and isinstance(children[0], ast.stmt):
                around = self.is_optional
                self.is_optional = around or (
                    field == "body" and catches_import_errors(node, scope)
                )
                self._block(children, scope, hinted)
                self.is_optional = around
            elif children:
                for clause in children:
                    self._compound(clause, scope, hinted)
        scope.leave_branch()

    def _bind_header(self, node: ast.AST, scope: Scope) -> None:
        if isinstance(node, (ast.For, ast.AsyncFor)):
            scope.bind_loop(node.target, node.iter)
        targets = [item.optional_vars for item in getattr(node, "items", ())]
        for target in (*targets, getattr(node, "pattern", None)):
            if target is not None:
                bind_target(target, None, scope)
        for name in names_bound(node):
            scope.bind(name, OTHER)

    def _header(self, node: ast.AST, scope: Scope, hinted: bool) -> None:
        """Visits a statement's own expressions, and none of the statements inside it."""
        if self._has_calls:
            self.on_statement(node, scope)
            blocks = {id(child) for field in _BLOCK_FIELDS for child in getattr(node, field, ())}
            own = (child for child in ast.iter_child_nodes(node) if id(child) not in blocks)
            self._expressions(own, scope, hinted)

    def _expressions(self, roots: Iterable[ast.AST], scope: Scope, hinted: bool) -> None:
        # A stack, because a long chain of operators is a very deep tree.
        stack = list(roots)[::-1]
        while stack:
            node = stack.pop()
            if isinstance(node, (ast.Name, ast.Constant)):
                continue
            if isinstance(node, ast.Call):
                self.on_call(node, scope, hinted)
            elif isinstance(node, (ast.Attribute, ast.Subscript)):
                if not isinstance(node.ctx, ast.Load):
                    self.on_store(node, scope)
            elif isinstance(node, ast.NamedExpr):
                bind_target(node.target, node.value, scope)
            elif isinstance(node, ast.Lambda):
                self._functions.append((node, scope, hinted))
                stack.append(node.args)
                continue
            elif isinstance(node, COMPREHENSIONS):
                self._comprehension(node, scope, hinted)
                continue
            elif self._has_flag and isinstance(node, (ast.IfExp, ast.BoolOp)):
                self._short_circuit(node, scope, hinted)
                continue
            stack.extend(reversed(list(ast.iter_child_nodes(node))))

    def _comprehension(
        self,
        node: ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp,
        outer: Scope,
        hinted: bool,
    ) -> None:
        scope = outer.enter(node)
        for index, loop in enumerate(node.generators):
            self._expressions([loop.iter], scope if index else outer, hinted)
            scope.bind_loop(loop.target, loop.iter)
            self._expressions(loop.ifs, scope, hinted)
        results = (child for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr))
        self._expressions(results, scope, hinted)

    def _short_circuit(self, node: ast.IfExp | ast.BoolOp, scope: Scope, hinted: bool) -> None:
        if isinstance(node, ast.IfExp):
            forced = forced_by_flag(node.test, scope)
            self._expressions([node.test], scope, hinted)
            self._expressions([node.body], scope, hinted or forced is False)
            self._expressions([node.orelse], scope, hinted or forced is True)
            return
        for value in node.values:
            self._expressions([value], scope, hinted)
            hinted = hinted or forced_by_flag(value, scope) is isinstance(node.op, ast.Or)
