"""Runs a script, and records which line of the fixture loads which of its files."""

from __future__ import annotations

import atexit
import builtins
import dis
import importlib
import importlib.util
import json
import os
import runpy
import sys
from types import FrameType
from typing import Any, Optional

Site = Optional[tuple[str, int]]


class Tracer:
    def __init__(self, root: str) -> None:
        self.loads: dict[tuple[str, int, str, str], None] = {}
        self._root = os.path.realpath(root) + os.sep
        self._files: dict[str, str | None] = {}
        self._spec_sites: dict[str | None, Site] = {}
        self._real_import = builtins.__import__
        self._real_import_module = importlib.import_module
        self._real_spec = importlib.util.spec_from_file_location

    def install(self) -> None:
        vars(builtins)["__import__"] = vars(importlib)["__import__"] = self._import
        vars(importlib)["import_module"] = self._import_module
        vars(importlib.util)["spec_from_file_location"] = self._spec
        sys.addaudithook(self._audit)

    def file_of(self, path: object) -> str | None:
        if not isinstance(path, str):
            return None
        if path not in self._files:
            real = os.path.realpath(path)
            is_own = real.startswith(self._root) and os.path.isfile(real)
            self._files[path] = real[len(self._root) :].replace(os.sep, "/") if is_own else None
        return self._files[path]

    def module_file(self, module: object) -> str | None:
        # Not `getattr`, which would wake a lazy module.
        try:
            return self.file_of(object.__getattribute__(module, "__dict__").get("__file__"))
        except AttributeError:
            return None

    def _site(self, frame: FrameType | None, *, past_imports: bool = True) -> Site:
        """The nearest frame in the fixture, also when a library does the import for it."""
        while frame is not None:
            file = self.file_of(frame.f_code.co_filename)
            if file:
                return file, frame.f_lineno
            if not past_imports and frame.f_code.co_name == "_find_and_load":
                break
            frame = frame.f_back
        return None

    def _record(self, site: Site, action: str, target: str | None) -> None:
        if site and target and target != site[0]:
            self.loads[(*site, action, target)] = None

    def _import(
        self,
        name: str,
        globals: dict[str, object] | None = None,
        locals: dict[str, object] | None = None,
        fromlist: list[str] | None = None,
        level: int = 0,
    ) -> object:
        result = self._real_import(name, globals, locals, fromlist or (), level)
        frame = sys._getframe(1)
        is_statement = frame.f_code.co_code[frame.f_lasti] == dis.opmap["IMPORT_NAME"]
        action = "import" if is_statement else "__import__"
        if is_statement and frame.f_code.co_filename == "<string>":
            action = "exec"
        elif is_statement and not self.file_of(frame.f_code.co_filename):
            return result
        module = result if fromlist or level else sys.modules.get(name)
        for member in fromlist or [""]:
            submodule = sys.modules.get(f"{getattr(module, '__name__', '')}.{member}")
            target = self.module_file(submodule or module)
            if target:
                self._record(self._site(frame), action, target)
        return result

    def _import_module(self, name: str, package: str | None = None) -> object:
        module = self._real_import_module(name, package)
        self._record(self._site(sys._getframe(1)), "import_module", self.module_file(module))
        return module

    def _spec(self, *arguments: object, **keywords: object) -> object:
        real: Any = self._real_spec
        spec = real(*arguments, **keywords)
        self._spec_sites[self.file_of(spec and spec.origin)] = self._site(sys._getframe(1))
        return spec

    def _audit(self, event: str, arguments: tuple[object, ...]) -> None:
        """A file that runs with no import: by a loader, by `runpy` or by `exec`."""
        target = event == "exec" and self.file_of(getattr(arguments[0], "co_filename", None))
        site = self._site(sys._getframe(1), past_imports=False) if target else None
        if target and site:
            made = self._spec_sites.get(target)
            self._record(made or site, "spec_from_file_location" if made else "exec", target)


def run_traced(report: str, roots: list[str], entry: str, arguments: list[str]) -> None:
    """Runs in a process of its own, in the folder of the fixture's copy."""
    tracer = Tracer(os.getcwd())
    entry = os.path.abspath(entry)
    folders = [os.path.dirname(entry), *map(os.path.abspath, roots)]
    sys.path[:1] = folders
    sys.argv[:] = [entry, *arguments]
    # What this driver imported must not stand in for the fixture's module of that name.
    for name in set(sys.modules) - set(sys.builtin_module_names) - {"__main__"}:
        stems = [os.path.join(folder, name.partition(".")[0]) for folder in folders]
        if any(os.path.isfile(stem + end) for stem in stems for end in (".py", "/__init__.py")):
            del sys.modules[name]
    script = tracer.file_of(entry)

    def write_report() -> None:
        files = {name: tracer.module_file(module) for name, module in list(sys.modules.items())}
        modules = sorted(name for name, file in files.items() if file and file != script)
        with open(report, "w") as file:
            json.dump({"loads": list(tracer.loads), "modules": modules}, file)

    atexit.register(write_report)
    tracer.install()
    runpy.run_path(entry, run_name="__main__")
