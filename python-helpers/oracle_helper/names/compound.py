"""Walks the statements that branch, loop or catch."""

from __future__ import annotations

import ast

from .flow import UNBOUND
from .simple import SimpleStatements
from .tables import LITERAL, OPAQUE, READ
from .text import end_of, start_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .flow import Branch
    from .text import Spot


def _flag_in(test: ast.expr) -> bool | None:
    """Whether the test is true for a type checker alone, or false for it alone."""
    if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
        inner = _flag_in(test.operand)
        return None if inner is None else not inner
    return True if getattr(test, "id", getattr(test, "attr", "")) == "TYPE_CHECKING" else None


class Statements(SimpleStatements):
    def on_Raise(self, node: ast.Raise) -> None:
        self.parts(node)
        self.block.flow.is_dead = True

    def on_Break(self, node: ast.Break | ast.Continue) -> None:
        flow = self.block.flow
        if loop := flow.loop:
            ways = loop.breaks if isinstance(node, ast.Break) else loop.continues
            ways.append(flow.changes(loop.mark))
        flow.is_dead = True

    on_Continue = on_Break

    def on_If(self, node: ast.If) -> None:
        flow, around, flag = self.block.flow, self.is_hinted, _flag_in(node.test)
        self.expression(node.test)
        mark, branches = flow.mark(), []
        for body, outcome in ((node.body, True), (node.orelse, False)):
            self.is_hinted = around or flag is outcome
            self.body(body)
            branches.append(flow.leave(mark))
        self.is_hinted = around
        flow.join(branches)

    def on_For(self, node: ast.For | ast.AsyncFor) -> None:
        flow = self.block.flow
        self.expression(node.iter)
        loop = flow.open_loop()
        self.assign(node.target, OPAQUE)
        self.body(node.body)
        breaks = flow.close_loop(loop)
        self.body(node.orelse)
        flow.join([flow.leave(loop.mark), *breaks])

    on_AsyncFor = on_For

    def on_While(self, node: ast.While) -> None:
        flow = self.block.flow
        loop = flow.open_loop()
        self.expression(node.test)
        # It ends right after a test, which can bind a name.
        loop.breaks.append(flow.changes(loop.mark))
        self.body(node.body)
        ended, *breaks = flow.close_loop(loop)
        flow.leave(loop.mark)
        flow.join([ended])
        flow.is_dead = isinstance(node.test, ast.Constant) and bool(node.test.value)
        self.body(node.orelse)
        flow.join([flow.leave(loop.mark), *breaks])

    def on_With(self, node: ast.With | ast.AsyncWith) -> None:
        flow = self.block.flow
        for item in node.items:
            self.expression(item.context_expr)
            if item.optional_vars:
                self.assign(item.optional_vars, OPAQUE)
        mark, since = flow.mark(), len(flow.bound)
        self.body(node.body)
        # The manager may swallow an exception from any statement.
        flow.leave(mark)
        flow.widen(since)

    on_AsyncWith = on_With

    def on_Try(self, node: ast.Try) -> None:
        flow = self.block.flow
        mark, since = flow.mark(), len(flow.bound)
        exits = (flow.loop.breaks, flow.loop.continues) if flow.loop else ()
        earlier = [len(ways) for ways in exits]
        self.body(node.body)
        ended = flow.leave(mark)
        flow.widen(since)
        caught = flow.leave(mark)
        branches = []
        for handler in node.handlers:
            flow.join([caught])
            self._handler(handler)
            branches.append(flow.leave(mark))
        flow.join([ended])
        self.body(node.orelse)
        branches.append(flow.leave(mark))
        if node.finalbody:
            left = [way for ways, count in zip(exits, earlier) for way in ways[count:]]
            self._finally(node.finalbody, since, branches, left)
        else:
            flow.join(branches)

    on_TryStar = on_Try

    def _handler(self, handler: ast.ExceptHandler) -> None:
        if handler.type:
            self.expression(handler.type)
            if handler.name:
                self._capture(handler.name, self.text.word_from(end_of(handler.type), 1))
        self.body(handler.body)
        if handler.name:
            self.bind(handler.name, UNBOUND)

    def _finally(
        self, body: list[ast.stmt], since: int, branches: list[Branch], left: list[Branch]
    ) -> None:
        """It can be entered from anywhere, and what it binds holds for every way out."""
        flow = self.block.flow
        mark = flow.mark()
        flow.widen(since)
        start = flow.mark()
        self.body(body)
        own = flow.leave(start)
        flow.leave(mark)
        for way in (*branches, *left):
            if way is not None:
                way.update(own or {})
        flow.join([] if own is None else branches)

    def _capture(self, name: str, spot: Spot, value: int = OPAQUE) -> None:
        self.bind(name, frozenset({self.define("variable", name, spot, value)}))

    def on_Match(self, node: ast.Match) -> None:
        flow = self.block.flow
        self.expression(node.subject)
        mark, branches = flow.mark(), []
        for case in node.cases:
            before, since = flow.mark(), len(flow.bound)
            self._pattern(case.pattern)
            if case.guard:
                self.expression(case.guard)
            matched = flow.leave(before)
            # A guard that fails leaves the captures bound.
            if case.guard:
                flow.widen(since)
            passed = flow.mark()
            flow.join([matched])
            self.body(case.body)
            branches.append(None if flow.is_dead else flow.changes(mark))
            flow.leave(passed)
        last = node.cases[-1]
        flow.is_dead = isinstance(last.pattern, ast.MatchAs) and not (
            last.pattern.pattern or last.guard
        )
        flow.join([*branches, flow.leave(mark)])

    def _pattern(self, node: ast.pattern) -> None:
        if isinstance(node, ast.MatchOr):
            flow = self.block.flow
            mark, branches = flow.mark(), []
            for choice in node.patterns:
                self._pattern(choice)
                branches.append(flow.leave(mark))
            flow.join(branches)
            return
        if isinstance(node, ast.MatchClass):
            instance = self.tables.term("instance", "", self.expression(node.cls))
            first = end_of(node.patterns[-1] if node.patterns else node.cls)
            ends = [first, *map(end_of, node.kwd_patterns)]
            for name, end in zip(node.kwd_attrs, ends):
                term = self.tables.term("member", name, name, instance)
                self.site(self.text.word_from(end), READ, term)
        else:
            self.parts(node)
        inner = [one for one in ast.iter_child_nodes(node) if isinstance(one, ast.pattern)]
        for pattern in inner:
            self._pattern(pattern)
        if isinstance(node, (ast.MatchAs, ast.MatchStar)) and node.name:
            self._capture(node.name, self.text.word_before(end_of(node)))
        elif isinstance(node, ast.MatchMapping) and node.rest:
            start = end_of(inner[-1]) if inner else start_of(node)
            self._capture(node.rest, self.text.word_from(start), LITERAL)
