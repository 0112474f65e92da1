"""A language server that answers `textDocument/definition` with jedi, and does nothing else."""

from __future__ import annotations

import json
import sys
from pathlib import Path
from typing import Any, BinaryIO
from urllib.parse import urlsplit
from urllib.request import url2pathname

import jedi
import parso.cache


def read_message(stream: BinaryIO) -> dict[str, Any] | None:
    headers = {}
    while line := stream.readline().strip():
        name, _, value = line.partition(b":")
        headers[name.lower()] = value
    return json.loads(stream.read(int(headers[b"content-length"]))) if headers else None


def definitions_at(script: jedi.Script, position: dict[str, int]) -> list[dict[str, object]]:
    # At its first character, jedi would take a name for the end of the token before it.
    line, column = position["line"] + 1, position["character"] + 1
    locations: list[dict[str, object]] = []
    for name in script.goto(line, column, follow_imports=True):
        if name.module_path and name.line:
            start = {"line": name.line - 1, "character": name.column}
            uri = name.module_path.as_uri()
            locations.append({"uri": uri, "range": {"start": start, "end": start}})
    return locations


def main(roots: list[str]) -> None:
    # Each run has a new folder, so a cache in the user's home would only grow.
    jedi.settings.cache_directory = str(Path.cwd() / ".jedi")
    # Past 600 modules parso forgets some that jedi still needs, and jedi crashes.
    parso.cache._CACHED_SIZE_TRIGGER = sys.maxsize
    project = jedi.Project(Path.cwd(), added_sys_path=[str(Path(one).resolve()) for one in roots])
    # In this process jedi reads the fixture's files, and runs none of them.
    environment = jedi.InterpreterEnvironment()
    scripts: dict[str, jedi.Script] = {}
    while (message := read_message(sys.stdin.buffer)) and message.get("method") != "exit":
        method, params = message.get("method"), message.get("params") or {}
        document = params.get("textDocument", {})
        result: object = None
        if method == "initialize":
            result = {"capabilities": {"positionEncoding": "utf-32", "definitionProvider": True}}
        elif method == "textDocument/didOpen":
            path = url2pathname(urlsplit(document["uri"]).path)
            scripts[document["uri"]] = jedi.Script(
                document["text"], path=path, project=project, environment=environment
            )
        elif method == "textDocument/didClose":
            del scripts[document["uri"]]
        elif method == "textDocument/definition":
            result = definitions_at(scripts[document["uri"]], params["position"])
        if "id" in message:
            body = json.dumps({"jsonrpc": "2.0", "id": message["id"], "result": result}).encode()
            sys.stdout.buffer.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    main(sys.argv[1:])
