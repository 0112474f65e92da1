"""Observes and replays a scenario whose steps are a script's imports."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import sys
import tempfile
from typing import Any

from .claims import ReplayError, check_claims, import_file


def skipped_in_copy(folder: str, names: list[str]) -> list[str]:
    def is_skipped(name: str) -> bool:
        path = os.path.join(folder, name)
        is_foreign = name.startswith(".") or name in ("__pycache__", "node_modules")
        is_environment = os.path.isfile(os.path.join(path, "pyvenv.cfg"))
        return os.path.islink(path) or is_environment or (is_foreign and os.path.isdir(path))

    return list(filter(is_skipped, names))


def run_entry(root: str, scenario: dict[str, Any], seed: int) -> tuple[list[Any], dict[str, Any]]:
    """Runs the entry in a scratch copy, and gives its loads and its snapshot."""
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(root, os.path.join(scratch, "copy"), ignore=skipped_in_copy)
        report = os.path.join(scratch, "report.json")
        task = json.dumps([report, scenario["roots"], scenario["entry"], scenario["args"]])
        try:
            result = subprocess.run(
                [sys.executable, "-B", os.path.abspath(__file__), "trace", task],
                cwd=copy,
                env={**os.environ, "PYTHONHASHSEED": str(seed), "PYTHONIOENCODING": "utf-8"},
                stdin=subprocess.DEVNULL,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=scenario["timeout"],
                check=False,
            )
        except subprocess.TimeoutExpired:
            raise ReplayError(
                f"{scenario['entry']} did not end in {scenario['timeout']} s."
            ) from None
        if not os.path.isfile(report):
            raise ReplayError(
                f"{scenario['entry']} died with {result.returncode} before its loads were saved,"
                f" as by a signal or os._exit. {result.stderr}".strip()
            )
        with open(report) as file:
            traced = json.load(file)
    streams = {"stdout": result.stdout, "stderr": result.stderr}
    return traced["loads"], {
        "exit_code": result.returncode,
        "modules": traced["modules"],
        **streams,
    }


def distinct_steps(loads: list[Any]) -> list[list[str]]:
    """A step has no line number, so that moving code does not change the path."""
    steps = dict.fromkeys((file, action, target) for file, _, action, target in loads)
    return [list(step) for step in steps]


def check_outcome(root: str, scenario: dict[str, Any], snapshot: dict[str, Any]) -> None:
    try:
        check_claims(import_file(root, scenario["claims"], {}), snapshot)
    except ReplayError as error:
        raise ReplayError(f"{error}\n{snapshot['stderr'][-1000:]}".strip()) from None


def replay_imports(root: str, scenario: dict[str, Any], frozen: list[dict[str, Any]]) -> None:
    loads, snapshot = run_entry(root, scenario, seed=1)
    wanted = [[step["step"], step["action"], step["target"]] for step in frozen]
    taken = distinct_steps(loads)
    for index in range(max(len(wanted), len(taken))):
        expected, actual = wanted[index : index + 1], taken[index : index + 1]
        if expected != actual:
            then, now = (" ".join(one[0]) if one else "the end" for one in (expected, actual))
            raise ReplayError(f"Step {index + 1} was frozen as [{then}], and is now [{now}].")
    check_outcome(root, scenario, snapshot)
