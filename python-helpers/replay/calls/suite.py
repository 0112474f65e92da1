"""The pytest plugin that watches a suite's calls."""

from __future__ import annotations

import os
import sys
from typing import Any

from .monitor import watch_until_exit
from .passive import attributes_of


class Suite:
    def __init__(self) -> None:
        self._passed = 0
        self._task = watch_until_exit(self._summarize)

    def pytest_configure(self, config: Any) -> None:  # noqa: ANN401
        # The workers of pytest-xdist are other processes, whose calls would not be seen.
        if hasattr(config.option, "dist"):
            config.option.dist = "no"

    def pytest_runtest_logreport(self, report: Any) -> None:  # noqa: ANN401
        self._passed += report.when == "call" and report.passed

    def _summarize(self) -> dict[str, object]:
        return {"passed": self._passed, "shadowed": self._shadowed()}

    def _shadowed(self) -> dict[str, str]:
        """The fixture's packages that an import hook took from somewhere else."""
        root = self._task["root"]
        stems = [os.path.join(root, folder) for folder in self._task["roots"]]
        found = {}
        for name, module in list(sys.modules.items()):
            if "." in name or name in vars(sys)["stdlib_module_names"]:
                continue
            file = attributes_of(module).get("__file__")
            is_own = any(os.path.isfile(os.path.join(one, name, "__init__.py")) for one in stems)
            if is_own and type(file) is str and not os.path.realpath(file).startswith(root):
                found[name] = file
        return found


def pytest_addoption(pluginmanager: Any) -> None:  # noqa: ANN401
    """The first hook, ahead of any plugin or `conftest.py` that imports the fixture."""
    pluginmanager.register(Suite())
