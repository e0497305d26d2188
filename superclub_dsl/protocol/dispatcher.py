"""Answers one request at a time, for any transport.

request   {"id": 1, "method": "files.read", "params": {…}}
progress  {"id": 1, "progress": {"done": 3, "total": 10, "so_far": …}}, any number of times
answer    {"id": 1, "result": …} or {"id": 1, "problems": [diagnostic, …]}
"""

import inspect
import json
import os
import pkgutil
import time
import traceback
from collections.abc import Callable, Mapping
from importlib import import_module
from pathlib import Path
from typing import Any

from superclub_dsl.base.problems import Misuse, RulesError, unexpected
from superclub_dsl.base.watch import Progress, Watch
from superclub_dsl.files.fence import fenced
from superclub_dsl.files.library import BUNDLED_FOLDERS
from superclub_dsl.protocol import methods
from superclub_dsl.protocol.calls import IS_LONG, Call, problem
from superclub_dsl.protocol.folder import Folder
from superclub_dsl.rulesets.loading import allow_deep_rules

_SECONDS_BETWEEN_REPORTS = 0.2
_READABLE = (*BUNDLED_FOLDERS, Path(os.path.realpath(__file__)).parents[1] / "publish" / "paper")


class Workshop:
    """It makes its folder the current one, so a process has one workshop."""

    def __init__(self, folder: str | Path) -> None:
        self.folder = Folder(folder)
        os.chdir(self.folder.root)
        allow_deep_rules()
        self._modules = {each.name for each in pkgutil.iter_modules(methods.__path__)}
        self._store: dict[type, Any] = {}

    def is_long(self, request: Mapping[str, Any]) -> bool:
        """Whether a transport that has threads should give this request one of its own."""
        try:
            return IS_LONG[self._find(request.get("method"))]
        except Exception:  # `answer` will say what is wrong
            return False

    def answer(
        self,
        request: Mapping[str, Any],
        report: Callable[[str], object] = lambda message: None,
        should_stop: Callable[[], bool] = lambda: False,
    ) -> str:
        """The answer as JSON text. Progress goes to `report` likewise. It raises nothing."""
        number, due = request.get("id"), 0.0

        def on_progress(progress: Progress) -> None:
            nonlocal due
            if (started := time.monotonic()) >= due:
                so_far = progress.so_far() if progress.so_far else None
                state = {"done": progress.done, "total": progress.total, "so_far": so_far}
                report(json.dumps({"id": number, "progress": state}, allow_nan=False))
                # Working out a partial result should never take most of the time.
                due = started + max(_SECONDS_BETWEEN_REPORTS, 5 * (time.monotonic() - started))

        try:
            call = Call(self.folder, Watch(on_progress, should_stop), self._store)
            result = self._run(call, request.get("method"), request.get("params", {}))
            return json.dumps({"id": number, "result": result}, allow_nan=False)
        except RulesError as error:
            found = error.diagnostics
        except Exception as error:
            if os.environ.get("SUPERCLUB_DSL_DEBUG"):
                traceback.print_exc()
            found = [unexpected(error)]
        return json.dumps({"id": number, "problems": [problem(each) for each in found]})

    def _run(self, call: Call, name: object, params: Any) -> object:
        function = self._find(name)
        try:
            inspect.signature(function).bind(call, **params)
        except TypeError as error:
            raise Misuse(f"`{name}` was called wrongly: {error}") from None
        with fenced(self.folder.root, _READABLE):
            return function(call, **params)

    def _find(self, name: object) -> Callable[..., Any]:
        module, _, member = str(name).partition(".")
        if module in self._modules:
            function = getattr(import_module(f"{methods.__name__}.{module}"), member, None)
            if inspect.isfunction(function) and function in IS_LONG:
                return function
        raise Misuse(f"the workshop has no method `{name}`")
