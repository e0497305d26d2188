"""Puts the workshop's pages in the wheel. Without Node, everything else still installs."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BuildWorkshop(BuildHookInterface):
    def initialize(self, version, build_data):
        if version == "editable":  # a checkout serves web/dist, which `make web` builds
            return
        web, npm = Path(self.root, "web"), shutil.which("npm")
        install = [] if (web / "node_modules").is_dir() else [["ci", "--omit=dev", "--no-audit", "--no-fund"]]
        steps = [*install, ["run", "build"], ["run", "build:share"]]
        env = os.environ | {"PYTHON": sys.executable}  # its libraries are compiled for the shared file
        if npm and all(subprocess.run([npm, *step], cwd=web, env=env).returncode == 0 for step in steps):
            for built in ("dist", "guest/dist", "share/dist"):
                build_data["force_include"][str(web / built)] = f"superclub_dsl/bundled/web/{built}"
        else:
            self.app.display_warning("The workshop is left out: building it needs Node 20.19 or later.")
