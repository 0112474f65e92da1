"""Runs a scenario's entry as observing its imports does, and watches its calls."""

from ..tracer import Tracer, run_traced
from .monitor import watch_until_exit

if __name__ == "__main__":
    # Its audit hook would run for each `id` in the handler of calls, and make that far slower.
    Tracer.install = lambda self: None  # type: ignore[method-assign]
    task = watch_until_exit()
    run_traced(task["loads"], task["roots"], task["entry"], task["args"])
