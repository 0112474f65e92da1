"""Watches the planned call sites in every thread, with `sys.monitoring`."""

from __future__ import annotations

import atexit
import json
import os
import re
import sys
from inspect import CO_OPTIMIZED
from types import FunctionType, MethodDescriptorType, MethodType
from typing import Any, Callable
from weakref import ref

from ..claims import SetUpError
from .sites import calls_in
from .sources import Sources, Target
from .targets import Targets

TASK_VARIABLE = "FIXTURE_ORACLE_CALLS_TASK"
TOOL = "fixture-oracle"
# First those that are not set aside for a debugger, for coverage or for a profiler.
TOOL_IDS = (4, 3, 5, 2, 0, 1)
MOST_REMEMBERED = 512
# The other types of functions that are written in C. Most are made anew for each call.
NATIVE = {id(type(one)) for one in (len, re.compile("").sub, object.__init__, [].__len__)}


class Site:
    __slots__ = ("name", "seen", "targets")

    def __init__(self, name: str) -> None:
        self.name = name
        self.targets: set[Target] = set()
        # Weak, so that nothing lives longer for being called. By id, since hashing runs code.
        self.seen: dict[int, Callable[[], object]] = {}


class Monitor:
    def __init__(self, plan: str) -> None:
        self._monitoring = vars(sys)["monitoring"]
        self._sources = Sources(plan)
        self._targets = Targets(self._sources)
        self._sites: dict[tuple[str, int, int], Site] = {}
        # By id, since the code of two files can be equal. `_codes` keeps the ids from being reused.
        self._offsets: dict[int, dict[int, Site]] = {}
        self._codes: list[object] = []
        free = [one for one in TOOL_IDS if self._monitoring.get_tool(one) is None]
        if not free:
            raise SetUpError("Other tools have taken every place in sys.monitoring.")
        self._tool = free[0]

    def start(self) -> None:
        monitoring, events = self._monitoring, self._monitoring.events
        monitoring.use_tool_id(self._tool, TOOL)
        monitoring.register_callback(self._tool, events.CALL, self._make_call_handler())
        monitoring.register_callback(self._tool, events.PY_START, self._on_start)
        monitoring.set_events(self._tool, events.PY_START)

    def stop(self) -> list[object] | None:
        """Each site with its targets, or `None` if the program has switched this tool off."""
        monitoring = self._monitoring
        if monitoring.get_tool(self._tool) != TOOL or not monitoring.get_events(self._tool):
            return None
        monitoring.set_events(self._tool, 0)
        monitoring.register_callback(self._tool, monitoring.events.CALL, None)
        sites = list(self._sites.items())
        return [[place, sorted(site.targets)] for place, site in sites if site.targets]

    def _on_start(self, code: Any, _offset: int) -> object:  # noqa: ANN401
        """Runs once for each piece of code. Only the fixture's is watched from then on."""
        try:
            source = self._sources.at(code.co_filename)
            if source and not code.co_flags & CO_OPTIMIZED:
                module = dict.get(sys._getframe(1).f_globals, "__name__")
                if type(module) is str:
                    self._targets.note_class(module, code.co_qualname, code)
            if source and source.calls:
                offsets = {
                    offset: self._sites.setdefault((source.file, *place), Site(name))
                    for offset, (_, _, place, name) in calls_in(code, source.calls)
                }
                if offsets:
                    self._codes.append(code)
                    self._offsets[id(code)] = offsets
                    call = self._monitoring.events.CALL
                    self._monitoring.set_local_events(self._tool, code, call)
        except RecursionError:
            # The program has a little room left. This is tried again when the code next starts.
            return None
        return self._monitoring.DISABLE

    def _make_call_handler(self) -> Callable[[object, int, Any, object], object]:
        """A closure, since it runs for every watched call, and attributes are slower."""
        offsets, disable, record = self._offsets, self._monitoring.DISABLE, self._record

        def on_call(code: object, offset: int, callee: Any, _first: object) -> object:  # noqa: ANN401
            site = offsets[id(code)].get(offset)
            if site is None:
                return disable
            kind = type(callee)
            if kind is MethodDescriptorType:
                return None
            if kind is MethodType:
                callee = callee.__func__
            elif kind is not FunctionType and id(kind) in NATIVE:
                return None
            seen = site.seen.get(id(callee))
            if seen is None or seen() is not callee:
                try:
                    record(site, callee)
                except RecursionError:
                    return None
            return None

        return on_call

    def _record(self, site: Site, callee: object) -> None:
        target = self._targets.of(callee, site.name)
        if target:
            site.targets.add(target)
        if len(site.seen) >= MOST_REMEMBERED:
            site.seen.clear()
        try:
            site.seen[id(callee)] = ref(callee)
        except TypeError:
            return


def watch_until_exit(extras: Callable[[], dict[str, object]] = dict) -> dict[str, Any]:
    """Gives the task. The calls are saved last of all, with the `extras`."""
    task: dict[str, Any] = json.loads(os.environ[TASK_VARIABLE])
    monitor = Monitor(task["plan"])
    process = os.getpid()

    def save() -> None:
        # A fork inherits this handler, and must not replace its parent's report.
        if os.getpid() == process:
            report = {"calls": monitor.stop(), **extras()}
            with open(task["trace"], "w") as file:
                file.write(json.dumps(report))

    atexit.register(save)
    monitor.start()
    return task
