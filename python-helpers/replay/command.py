"""Lets `fixture-oracle` run a generated module, with no pytest."""

from __future__ import annotations

import json
import traceback
from typing import Any, Callable

from .claims import ReplayError, SetUpError


def report_to(path: str, work: Callable[[dict[str, Any]], object]) -> None:
    """The scenario's own code may print, so the outcome goes to a file."""
    outcome: dict[str, Any] = {}
    try:
        work(outcome)
    except ReplayError as error:
        outcome["failure"] = str(error)
    except SetUpError as error:
        outcome["error"] = str(error)
    except Exception:
        outcome["error"] = traceback.format_exc(limit=-2)
    with open(path, "w") as file:
        json.dump(outcome, file)
