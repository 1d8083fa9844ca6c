"""The few things taken from `.clawblox/manifest.json`. It is a hint, and may be absent or wrong."""

from pathlib import Path, PureWindowsPath

import msgspec
from msgspec import Struct


class ListedAgent(Struct):
    dir: str = ""
    name: str | None = None
    world_agent_id: str | None = None

    @property
    def folder_name(self) -> str:
        """`dir` may be an absolute path on the author's machine, of either kind."""
        return PureWindowsPath(self.dir).name


class ListedRun(Struct):
    index: int | None = None


class Manifest(Struct):
    run: ListedRun = msgspec.field(default_factory=ListedRun)
    agents: list[ListedAgent] = []


def read_manifest(path: Path) -> Manifest | None:
    try:
        text = path.read_text("utf-8-sig", "replace")
        return msgspec.json.decode(text, type=Manifest, strict=False)
    except (msgspec.DecodeError, RecursionError):
        return None
