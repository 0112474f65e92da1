"""Walks the statements that bind names with no body: assignments, imports and declarations."""

from __future__ import annotations

import ast

from .blocks import CLASS
from .definitions import Definitions
from .flow import CHANGED
from .tables import IMPORT, OPAQUE, READ, TYPE, WRITE
from .text import end_of, start_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .text import Spot

    Named = tuple[str, Spot]


class SimpleStatements(Definitions):
    def on_Expr(self, node: ast.Expr) -> None:
        self.expression(node.value)

    def on_Assert(self, node: ast.Assert) -> None:
        self.expression(node.test)
        if node.msg:
            self.expression(node.msg)

    def on_Assign(self, node: ast.Assign) -> None:
        value = self.expression(node.value)
        for target in node.targets:
            self.assign(target, value)

    def on_AnnAssign(self, node: ast.AnnAssign) -> None:
        target, annotation = node.target, node.annotation
        is_alias = getattr(annotation, "id", getattr(annotation, "attr", "")) == "TypeAlias"
        value = self.expression(node.value, TYPE if is_alias else READ) if node.value else OPAQUE
        # In `date: date = None`, what the annotation means depends on who reads it.
        is_open = self.block.kind == CLASS and getattr(target, "id", None) in {
            one.id for one in ast.walk(annotation) if isinstance(one, ast.Name)
        }
        self.annotation(annotation, is_lazy=self.has_lazy_annotations or is_open)
        if node.value or not isinstance(target, ast.Name):
            self.assign(target, value)
            return
        binding = self.define("variable", target.id, start_of(target), None)
        self.declarations.add(binding)
        self.bind(target.id, frozenset({binding}), keeps=True)

    def on_AugAssign(self, node: ast.AugAssign) -> None:
        self.expression(node.target, WRITE)
        self.expression(node.value)
        if isinstance(node.target, ast.Name):
            self.bind(node.target.id, CHANGED, keeps=True)

    def on_Delete(self, node: ast.Delete) -> None:
        for target in node.targets:
            self.delete(target)

    def on_Global(self, node: ast.Global | ast.Nonlocal) -> None:
        words = self.text.words_from(start_of(node))
        next(words)
        for name, spot in zip(node.names, words):
            self.site(spot, READ, self.read(name, READ))

    on_Nonlocal = on_Global

    def _words_of_import(self, node: ast.stmt) -> Iterator[Spot]:
        words = self.text.words_from(start_of(node))
        for _ in range(2 if getattr(node, "is_lazy", False) else 1):
            next(words)
        return words

    def _module_path(self, module: str, level: int, words: Iterator[Spot]) -> Spot:
        """Each part of a dotted name is a module. It gives where the first one is."""
        parts = module.split(".")
        spots = [next(words) for _ in parts]
        for index, spot in enumerate(spots):
            path = ".".join(parts[: index + 1])
            self.site(spot, IMPORT, self.tables.term("module", parts[index], path, level))
        return spots[0]

    def _bind_import(self, name: str, spot: Spot, details: dict[str, object]) -> int:
        binding = self.define("import", name, spot, details)
        self.bind(name, frozenset({binding}))
        return binding

    def _bind_member(self, origin: dict[str, object], name: str, written: list[Named]) -> None:
        """Binds the last of the written names to a member of a module."""
        key = self.block.key_of(name)
        # A package that imports from itself gets what it has bound so far.
        before = sorted(self.module.flow.get(key))
        binding = self._bind_import(*written[-1], {**origin, "name": key, "before": before})
        for one, spot in written:
            self.site(spot, IMPORT, self.tables.term("imported", one, binding))

    def on_Import(self, node: ast.Import) -> None:
        words = self._words_of_import(node)
        for alias in node.names:
            spot = self._module_path(alias.name, 0, words)
            package, _, last = alias.name.rpartition(".")
            top = alias.name.partition(".")[0]
            if alias.asname:
                next(words)
                spot = next(words)
            if alias.asname and package:
                # It is the package's attribute that is bound, which need not be the submodule.
                self._bind_member({"module": package, "level": 0}, last, [(alias.asname, spot)])
                continue
            if alias.asname:
                self.site(spot, IMPORT, self.tables.term("module", alias.asname, top, 0))
            self._bind_import(alias.asname or top, spot, {"module": top, "level": 0})

    def on_ImportFrom(self, node: ast.ImportFrom) -> None:
        words = self._words_of_import(node)
        origin: dict[str, object] = {"module": node.module or "", "level": node.level}
        if node.module:
            self._module_path(node.module, node.level, words)
        next(words)
        for alias in node.names:
            if alias.name == "*":
                line, end = end_of(node)
                self.bind_any_name(origin, (line, end - 1))
                continue
            if node.module == "__future__" and alias.name == "annotations":
                self.has_lazy_annotations = True
            written = [(alias.name, next(words))]
            if alias.asname:
                next(words)
                written.append((alias.asname, next(words)))
            self._bind_member(origin, alias.name, written)
