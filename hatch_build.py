"""Builds the frontend into the wheel, so that installing a wheel needs no Node."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class FrontendHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        if version == "editable":
            if not (root / "static/build/manifest.json").exists():
                _build(root / "frontend")
            return
        _build(root / "frontend")
        for folder in ("static", "fixtures/demo"):
            build_data["force_include"][str(root / folder)] = f"replayer/{folder}"


def _build(frontend: Path) -> None:
    npm = shutil.which("npm")
    if npm is None:
        raise RuntimeError("Building Replayer from source needs Node 20 or later.")
    if not (frontend / "node_modules").exists():
        subprocess.run([npm, "ci"], cwd=frontend, check=True)
    subprocess.run([npm, "run", "build"], cwd=frontend, check=True)
