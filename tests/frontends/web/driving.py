"""The real server on a folder, and a page on it."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

from filelock import FileLock

from tests.support import ROOT

WEB = ROOT / "web"
# The shell draws no window round the page, and so takes half the time.
BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
CHROMIUM = next(filter(None, map(shutil.which, BROWSERS)), None)
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--host-resolver-rules=MAP table.test 127.0.0.1",  # loopback, but no secure context, as on a home network
    "--no-first-run",
]


def build():
    """Only if a source is newer than the last build. Other test processes wait for it."""
    sources = [*(WEB / "src").rglob("*"), *filter(os.path.isfile, WEB.iterdir())]
    built = WEB / "dist" / "index.html"
    with FileLock(WEB / "node_modules" / ".build.lock"):
        if not built.exists() or built.stat().st_mtime < max(each.stat().st_mtime for each in sources):
            done = subprocess.run(
                [shutil.which("npm"), "run", "build"], cwd=WEB, capture_output=True, text=True
            )
            assert done.returncode == 0, done.stdout + done.stderr


class Server:
    def __init__(self, folder, cwd=ROOT):
        self.folder, self.cwd = folder, cwd
        self.start("--port", "0")

    def start(self, *options):
        """After `kill`, it comes back at the same address."""
        command = [sys.executable, "-m", "superclub_dsl", "workshop", self.folder, "--no-browser", "--json"]
        self.process = subprocess.Popen([*command, *options], stdout=subprocess.PIPE, text=True, cwd=self.cwd)
        self.url = json.loads(self.process.stdout.readline())["url"]

    def get(self, path, **headers):
        """The status, body and headers. The path goes as it is, after the token unless it starts with `/`."""
        address = urlsplit(self.url)
        with closing(HTTPConnection(address.netloc, timeout=30)) as connection:
            connection.request("GET", path if path.startswith("/") else address.path + path, headers=headers)
            response = connection.getresponse()
            return response.status, response.read(), response.headers

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()


class Visitor:
    """A person with the workshop open. `page` is Playwright's."""

    def __init__(self, server, page):
        self.server, self.page, self.folder = server, page, server.folder
        self.errors = []
        page.set_default_timeout(30_000)
        page.on("pageerror", lambda error: self.errors.append(str(error)))

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text, encoding="utf-8")

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def open(self, place="start", game=None, expansions=(), variants=None):
        """`place` is as in the address: `rules?file=mine.rules`. With a game, that is the choice of rules."""
        if game:
            choice = json.dumps({"game": game, "expansions": list(expansions), "variants": variants or {}})
            self.page.goto(f"{self.server.url}notices.txt")
            key = f"{os.path.realpath(self.folder)}:choice"
            self.page.evaluate("([key, value]) => localStorage.setItem(key, value)", [key, choice])
        self.page.goto(f"{self.server.url}#/{place}")
        self.page.get_by_role("navigation", name="Screens").wait_for()
        return self.page

    def drop(self, files):
        """Drops files, given as bytes by name, on the page."""
        self.page.evaluate(
            """files => {
              const dataTransfer = new DataTransfer();
              const bytes = text => Uint8Array.from(text, each => each.charCodeAt());
              for (const [name, text] of files) dataTransfer.items.add(new File([bytes(text)], name));
              const options = { dataTransfer, bubbles: true, cancelable: true };
              document.querySelector("main").dispatchEvent(new DragEvent("drop", options));
            }""",
            [[name, content.decode("latin-1")] for name, content in files.items()],
        )

    def check_accessible(self):
        """axe finds nothing serious, and nothing sticks out sideways."""
        self.page.evaluate((WEB / "node_modules" / "axe-core" / "axe.min.js").read_text(encoding="utf-8"))
        found = self.page.evaluate("axe.run({ exclude: ['.card-face > *'] })")
        serious = [
            f"{each['id']}: {node['html'][:200]}: {node['failureSummary']}"
            for each in found["violations"]
            for node in each["nodes"]
            if each["impact"] in ("serious", "critical")
        ]
        assert not serious, "\n".join(serious)
        assert self.page.evaluate(
            "[document.documentElement, document.querySelector('main')]"
            ".every(each => each.scrollWidth <= each.clientWidth)"
        )
