"""Asks importlib which file each module name leads to.

`PathFinder` searches the roots: the first package or module wins, and plain folders join into
a namespace. It is given the fixture's listing in place of the disk, because a disk answers
differently on each system (letter case, Unicode forms, links, compiled files, empty folders).
"""

from __future__ import annotations

import sys
from importlib.machinery import ModuleSpec, PathFinder

from .standard_names import NEVER_LOCAL, STANDARD_NAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType

_SUFFIXES = (".py", ".pyi")


class Listing:
    """Source files by folder. A folder is written with a last `/`, and the top one as ``."""

    def __init__(self, files: list[str]) -> None:
        self.files = set(files)
        self.names: dict[str, set[str]] = {}
        for file in files:
            folder = ""
            *parents, base = file.split("/")
            for parent in parents:
                self.names.setdefault(folder, set()).add(parent)
                folder += parent + "/"
            self.names.setdefault(folder, set()).add(base.rpartition(".")[0])

    def importable_in(self, folders: list[str]) -> set[str]:
        names = (name for folder in folders for name in self.names.get(folder, ()))
        return {name for name in names if name and "." not in name}


class FolderFinder:
    """The path entry finder for one listed folder: a package, else a module, else a portion."""

    def __init__(self, listing: Listing, folder: str, suffix: str) -> None:
        self._listing = listing
        self._folder = folder
        self._suffix = suffix

    def find_spec(self, fullname: str, target: ModuleType | None = None, /) -> ModuleSpec | None:
        stem = self._folder + fullname
        package_file = f"{stem}/__init__{self._suffix}"
        for file in (package_file, stem + self._suffix):
            if file in self._listing.files:
                # A spec without a loader would count as a portion. Nothing is ever loaded.
                spec = ModuleSpec(fullname, loader=self, origin=file)  # type: ignore[arg-type]
                spec.submodule_search_locations = [stem + "/"] if file == package_file else None
                return spec
        if stem + "/" not in self._listing.names:
            return None
        portion = ModuleSpec(fullname, loader=None)
        portion.submodule_search_locations = [stem + "/"]
        return portion


def locate(files: list[str], searches: list[dict[str, list[str]]]) -> dict[str, object]:
    """For each search path, every module that starts in its `namesFrom` folders.

    A module maps to its file, or to `None` if it is a namespace package.
    """
    listing = Listing(files)
    finders = {
        _entry(folder, suffix): FolderFinder(listing, folder, suffix)
        for folder in {*listing.names, *(folder for one in searches for folder in one["path"])}
        for suffix in _SUFFIXES
    }
    sys.path_importer_cache.update(finders)
    try:
        tables = [_modules(listing, search["path"], search["namesFrom"]) for search in searches]
    finally:
        for entry in finders:
            del sys.path_importer_cache[entry]
    return {"tables": tables, "standard": sorted(STANDARD_NAMES | NEVER_LOCAL)}


def _modules(
    listing: Listing, roots: list[str], names_from: list[str]
) -> list[tuple[str, str | None]]:
    modules = []
    pending = [("", name, roots) for name in listing.importable_in(names_from) - NEVER_LOCAL]
    while pending:
        parent, name, path = pending.pop()
        file, children_path = _find(name, path, ".py")
        if file is None:
            if not parent and name in STANDARD_NAMES:
                continue
            file = _find(name, path, ".pyi")[0]
        modules.append((parent + name, file))
        children = listing.importable_in(children_path)
        pending.extend((f"{parent}{name}.", child, children_path) for child in children)
    return modules


def _find(name: str, path: list[str], suffix: str) -> tuple[str | None, list[str]]:
    spec = PathFinder.find_spec(name, [_entry(folder, suffix) for folder in path])
    if spec is None:
        return None, []
    return spec.origin, list(spec.submodule_search_locations or ())


def _entry(folder: str, suffix: str) -> str:
    return f"<fixture{suffix}>/{folder}"
