"""Which bindings of a name can reach each point of one scope, through its branches and loops.

A reach is a set of bindings, each given by its number. The key `*` stands for every name that
has no reach of its own, since a star import may bind any.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    Reach = frozenset[int]
    # What a branch changed, or `None` if it does not come to its end.
    Branch = dict[str, Reach] | None

ANY_NAME = "*"
UNBOUND: Reach = frozenset({0})
# An augmented assignment defines nothing, but the value is no longer the one that was bound.
CHANGED: Reach = frozenset({1})


class Loop:
    def __init__(self, flow: Flow) -> None:
        self.mark = flow.mark()
        self.start: int = flow.loop.start if flow.loop else flow.now
        self.outer = flow.loop
        self.moments = len(flow.moments)
        self.breaks: list[Branch] = []
        self.continues: list[Branch] = []
        # The terms that were read in it. A later turn can bring them more bindings.
        self.reads: list[list[Any]] = []


class Flow:
    def __init__(self) -> None:
        self.state: dict[str, Reach] = {ANY_NAME: UNBOUND}
        self.is_dead = False
        self.loop: Loop | None = None
        self.now = 0
        # The times at which a module's own code may call a function of its file.
        self.moments: list[int] = []
        # Every binding in order, also those of branches that were left.
        self.bound: list[tuple[str, Reach]] = []
        self._trail: list[tuple[str, Reach | None]] = []
        self._history: dict[str, list[tuple[int, Reach | None, bool]]] = {}

    def get(self, key: str) -> Reach:
        return self.state.get(key) or self.state[ANY_NAME]

    def bind(self, key: str, reach: Reach) -> None:
        self.bound.append((key, reach))
        self._set(key, reach, True)

    def _set(self, key: str, reach: Reach, is_binding: bool = False) -> None:
        self._trail.append((key, self.state.get(key)))
        self.state[key] = reach
        self._note(key, reach, is_binding)

    def _note(self, key: str, reach: Reach | None, is_binding: bool = False) -> None:
        self.now += 1
        self._history.setdefault(key, []).append((self.now, reach, is_binding))

    def mark(self) -> int:
        return len(self._trail)

    def changes(self, mark: int) -> dict[str, Reach]:
        return {key: self.state[key] for key, _ in self._trail[mark:]}

    def leave(self, mark: int) -> Branch:
        """Ends a branch, and goes back to where it began."""
        branch = None if self.is_dead else self.changes(mark)
        while len(self._trail) > mark:
            key, before = self._trail.pop()
            if before is None:
                del self.state[key]
            else:
                self.state[key] = before
            self._note(key, before)
        self.is_dead = False
        return branch

    def join(self, branches: Sequence[Branch]) -> None:
        live = [branch for branch in branches if branch is not None]
        self.is_dead = not live
        for key, reach in self._merged(live).items():
            self._set(key, reach)

    def _merged(self, live: Sequence[dict[str, Reach]]) -> dict[str, Reach]:
        if len(live) == 1:
            return live[0]
        return {
            key: frozenset().union(
                *[one.get(key) or one.get(ANY_NAME) or self.get(key) for one in live]
            )
            for key in {key: None for one in live for key in one}
        }

    def widen(self, since: int) -> None:
        """An exception can leave any binding that was made since then, or none of them."""
        made: dict[str, set[int]] = {}
        for key, reach in self.bound[since:]:
            made.setdefault(key, set()).update(reach)
        for key, reach in [(key, self.get(key) | more) for key, more in made.items()]:
            self._set(key, reach)

    def open_loop(self) -> Loop:
        self.loop = Loop(self)
        return self.loop

    def close_loop(self, loop: Loop) -> list[Branch]:
        """Leaves the state at the loop's head, in any turn, and gives the branches that break."""
        turns = [one for one in (self.leave(loop.mark), *loop.continues) if one is not None]
        again = self._merged(turns)

        def in_any_turn(key: str, reach: Reach) -> Reach:
            # What was bound before the loop can only have come through its head.
            is_from_head = key in again and not reach.isdisjoint(self.get(key))
            return reach | again[key] if is_from_head else reach

        for term in loop.reads:
            term[3] = in_any_turn(term[2], term[3])
        head = {key: self.get(key) | reach for key, reach in again.items()}
        breaks: list[Branch] = [
            {**head, **{key: in_any_turn(key, reach) for key, reach in one.items()}}
            for one in loop.breaks
            if one is not None
        ]
        self.loop = loop.outer
        if loop.outer:
            loop.outer.reads += loop.reads
        self.join([head])
        if len(self.moments) > loop.moments:
            self.moments.append(self.now)
        return breaks

    def _was(self, key: str, time: int) -> Reach | None:
        history = self._history.get(key, ())
        index = bisect_right(history, (time + 1,))
        return history[index - 1][1] if index else None

    def at(self, key: str, time: int) -> Reach:
        return self._was(key, time) or self._was(ANY_NAME, time) or UNBOUND

    def bound_after(self, key: str, time: int) -> Reach:
        history = self._history.get(key, ())
        later = history[bisect_right(history, (time + 1,)) :]
        return frozenset().union(*[reach or () for _, reach, is_binding in later if is_binding])

    def held_at_moments(self, key: str, since: int) -> Reach:
        """What the name was bound to at any moment from that time on, before its last change."""
        history = self._history.get(key, ())
        if len(history) < 2:
            return frozenset()
        held: set[int] = set()
        for (start, reach, _), (end, _, _) in zip(history, history[1:]):
            index = bisect_left(self.moments, max(start, since))
            if reach and index < len(self.moments) and self.moments[index] < end:
                held |= reach
        return frozenset(held) - UNBOUND
