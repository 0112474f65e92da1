"""Answers requests, one JSON value on each line, in the order that they came."""

from __future__ import annotations

import gc
import json
import os
import sys
import threading
import warnings
from hashlib import sha256

from .identify import identify
from .locate import locate
from .scan import scan

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Main threads get 1 MB on Windows and 8 MB elsewhere. One size for all means that
# a deeply nested file parses on every system or on none.
STACK_BYTES = 128 * 1024 * 1024
RECURSION_LIMIT = 20_000


def read_source(path: str) -> bytes:
    # As bytes, so that the locale has no say in what the name means.
    with open(path.encode(), "rb") as file:
        return file.read()


def scan_file(path: str, *, is_package: bool, op: str) -> dict[str, object]:
    source = read_source(path)
    return {
        "digest": sha256(source).hexdigest(),
        "result": scan(source, is_package=is_package, op=op),
    }


def answer(request: dict[str, Any]) -> object:
    if request["op"] in ("scan", "census", "names"):
        op = "notebook" if request["isNotebook"] else request["op"]
        op = "stub" if op == "names" and request["isStub"] else op
        return scan_file(request["path"], is_package=request["isPackage"], op=op)
    if request["op"] == "locate":
        return locate(request["files"], request["searches"])
    if request["op"] == "decode" and "cell" in request:
        from .notebook import cell_texts

        return {"text": cell_texts(read_source(request["path"])).get(request["cell"], "")}
    if request["op"] == "decode":
        from .outline import encoding_of

        source = read_source(request["path"])
        return {"text": source.decode(encoding_of(source), "replace")}
    if request["op"] == "outline":
        from .outline import outline

        try:
            return outline(read_source(request["path"]))
        except SyntaxError as error:
            return {"line": error.lineno or 1, "message": error.msg}
    raise ValueError(f"unknown request {request['op']!r}")


def send(value: object) -> None:
    text = json.dumps(value, separators=(",", ":"), check_circular=False)
    sys.stdout.buffer.write(text.encode("ascii") + b"\n")
    sys.stdout.buffer.flush()


def serve() -> None:
    send(identify())
    for line in sys.stdin.buffer:
        send(answer(json.loads(line)))
        # Syntax trees are freed by their reference counts, so few objects are left to visit.
        gc.collect(0)
    # Tearing the interpreter down would only keep the caller waiting.
    os._exit(0)


def main() -> None:
    warnings.simplefilter("ignore")
    gc.disable()
    sys.setrecursionlimit(RECURSION_LIMIT)
    threading.stack_size(STACK_BYTES)
    thread = threading.Thread(target=serve, daemon=True)
    thread.start()
    thread.join()
    sys.exit(1)
