"""Puts the workshop's pages in the wheel. Without Node, everything else still installs."""

import shutil
import subprocess
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BuildWorkshop(BuildHookInterface):
    def initialize(self, version, build_data):
        if version == "editable":  # a checkout serves web/dist, which `make web` builds
            return
        web, npm = Path(self.root, "web"), shutil.which("npm")
        install = [] if (web / "node_modules").is_dir() else [["ci", "--omit=dev", "--no-audit", "--no-fund"]]
        steps = [*install, ["run", "build"]]
        if npm and all(subprocess.run([npm, *step], cwd=web).returncode == 0 for step in steps):
            build_data["force_include"][str(web / "dist")] = "superclub_dsl/bundled/web/dist"
        else:
            self.app.display_warning("The workshop is left out: building it needs Node 20.19 or later.")
