"""Prints grimp's graph of the packages under the given roots, as `{file: [files]}`."""

from __future__ import annotations

import json
import runpy
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec
from pathlib import Path
from unittest import mock

import grimp

HELPERS = Path(__file__).parents[4] / "python-helpers"
NAMES = runpy.run_path(str(HELPERS / "oracle_helper/standard_names.py"))


def find_package(name: str, roots: list[Path]) -> ModuleSpec | None:
    """The package of that name in the roots, unless an import would get something else."""
    spec = PathFinder.find_spec(name, [str(root.resolve()) for root in roots])
    if name in NAMES["NEVER_LOCAL"] or not spec or not spec.submodule_search_locations:
        return None
    # A folder with no `__init__.py` loses to the standard library.
    return spec if spec.has_location or name not in NAMES["STANDARD_NAMES"] else None


def find_first_in(packages: dict[str, ModuleSpec]) -> Callable[..., ModuleSpec | None]:
    return lambda name, package=None: packages.get(name) or find_spec(name, package)


def main(roots: list[Path]) -> None:
    files: dict[str, str] = {}
    for root in reversed(roots):
        for path in sorted(root.rglob("*.py")):
            parts = path.relative_to(root).with_suffix("").parts
            files[".".join(parts[:-1] if parts[-1] == "__init__" else parts)] = path.as_posix()
    # grimp reads packages alone, so it is not asked about a top-level module.
    names = {
        folder.name
        for root in roots
        for folder in root.iterdir()
        if folder.name.isidentifier() and folder not in roots and any(folder.rglob("*.py"))
    }
    packages = {name: spec for name in names if (spec := find_package(name, roots))}
    edges = {}
    if packages:
        # grimp would ask this process, where `json` is taken. With the roots left off `sys.path`,
        # no import of grimp's own can run a file of the fixture.
        with mock.patch("importlib.util.find_spec", find_first_in(packages)):
            graph = grimp.build_graph(*sorted(packages), cache_dir=None)
        for module in graph.modules & files.keys():
            imported = graph.find_modules_directly_imported_by(module)
            edges[files[module]] = [files[name] for name in imported if name in files]
    print(json.dumps(edges))


if __name__ == "__main__":
    main([Path(root) for root in sys.argv[1:]])
