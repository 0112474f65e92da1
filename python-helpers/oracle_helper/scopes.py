"""What a name can stand for at a point in a file, following Python's scopes.

A meaning is a set, since branches can bind one name in several ways. Its members are the
dotted names of imported things (`importlib.util`) or `OTHER`.
"""

from __future__ import annotations

import ast

from .literals import is_absent, literal_text, literal_texts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    Meaning = frozenset[str]
    Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda

OTHER: Meaning = frozenset({"?"})
FLAG: Meaning = frozenset({"typing.TYPE_CHECKING"})
OWN_PACKAGE: Meaning = frozenset({"__package__"})
UNBOUND: Meaning = frozenset()

COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)

_PREDEFINED: dict[str, Meaning] = {
    "__import__": frozenset({"builtins.__import__"}),
    "__package__": OWN_PACKAGE,
    **{name: frozenset({f"builtins.{name}"}) for name in ("delattr", "getattr", "setattr", "vars")},
    # Unbound, it can only have come from a star import.
    "TYPE_CHECKING": FLAG,
}


class Scope:
    def __init__(self, node: ast.AST, parent: Scope | None = None) -> None:
        self.node = node
        self.parent = parent
        self.names: dict[str, Meaning] = {}
        self.declared: dict[str, Scope] = {}
        self.is_function = isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda))
        self.in_function: bool = self.is_function or (parent is not None and parent.in_function)
        self.container: str | None = parent.container if parent else None
        if isinstance(node, DEFINITIONS):
            self.container = f"{self.container}.{node.name}" if self.container else node.name
        self._branches: list[dict[str, Meaning]] = []
        self._locals: set[str] | None = None

    def enter(self, node: ast.AST) -> Scope:
        return type(self)(node, self)

    def bind_parameters(self, function: Function) -> None:
        for parameter in parameters(function):
            self.bind(parameter.arg, OTHER)

    def bind_loop(self, target: ast.expr, items: ast.expr) -> None:
        for name in target_names(target):
            self.bind(name, OTHER)

    def bind(self, name: str, meaning: Meaning) -> None:
        owner = self.declared.get(name)
        if owner is not None:
            # Nothing says whether, or when, this function is called.
            owner.names[name] = owner.names.get(name, UNBOUND) | meaning
        if self._branches:
            self._branches[-1].setdefault(name, self.names.get(name, UNBOUND))
        self.names[name] = meaning

    def declare(self, statement: ast.Global | ast.Nonlocal) -> None:
        owner = self._enclosing()
        while owner and owner.parent and isinstance(statement, ast.Global):
            owner = owner.parent
        if owner:
            self.declared.update(dict.fromkeys(statement.names, owner))

    def enter_branch(self) -> None:
        self._branches.append({})

    def leave_branch(self, *, can_run: bool = True) -> None:
        """After a branch, a name means what it did before or what the branch made it."""
        for name, before in self._branches.pop().items():
            after = self.names[name] | before if can_run else before
            self.names[name] = before
            self.bind(name, after)

    def look_up(self, name: str) -> Meaning:
        meaning = self.names.get(name)
        if meaning:
            return meaning
        outer = self.declared.get(name) or self._enclosing()
        if outer is None:
            return _PREDEFINED.get(name, OTHER)
        meaning = outer.look_up(name)
        if meaning is not OTHER and name not in self.declared and self._is_local(name):
            return OTHER
        return meaning

    def meaning_of(self, node: ast.expr) -> Meaning:
        if isinstance(node, ast.IfExp):
            return self.meaning_of(node.body) | self.meaning_of(node.orelse)
        if isinstance(node, ast.BoolOp):
            return UNBOUND.union(*map(self.meaning_of, node.values))
        attributes = []
        while isinstance(node, ast.Attribute):
            attributes.append(node.attr)
            node = node.value
        if isinstance(node, ast.Name):
            meaning = self.look_up(node.id)
        elif isinstance(node, ast.Call) and node.args and _is_name(node.func):
            meaning = self._result_of(node)
        else:
            return OTHER
        return attribute_of(meaning, ".".join(reversed(attributes))) if attributes else meaning

    def _result_of(self, call: ast.Call) -> Meaning:
        """A call of an importer stands for its module."""
        name = literal_text(call.args[0])
        if not name or name.startswith("."):
            return OTHER
        function = self.meaning_of(call.func)
        if "builtins.__import__" in function:
            given = [
                *call.args[3:4],
                *(one.value for one in call.keywords if one.arg == "fromlist"),
            ]
            has_fromlist = any(not is_absent(one) and literal_texts(one) != [] for one in given)
            return frozenset({name if has_fromlist else name.partition(".")[0]})
        return frozenset({name}) if "importlib.import_module" in function else OTHER

    def _enclosing(self) -> Scope | None:
        """The scope that free names come from. A class body is not one."""
        outer = self.parent
        while outer is not None and isinstance(outer.node, ast.ClassDef):
            outer = outer.parent
        return outer

    def _is_local(self, name: str) -> bool:
        """A function owns a name that it binds anywhere, also further down."""
        if not self.is_function:
            return False
        if self._locals is None:
            self._locals = {bound for node in own_nodes(self.node) for bound in names_bound(node)}
        return name in self._locals


def attribute_of(owner: Meaning, name: str | None) -> Meaning:
    if name is None or owner is OTHER:
        return OTHER
    return frozenset(base if base in OTHER else f"{base}.{name}" for base in owner)


def _is_name(node: ast.expr) -> bool:
    """Stopping at any other function keeps a long chain of calls from using up the stack."""
    return isinstance(node.value if isinstance(node, ast.Attribute) else node, ast.Name)


def own_nodes(root: ast.AST) -> Iterator[ast.AST]:
    """The nodes below `root`, leaving out the insides of nested scopes."""
    stack = list(ast.iter_child_nodes(root))
    while stack:
        node = stack.pop()
        yield node
        if isinstance(node, ast.comprehension):
            stack.extend((node.iter, *node.ifs))
        elif not isinstance(node, (*DEFINITIONS, ast.Lambda)):
            stack.extend(ast.iter_child_nodes(node))


def names_bound(node: ast.AST) -> list[str]:
    """The names that this one node binds, not counting its children."""
    if isinstance(node, ast.Name):
        return [] if isinstance(node.ctx, ast.Load) else [node.id]
    if isinstance(node, ast.alias):
        return [node.asname or node.name.partition(".")[0]]
    # Definitions, `except ... as` and the captures of `match`.
    name = getattr(node, "name", None) or getattr(node, "rest", None)
    return [name] if isinstance(name, str) else []


def target_names(target: ast.AST) -> list[str]:
    if isinstance(target, ast.Name):
        return [target.id]
    if isinstance(target, (ast.Attribute, ast.Subscript)):
        return []
    return [name for node in ast.walk(target) for name in names_bound(node)]


def parameters(function: Function) -> list[ast.arg]:
    given = function.args
    every = (*given.posonlyargs, *given.args, given.vararg, *given.kwonlyargs, given.kwarg)
    return [parameter for parameter in every if parameter is not None]
