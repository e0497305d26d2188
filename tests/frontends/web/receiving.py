"""A shared file, and a person who opens it with no network."""

import base64
import gzip
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from filelock import FileLock

from tests.frontends.web.driving import WEB, Visitor
from tests.support import ROOT, cli

TOSS = Path(__file__).with_name("toss.rules")  # it has advice, so no bot is trained

# Notes what the workers answer, and when.
_LISTENING = """
window.heard = [];
window.Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", ({ data }) => {
      if (data.progress) {
        window.progress = JSON.parse(data.progress).progress;
        this.asked.doing ||= progress.doing;
      }
      if (data.answer) heard.push({ ...this.asked, ...JSON.parse(data.answer), ended: performance.now() });
    });
  }
  postMessage(message) {
    if (message.request) this.asked = { ...JSON.parse(message.request), started: performance.now() };
    super.postMessage(message);
  }
};
"""


def build_parts():
    """Only if a source is newer than the last build. Other test processes wait for it."""
    folders = [WEB / "src", *(ROOT / name for name in ("superclub_dsl", "rules", "kits", "expansions"))]
    sources = [path for folder in folders for path in folder.rglob("*.*") if path.suffix != ".pyc"]
    sources += [*(WEB / "share").glob("*.*"), WEB / "package-lock.json"]
    built = WEB / "share" / "dist" / "prepared.gz"
    with FileLock(WEB / "node_modules" / ".build-share.lock"):
        if not built.exists() or built.stat().st_mtime < max(each.stat().st_mtime for each in sources):
            command, env = (
                [shutil.which("npm"), "run", "build:share"],
                os.environ | {"PYTHON": sys.executable},
            )
            done = subprocess.run(command, cwd=WEB, env=env, capture_output=True, text=True)
            assert done.returncode == 0, done.stdout + done.stderr


def share(paths, out):
    ran = cli("share", *paths, "--out", out)
    assert ran.status == 0, ran.err
    return out


def parts_of(file):
    found = re.findall(r'id="part-(\w+)">([^<]*)', file.read_text(encoding="utf-8"))
    return {name: gzip.decompress(base64.b64decode(text)) for name, text in found}


def unbundled(part):
    index, _, rest = part.partition(b"\n")
    files, at = {}, 0
    for name, size in json.loads(index):
        files[name], at = rest[at : at + size], at + size
    return files


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def visit(page, screen):
    page.get_by_role("navigation", name="Screens").get_by_role("link", name=screen, exact=True).click()


def my_work(receiver):
    visit(receiver.page, "About")
    return receiver.download(button(receiver.page.get_by_role("main"), "Download my work"))


def replayed(files, folder):
    [save] = [content for name, content in files.items() if name.endswith(".jsonl")]
    (folder / "game.jsonl").write_bytes(save)
    return cli("replay", folder / "game.jsonl", "--json").json


class Receiver:
    """One browser profile. `open` gives a new tab each time."""

    check_accessible = Visitor.check_accessible

    def __init__(self, browser):
        self.browser, self.context, self.page = browser, None, None
        self.errors, self.requests, self._allowed = [], [], set()

    def open(self, file, place="", script="", **device):
        """`file` is a path or an address. `script` runs before the page's own."""
        if self.context is None:
            usual = {"viewport": {"width": 1280, "height": 800}, "reduced_motion": "reduce"}
            self.context = self.browser.new_context(**usual | device)
            self.context.set_default_timeout(120_000)
            self.context.route(re.compile("^(https?|file):"), self._block)
        address = file.as_uri() if isinstance(file, Path) else file
        self._allowed.add(address)
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.add_init_script(_LISTENING + script)
        self.page.goto(f"{address}#/{place}", wait_until="commit")
        return self.page

    def _block(self, route):
        if route.request.url in self._allowed:
            return route.continue_()
        self.requests.append(route.request.url)
        return route.abort()

    def heard(self, method, times=1):
        """The last answer to it, once there have been that many."""
        found = f"heard.filter(each => each.method === '{method}')"
        return self.page.wait_for_function(f"() => {found}.length >= {times} && {found}.at(-1)").json_value()

    def download(self, control):
        """Each file's content by its name, out of a zip if need be."""
        with self.page.expect_download() as caught:
            control.click()
        name, path = caught.value.suggested_filename, caught.value.path()
        if not name.endswith(".zip"):
            return {name: path.read_bytes()}
        with zipfile.ZipFile(path) as archive:
            return {each: archive.read(each) for each in archive.namelist()}

    def close(self):
        if self.context:
            self.context.close()
