"""`python -m tests.upgrades.store NAME CHECKOUT` keeps a small library as a release stores it.

Run it once for each released format, with a built checkout of that release. It keeps the library
for both databases, and beside each the answers that the release gives.
"""

import json
import lzma
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import chdir, closing
from pathlib import Path

from fixtures.writers.clocks import WallClock
from fixtures.writers.workspace import write_files
from tests.clips import make_clip, send
from tests.jumping_agent import JumpingAgent
from tests.postgres import ScratchServer, find_pg_ctl
from tests.support import Site

FOLDER = Path(__file__).parent
HOUR = "/runs/demo-home/hana/1"
MESSY_HOUR = "/runs/messy/agent01/1"
PASSWORD = "correct" + "-horse-42"
DRIFTING = JumpingAgent(WallClock(0.026), 120, command=f"DB_PASSWORD={PASSWORD} ./jump")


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


def kept_answers(name, database_url):
    suffix = ".postgres.json" if database_url else ".json"
    return json.loads((FOLDER / f"{name}{suffix}").read_text("utf-8"))


def restore(name, site):
    """Puts a kept library into a site that has none yet."""
    if url := site.env["DATABASE_URL"]:
        dump = lzma.decompress((FOLDER / f"{name}.sql.xz").read_bytes())
        _postgres("psql", "-q", "-v", "ON_ERROR_STOP=1", url, input=dump)
    else:
        library = lzma.decompress((FOLDER / f"{name}.sqlite3.xz").read_bytes())
        (site.home / "library.sqlite3").write_bytes(library)


class _Release(Site):
    def __init__(self, checkout, home, database_url):
        super().__init__(home, database_url, PYTHONPATH=str(checkout))
        self.checkout = checkout

    def _argv(self, *args):
        return [sys.executable, str(self.checkout / "manage.py"), *map(str, args)]


def _postgres(program, *args, **options):
    command = [Path(find_pg_ctl()).with_name(program), *args]
    return subprocess.run(command, stdout=subprocess.PIPE, check=True, **options).stdout


def _fill(site):
    messy = site.home / "messy/agent01/hour_01"
    DRIFTING.write_recording(messy / "recording.clawrec")
    DRIFTING.write_transcript(messy / "session.jsonl")
    write_files(messy / "workspace", {"jump": f"DB_PASSWORD={PASSWORD}\n"})
    site.command("import", site.checkout / "fixtures/demo/demo-home", site.home / "messy")
    site.start()
    site.command("upload", site.checkout / "fixtures/demo/demo-kimi", "--to", site.url)
    clip = make_clip(site, run="demo-home", agent="hana", start=5, end=21)["id"]
    messy_clip = make_clip(site, run="messy", agent="agent01", start=90, end=110)["id"]
    gallery = send(
        site, "POST", "/galleries", title="Both", clips=[{"id": clip}, {"id": messy_clip}]
    )
    kept = {
        "clip": clip,
        "answers": answers(site, clip),
        "gallery": gallery.json()["id"],
        "messy_clip": messy_clip,
        "upload": site.api("/uploads")["items"][0],
        "messy_clip_entries": [
            e["id"] for e in site.api(f"/clips/{messy_clip}/transcript")["items"]
        ],
    }
    site.stop()
    return json.dumps(kept, ensure_ascii=False)


def main(name, checkout):
    with tempfile.TemporaryDirectory() as home:
        site = _Release(checkout, Path(home), "")
        (FOLDER / f"{name}.json").write_text(_fill(site), "utf-8")
        with closing(sqlite3.connect(site.home / "library.sqlite3")) as database:
            database.execute("VACUUM INTO ?", [f"{home}/copy"])
        (FOLDER / f"{name}.sqlite3.xz").write_bytes(lzma.compress(Path(home, "copy").read_bytes()))
    with tempfile.TemporaryDirectory() as home, ScratchServer() as server:
        site = _Release(checkout, Path(home), server.url)
        (FOLDER / f"{name}.postgres.json").write_text(_fill(site), "utf-8")
        dump = _postgres("pg_dump", "--no-owner", "--no-privileges", server.url)
        (FOLDER / f"{name}.sql.xz").write_bytes(lzma.compress(dump))


if __name__ == "__main__":
    release = Path(sys.argv[2]).resolve()
    with chdir(release):  # Its worker imports whichever `replayer` is in the current folder.
        main(sys.argv[1], release)
