"""Prints grimp's graph of the packages under the given roots, as `{file: [files]}`."""

from __future__ import annotations

import json
import sys
from pathlib import Path

import grimp


def main(roots: list[Path]) -> None:
    files: dict[str, str] = {}
    for root in reversed(roots):
        for path in sorted(root.rglob("*.py")):
            parts = path.relative_to(root).with_suffix("").parts
            files[".".join(parts[:-1] if parts[-1] == "__init__" else parts)] = path.as_posix()
    # grimp reads packages alone, so it is not asked about a top-level module.
    packages = {
        folder.name
        for root in roots
        for folder in root.iterdir()
        if folder.name.isidentifier() and folder not in roots and any(folder.rglob("*.py"))
    }
    edges = {}
    if packages:
        sys.path[:0] = [str(root.resolve()) for root in roots]
        graph = grimp.build_graph(*sorted(packages), cache_dir=None)
        for module in graph.modules & files.keys():
            imported = graph.find_modules_directly_imported_by(module)
            edges[files[module]] = [files[name] for name in imported if name in files]
    print(json.dumps(edges))


if __name__ == "__main__":
    main([Path(root) for root in sys.argv[1:]])
