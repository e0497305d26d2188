"""A shared file in WebKit, the engine of every iPhone's browsers. It is driven by the WebDriver protocol."""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import closing, suppress
from http.client import HTTPConnection

import pytest

from tests.frontends.web.playing import AT_REST


class WebKit:
    def __init__(self, port):
        self.port, self.session = port, "/session"
        self.session += "/" + until(lambda: self.ask("", capabilities={}))["sessionId"]

    def ask(self, path, method="POST", **body):
        with suppress(ConnectionRefusedError), closing(HTTPConnection("127.0.0.1", self.port, 120)) as driver:
            driver.request(method, self.session + path, json.dumps(body))
            response = driver.getresponse()
            value = json.load(response)["value"]
            assert response.status == 200, value
            return value
        return None

    def run(self, script, *arguments):
        return self.ask("/execute/sync", script=script, args=arguments)

    def press(self, selector):
        script = """
          const [found, trouble] = [arguments[0], "[role=alert]"].map(each => document.querySelector(each));
          if (trouble) throw new Error(trouble.textContent);
          found?.click();
          return !!found;"""
        until(lambda: self.run(script, selector))


def until(look):
    deadline = time.monotonic() + 180
    while not (found := look()):
        assert time.monotonic() < deadline
        time.sleep(0.2)
    return found


@pytest.fixture
def webkit(tmp_path):
    if not all(map(shutil.which, ["WebKitWebDriver", "xvfb-run"])):
        pytest.skip("this needs WebKitGTK's driver and xvfb")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["xvfb-run", "-a", "WebKitWebDriver", f"--port={port}"]
    env = os.environ | {"HOME": str(tmp_path), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    with subprocess.Popen(command, env=env, start_new_session=True, stderr=subprocess.DEVNULL) as driver:
        try:
            yield WebKit(port)
        finally:
            os.killpg(driver.pid, signal.SIGTERM)


def test_a_shared_file_plays_in_webkit_and_keeps_the_game_when_it_is_moved(shared, webkit, tmp_path):
    webkit.ask("/url", url=shared("wildcards").as_uri())
    webkit.press(".shared-play")
    webkit.press(f"{AT_REST} .play-option")
    webkit.ask("/url", url=shutil.copy(shared("wildcards"), tmp_path / "moved.html").as_uri())
    assert until(lambda: webkit.run("return document.body.innerText.includes('Your last game is saved')"))
