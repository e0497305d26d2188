import contextlib
import json

import pytest

from superclub_dsl.protocol.dispatcher import Workshop


class Client:
    """Calls the protocol through JSON, with no server."""

    def __init__(self, folder):
        self.workshop, self.folder = Workshop(folder), folder

    def answer(self, method, /, **params):
        request = json.loads(json.dumps({"id": 1, "method": method, "params": params}))
        with contextlib.chdir(self.folder.parent):  # no call may rest on the current folder
            return json.loads(self.workshop.answer(request))

    def __call__(self, method, /, **params):
        answer = self.answer(method, **params)
        assert "result" in answer, answer
        return answer["result"]

    def refusal(self, method, /, **params):
        """The first problem."""
        answer = self.answer(method, **params)
        assert "problems" in answer, answer
        return answer["problems"][0]


@pytest.fixture
def ask(folder, monkeypatch):
    """A workshop on `folder / "designs"`, which is then the current folder."""
    (folder / "designs").mkdir()
    monkeypatch.chdir(folder / "designs")
    return Client(folder / "designs")
