"""A clip shares what its maker saw, whatever happens to its hour afterwards."""

import base64
import io
import json
import shutil
from datetime import timedelta
from zipfile import ZipFile

import pytest

from fixtures.writers.recording import CREATED_AT, RecordingWriter, body, player, player_id
from tests.browser.samples import PIXEL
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


def write_session(path, rows, **fields):
    """From each row's second, its role and its one block of content."""
    path.parent.mkdir(parents=True, exist_ok=True)
    lines = (
        {
            "type": role,
            "uuid": f"{path.stem}-{second}",
            "timestamp": f"2026-09-01T10:00:{second:02}.000Z",
            "sessionId": "session",
            "message": {"id": f"{path.stem}-{second}", "role": role, "content": [block]},
            **fields,
        }
        | ({"toolUseResult": {"agentId": "scout"}} if "tool_use_id" in block else {})
        for second, role, block in rows
    )
    path.write_text("".join(f"{json.dumps(line)}\n" for line in lines))


def test_a_subagent_that_is_imported_later_stays_out_of_a_clip(site, tmp_path):
    hour = Arriving(site, tmp_path, ["recording.clawrec", "workspace"])
    rows = [
        (0, "user", {"type": "text", "text": "Look around."}),
        (1, "assistant", {"type": "tool_use", "id": "call", "name": "Agent", "input": {}}),
        (6, "user", {"type": "tool_result", "tool_use_id": "call", "content": "Sand."}),
        (7, "assistant", {"type": "text", "text": "It is sand."}),
    ]
    write_session(hour.early / "session.jsonl", rows)
    clip = hour.clip(0.5, 7)
    seen = shared(site, clip)
    scouting = [(3, "assistant", {"type": "text", "text": "SECRET_scout"})]
    subagent = hour.early / "session/subagents/agent-scout.jsonl"
    write_session(subagent, scouting, isSidechain=True, agentId="scout")

    later = hour.clip(2, 7)
    assert shared(site, clip) == seen
    scout, reply = site.api(f"{later}/transcript")["items"]
    assert (scout["text"], "parent" in scout) == ("SECRET_scout", False)
    assert site.request(f"/api/v1{clip}/transcript/{scout['id']}").status == 404
    assert site.api(f"{clip}/transcript/{reply['id']}")["text"] == "It is sand."
    archive = ZipFile(io.BytesIO(site.fetch(f"/api/v1{later}/export.zip")))
    (entries,) = (name for name in archive.namelist() if "/entries/" in name)
    assert len(json.loads(archive.read(entries))) == 2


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


def test_a_clip_stays_the_same_when_its_hour_moves_to_another_run(site, tmp_path):
    hour = Arriving(site, tmp_path, [], before="first\n")
    clip = hour.clip()
    seen, notes = shared(site, clip), site.fetch(f"/api/v1{clip}/files/notes.md?t=1")
    moved = send(site, "PATCH", f"/runs/{hour.run}/agent01/1", new_run="Elsewhere", hour=4)
    assert moved.status == 200
    assert shared(site, clip) == seen
    assert site.fetch(f"/api/v1{clip}/files/notes.md?t=1") == notes


def test_a_clip_keeps_its_own_edit_when_the_hour_before_is_deleted(site, tmp_path):
    for number in 1, 2:
        write_hour(tmp_path / f"two-hours/agent01/hour_0{number}", number)
    site.command("import", tmp_path / "two-hours")
    place = {"run": "two-hours", "agent": "agent01", "hour": 2}
    clip = f"/clips/{make_clip(site, **place, start=0.2, end=3, workspace=True)['id']}"
    _, edit = shared(site, clip)["files"]
    send(site, "DELETE", "/runs/two-hours/agent01/1")
    assert shared(site, clip)["files"] == [edit]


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


def test_a_poster_that_may_show_a_masked_message_is_drawn_again(site, tmp_path):
    token = "7c9e6679-7425-40de-944b-e07fc1f90ae7"
    hour = Arriving(site, tmp_path, ["session.jsonl", "recording.clawrec"])
    with RecordingWriter(hour.early / "recording.clawrec", "B") as recording:
        pip = body(BODY, (0, 2.55, 0))
        for tick in 0, 200:
            recording.sample(tick, tick * 16, [pip], [player("Pip", pip)])
        recording.chat(100, 1600, player_id("Pip"), "Pip", f"Mine is {token}.")
    poster = base64.b64encode(PIXEL).decode()
    during, after = hour.clip(1, 2, poster=poster), hour.clip(2, 3, poster=poster)
    site.command("shell", "-c", LEARN_A_TOKEN % (hour.run, token))
    site.command("reindex", hour.run)
    clips = site.api(f"/clips?run={hour.run}")["items"]
    assert {f"/clips/{c['id']}": c["needs_poster"] for c in clips} == {during: True, after: False}


def test_a_file_that_is_masked_again_stays_in_its_clip(site, tmp_path):
    token = "0f8fad5b-d9cb-469f-a165-70867728950e"
    hour = Arriving(site, tmp_path, [], notes=f"Remember {token}.\n")
    clip = hour.clip()
    assert token.encode() in site.fetch(f"/api/v1{clip}/files/notes.md")
    site.command("shell", "-c", LEARN_A_TOKEN % (hour.run, token))
    site.command("reindex", hour.run)
    masked = site.fetch(f"/api/v1{clip}/files/notes.md")
    assert (masked[:9], token.encode() in masked) == (b"Remember ", False)
