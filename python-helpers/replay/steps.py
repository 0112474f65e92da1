"""Replays steps that another program recorded: form posts and calls. It never searches."""

from __future__ import annotations

import asyncio
import inspect
import json
import os
import urllib.parse
import urllib.request
from types import ModuleType
from typing import Any

from .claims import ReplayError, SetUpError, check_claims, import_file

FIRST_REFUSAL = 400
# These ask for the post to be sent again elsewhere, so it was not performed.
MOVED = (301, 307, 308)


def _status_of(result: object) -> int:
    """A number, the first of a tuple, or a response's `status` or `status_code`."""
    if result is False:
        return FIRST_REFUSAL
    places = [
        result.get(name) if isinstance(result, dict) else getattr(result, name, None)
        for name in ("status", "status_code")
    ]
    places += [result[0] if isinstance(result, tuple) and result else result]
    return next((one for one in places if isinstance(one, int)), 200)


class Driver:
    def __init__(self, root: str, scenario: dict[str, Any]) -> None:
        self._root = root
        self._scenario = scenario
        self._modules: dict[str, ModuleType] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        # With no handler for redirects or proxies, the token goes to the base URL alone.
        self._opener = urllib.request.OpenerDirector()
        self._opener.add_handler(urllib.request.HTTPHandler())
        self._opener.add_handler(urllib.request.HTTPSHandler())

    def replay(self, frozen: list[dict[str, Any]]) -> None:
        """Checks every step first, so that a path that cannot be followed changes nothing."""
        for action in self._scenario["actions"]:
            if not any(step["action"] == action for step in frozen):
                raise ReplayError(f"The action {action!r} has no frozen path.")
        planned = [(step, self._values_for(step)) for step in frozen]
        for step, values in planned:
            status = (
                self._post(step, values) if step["method"] == "POST" else self._call(step, values)
            )
            if status >= FIRST_REFUSAL or status in MOVED:
                raise ReplayError(
                    f"Step {step['step']!r} was refused: {status} from {step['target']!r}."
                )
        self.check_outcome()

    def check_outcome(self) -> None:
        way = self._scenario.get("snapshot")
        if not way:
            raise SetUpError('The scenario needs "snapshot", for its claims to look at.')
        if way.startswith("/"):
            status, body = self._request(way, None)
            if status != 200:
                raise ReplayError(f"The snapshot was refused: {status} from {way!r}.")
            snapshot = json.loads(body)
        else:
            snapshot = self._finish(self._function(way)())
        check_claims(import_file(self._root, self._scenario["claims"], self._modules), snapshot)

    def _values_for(self, step: dict[str, Any]) -> dict[str, Any]:
        name = step["action"]
        action = self._scenario["actions"].get(name)
        if action is None:
            raise ReplayError(f"The scenario has no action {name!r}, which is on the frozen path.")
        if step["surface"] not in action["surfaces"]:
            raise ReplayError(
                f"The action {name!r} does not allow the surface {step['surface']!r}."
            )
        missing = [field for field in step["fields"] if field not in action["arguments"]]
        if missing:
            raise ReplayError(f"The action {name!r} has no value for {missing}.")
        if step["method"] == "POST":
            self._url_of(step["target"])
        elif not self._scenario.get("call"):
            raise ReplayError(f'Step {step["step"]!r} is a CALL, and the scenario names no "call".')
        return {field: action["arguments"][field] for field in step["fields"]}

    def _function(self, reference: str) -> Any:  # noqa: ANN401
        file, _, name = reference.rpartition(":")
        function = getattr(import_file(self._root, file, self._modules), name, None)
        if not callable(function):
            raise SetUpError(f"{file} has no function {name}.")
        return function

    def _call(self, step: dict[str, Any], values: dict[str, Any]) -> int:
        function = self._function(self._scenario["call"])
        try:
            result = self._finish(function(step["target"], values))
        except SetUpError:
            raise
        except (Exception, SystemExit) as error:
            raise ReplayError(f"Step {step['step']!r} raised {error!r}.") from error
        return _status_of(result)

    def _finish(self, result: object) -> object:
        """A function that is async or a generator has done nothing by returning."""
        if inspect.isgenerator(result) or inspect.isasyncgen(result):
            raise SetUpError("The scenario names a generator, whose body would never run.")
        if not inspect.isawaitable(result):
            return result
        # One loop for all steps, as a client is bound to the loop that it was made in.
        self._loop = self._loop or asyncio.new_event_loop()
        return self._loop.run_until_complete(result)

    def _post(self, step: dict[str, Any], values: dict[str, Any]) -> int:
        fields = [
            (field, one if isinstance(one, str) else json.dumps(one))
            for field, value in values.items()
            for one in (value if isinstance(value, list) else [value])
        ]
        return self._request(step["target"], urllib.parse.urlencode(fields).encode())[0]

    def _url_of(self, target: str) -> str:
        variable = self._scenario["baseUrlVariable"]
        base = os.environ.get(variable) or self._scenario.get("baseUrl") or ""
        home = urllib.parse.urlsplit(base)
        if home.scheme not in ("http", "https") or not home.netloc:
            raise SetUpError(f'Set {variable}, or "baseUrl" in the scenario, to an HTTP address.')
        quoted = urllib.parse.quote(target.replace("\\", "/"), safe="%/:?&=@+,;$!*'()[]~#")
        url = urllib.parse.urljoin(base.rstrip("/") + "/", quoted)
        if urllib.parse.urlsplit(url)[:2] != home[:2]:
            raise ReplayError(f"The target {target!r} leads to another host than the base URL.")
        return url

    def _request(self, target: str, data: bytes | None) -> tuple[int, bytes]:
        request = urllib.request.Request(self._url_of(target), data)
        token = os.environ.get(self._scenario["tokenVariable"], "").strip()
        if not (token.isascii() and token.isprintable()):
            raise SetUpError(f"{self._scenario['tokenVariable']} holds more than a token.")
        if token:
            request.add_header("Authorization", f"Bearer {token}")
        try:
            with self._opener.open(request, timeout=self._scenario["timeout"]) as response:
                return response.status, response.read()
        except OSError as error:
            raise SetUpError(f"The application does not answer: {error}") from None


def replay_steps(root: str, scenario: dict[str, Any], frozen: list[dict[str, Any]]) -> None:
    Driver(root, scenario).replay(frozen)
