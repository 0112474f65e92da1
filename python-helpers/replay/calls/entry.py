"""Runs a scenario's entry as observing its imports does, and watches its calls."""

from ..tracer import run_traced
from .monitor import watch_until_exit

if __name__ == "__main__":
    task = watch_until_exit()
    run_traced(task["loads"], task["roots"], task["entry"], task["args"])
