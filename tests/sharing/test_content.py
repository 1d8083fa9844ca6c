"""A clip shares what its maker saw, whatever happens to its hour afterwards."""

import shutil
from datetime import timedelta

import pytest

from fixtures.writers.recording import CREATED_AT
from tests.clips import make_clip, markers_in, send
from tests.hours import BODY, write_hour, write_walk

AS_AN_OLDER_RELEASE_STORED_IT = """
from replayer.sharing.models import Clip
Clip.objects.filter(pk=%r).update(packed_content=None, transcript=True)
"""
CORRECT_THE_CLOCK = """
from replayer.library.models import Hour
hour = Hour.objects.get(agent__run__name=%r)
hour.clock_points = [[hour.origin, 0], [hour.origin + 10_000, 20_000]]
hour.save()
"""
LEARN_A_TOKEN = """
from replayer.formats.masking import token_digest
from replayer.library.models import Run
Run.objects.filter(name=%r).update(token_digests=[token_digest(%r)])
"""


class Arriving:
    """An hour of which some files are imported first, and the rest later."""

    def __init__(self, site, root, late, **options):
        self.site, self.run = site, root.name.replace("_", "-")
        self.whole = write_hour(root / "whole" / self.run / "agent01/hour_01", **options)
        self.early = shutil.copytree(root / "whole", root / "early") / self.run / "agent01/hour_01"
        for name in late:
            shutil.move(self.early / name, root)

    def clip(self, start=0.2, end=3, **options):
        self.site.command("import", self.early)
        place = {"run": self.run, "agent": "agent01", "start": start, "end": end}
        return f"/clips/{make_clip(self.site, **place, workspace=True, **options)['id']}"

    def finish(self):
        self.site.command("import", self.whole)


def shared(site, clip):
    overview = site.api(f"{clip}/overview")
    return {
        "entries": [(row["id"], row["text"]) for row in site.api(f"{clip}/transcript")["items"]],
        "files": [(version["path"], version["blob"]) for version in overview["files"]],
        "chat": overview["chat"],
        "actions": overview["actions"],
        "world": site.api(f"{clip}/state")["entities"],
        "causes": [action["entry"] for action in site.api(f"{clip}/explanation")["actions"]],
    }


@pytest.mark.parametrize("late", ["session.jsonl", "recording.clawrec", "workspace"])
def test_what_is_imported_later_waits_until_its_maker_asks_for_it(site, tmp_path, late):
    hour = Arriving(site, tmp_path, [late])
    (hour.whole / "workspace/found.md").write_text("Later.")
    clip = hour.clip(0.1, 1.9, untimed_files=True)
    seen = shared(site, clip)
    hour.finish()
    assert shared(site, clip) == seen
    item = site.api(clip)
    panels = {name: item[name] for name in ("start", "end", "transcript", "workspace")}
    assert send(site, "PATCH", clip, title="Renamed", **panels).status == 200
    assert shared(site, clip) == seen

    send(site, "PATCH", clip, transcript=True, refresh=True)
    assert all(shared(site, clip)[part] for part in ("entries", "files", "chat", "world"))


def test_a_clip_of_an_older_release_is_fixed_before_the_next_import(site, tmp_path):
    hour = Arriving(site, tmp_path, ["session.jsonl"])
    clip = hour.clip()
    site.command("shell", "-c", AS_AN_OLDER_RELEASE_STORED_IT % clip.rpartition("/")[2])
    hour.finish()
    assert site.api(f"{clip}/manifest")["transcript"] is None
    assert shared(site, clip)["entries"] == shared(site, clip)["files"] == []


def test_a_transcript_that_grows_adds_no_entry_and_no_result(site, tmp_path):
    hour = Arriving(site, tmp_path, ["workspace"])
    rows = (hour.whole / "session.jsonl").read_text().splitlines(keepends=True)
    call = next(number for number, row in enumerate(rows) if '"tool_use"' in row)
    (hour.early / "session.jsonl").write_text("".join(rows[: call + 1]))
    clip = hour.clip()
    seen = shared(site, clip)
    hour.finish()
    assert shared(site, clip) == seen
    assert site.api(f"{clip}/transcript/{seen['entries'][-1][0]}")["withheld"]


def test_a_recording_that_grows_adds_no_motion(site, tmp_path):
    hour = Arriving(site, tmp_path, ["recording.clawrec"], seconds=8)
    created_at = CREATED_AT + timedelta(hours=1)
    write_walk(hour.early / "recording.clawrec", 2, created_at=created_at)
    clip = hour.clip(1, 6)
    seen = shared(site, clip)
    hour.finish()
    assert shared(site, clip) == seen
    assert site.api(f"{clip}/tracks/{BODY}")["t"][-1] == 2


def test_a_corrected_clock_moves_no_entry_in_or_out(site, tmp_path):
    hour = Arriving(site, tmp_path, [], seconds=8)
    clip = hour.clip(0.9, 2.2)
    seen = shared(site, clip)
    site.command("shell", "-c", CORRECT_THE_CLOCK % hour.run)
    assert shared(site, clip) == seen
    assert [row["t"] for row in site.api(f"{clip}/transcript")["items"]] == [2, 2.2, 2.2]


def test_trimming_takes_away_what_is_cut_off(site, tmp_path):
    hour = Arriving(site, tmp_path, [], notes="SECRET_later\n", before="first\n")
    clip = hour.clip()
    send(site, "PATCH", clip, start=1.1, end=1.22)
    (call,) = site.api(f"{clip}/transcript")["items"]
    assert (call["text"], call["withheld"]) == ("ls", True)
    assert shared(site, clip)["files"] == []


def test_untimed_files_hold_no_edit_that_is_known_to_be_later(site):
    clip = make_clip(site, workspace=True, untimed_files=True)
    root = f"/api/v1/clips/{clip['id']}"
    versions = site.request(f"{root}/overview").json()["files"]
    found = markers_in(site.fetch(f"{root}/blobs/{v['blob']}/file") for v in versions)
    assert found == {"SECRET_found", "SECRET_original"}


def test_a_file_that_is_masked_again_stays_in_its_clip(site, tmp_path):
    token = "0f8fad5b-d9cb-469f-a165-70867728950e"
    hour = Arriving(site, tmp_path, [], notes=f"Remember {token}.\n")
    clip = hour.clip()
    assert token.encode() in site.fetch(f"/api/v1{clip}/files/notes.md")
    site.command("shell", "-c", LEARN_A_TOKEN % (hour.run, token))
    site.command("reindex", hour.run)
    masked = site.fetch(f"/api/v1{clip}/files/notes.md")
    assert (masked[:9], token.encode() in masked) == (b"Remember ", False)
