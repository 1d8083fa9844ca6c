"""`python -m tests.upgrades.store` keeps a small library as this release stores it.

Run it once for each release. The answers that this release gives are kept beside the library.
"""

import json
import lzma
import sqlite3
import tempfile
import tomllib
from contextlib import closing
from pathlib import Path

from tests.support import ROOT, Site

FOLDER = Path(__file__).parent
HOUR = "/runs/demo-home/hana/1"


def answers(site, clip):
    """What users stored, in the keys that the public API promises."""

    def listed(path, *keys):
        return [[item[key] for key in keys] for item in site.api(path)["items"]]

    notes = "SEMANTIC_MEMORY.md"
    entries = listed(f"{HOUR}/transcript", "id", "t", "kind", "text")
    call = site.api(f"{HOUR}/transcript/{next(e[0] for e in entries if e[2] == 'tool')}")
    return {
        "hours": listed("/runs/demo-home/hours", "agent", "hour", "duration"),
        "state": site.api(f"{HOUR}/state?t=12")["entities"],
        "entries": entries,
        "call": [call["input"], call["result"]],
        "chat": listed(f"{HOUR}/chat", "t", "name", "text"),
        "files": listed(f"{HOUR}/files?t=30", "path", "size"),
        "notes": site.request(f"/api/v1{HOUR}/files/{notes}").body.decode(),
        "hits": listed("/search?q=%E5%A1%94", "agent", "t", "kind"),
        "clip": listed(f"/clips/{clip}/transcript", "id", "t", "kind"),
    }


def main():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    with tempfile.TemporaryDirectory() as scratch:
        site = Site(Path(scratch))
        site.command("import", ROOT / "fixtures/demo/demo-home")
        site.start()
        clip = {"run": "demo-home", "agent": "hana", "hour": 1, "start": 5, "end": 21}
        reply = site.request("/api/v1/clips", "POST", json.dumps(clip).encode())
        kept = {"clip": reply.json()["id"], "answers": answers(site, reply.json()["id"])}
        site.stop()
        with closing(sqlite3.connect(site.home / "library.sqlite3")) as database:
            database.execute("VACUUM INTO ?", [f"{scratch}/copy"])
        library = Path(scratch, "copy").read_bytes()
    (FOLDER / f"{version}.sqlite3.xz").write_bytes(lzma.compress(library))
    (FOLDER / f"{version}.json").write_text(json.dumps(kept, ensure_ascii=False), "utf-8")


if __name__ == "__main__":
    main()
