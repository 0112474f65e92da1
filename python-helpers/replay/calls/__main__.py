"""Runs a scenario once in a traced process, and judges its outcome. It takes a task's path."""

from __future__ import annotations

import json
import os
import subprocess
import sys
from importlib.util import find_spec
from typing import Any

from ..claims import ReplayError, SetUpError
from ..command import report_to
from ..imports import check_outcome
from .monitor import TASK_VARIABLE
from .plan import write_plan

# What pytest's exit codes mean, beyond that a test failed.
PYTEST_FAULTS = {
    2: "pytest could not collect the tests, or was interrupted",
    3: "pytest had an internal error",
    4: "pytest refused its arguments or its configuration",
    5: "pytest found no tests",
}
CHOOSE = 'Choose another with --python, or with "interpreter" in oracle.config.json.'


def refuse_interpreter(task: dict[str, Any]) -> None:
    if not hasattr(sys, "monitoring"):
        version = ".".join(map(str, sys.version_info[:2]))
        raise SetUpError(
            f"calls are observed with Python 3.12 or later, and {sys.executable} is {version}."
            f" {CHOOSE}"
        )
    if "pytest" in task and find_spec("pytest") is None:
        raise SetUpError(f"{sys.executable} has no pytest. Install it there. Or: {CHOOSE}")


def run_watched(
    task: dict[str, Any], arguments: list[str], folders: list[str]
) -> tuple[subprocess.CompletedProcess[str], dict[str, Any]]:
    environment = {
        **os.environ,
        "PYTHONHASHSEED": str(task["seed"]),
        "PYTHONIOENCODING": "utf-8",
        "PYTHONPATH": os.pathsep.join([*folders, task["driver"]]),
        TASK_VARIABLE: json.dumps({key: one for key, one in task.items() if key != "watched"}),
    }
    # With this, instructions would have no columns.
    environment.pop("PYTHONNODEBUGRANGES", None)
    try:
        result = subprocess.run(
            [sys.executable, "-B", *arguments],
            cwd=task["root"],
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=task["timeout"],
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise ReplayError(
            f'It did not end in {task["timeout"]} s. Raise the scenario\'s "timeout".'
        ) from None
    if not os.path.isfile(task["trace"]):
        raise ReplayError(
            f"It died with {result.returncode} before its calls were saved, as by a signal or"
            f" os._exit.\n{last_lines(result.stderr)}".strip()
        )
    with open(task["trace"]) as file:
        return result, json.load(file)


def last_lines(text: str) -> str:
    return "\n".join(line[:200] for line in text.strip().splitlines()[-12:])


def run_suite(task: dict[str, Any]) -> dict[str, Any]:
    # Rewritten assertions lose the positions of their calls.
    own = ["-p", f"{__package__}.suite", "--assert=plain", "--color=no", "--tb=short", "-q"]
    folders = [os.path.normpath(os.path.join(task["root"], one)) for one in task["roots"]]
    result, trace = run_watched(task, ["-m", "pytest", *own, *task["pytest"]], folders)
    if result.returncode != 0:
        fault = PYTEST_FAULTS.get(result.returncode, "The test suite does not pass")
        raise ReplayError(f"{fault}:\n{last_lines(result.stdout + result.stderr)}")
    if trace["passed"] == 0:
        raise ReplayError(f"No test ran to its end:\n{last_lines(result.stdout)}")
    for name, file in trace["shadowed"].items():
        raise SetUpError(f"the suite imported {file}, and not the fixture's {name}. Uninstall it.")
    return trace


def run_entry(task: dict[str, Any]) -> dict[str, Any]:
    # With -P, the fixture's modules cannot stand in for those that the tracer needs.
    result, trace = run_watched(task, ["-P", "-m", f"{__package__}.entry"], [])
    with open(task["loads"]) as file:
        modules = json.load(file)["modules"]
    streams = {"stdout": result.stdout, "stderr": result.stderr}
    snapshot = {"exit_code": result.returncode, "modules": modules, **streams}
    check_outcome(task["root"], task, snapshot)
    return trace


def observe(task: dict[str, Any], outcome: dict[str, Any]) -> None:
    refuse_interpreter(task)
    if not os.path.isfile(task["plan"]):
        write_plan(task)
    trace = run_suite(task) if "pytest" in task else run_entry(task)
    if trace["calls"] is None:
        raise SetUpError("it switched off the tools of sys.monitoring, so calls were missed.")
    outcome["calls"] = trace["calls"]


def main(path: str) -> None:
    with open(path, encoding="utf-8") as file:
        task = json.load(file)
    report_to(task["report"], lambda outcome: observe(task, outcome))


if __name__ == "__main__":
    main(sys.argv[1])
