"""An hour with a marker just outside a clip's range in every kind of record."""

import json
import re
import zlib
from contextlib import suppress

from fixtures import island
from fixtures.writers.claude import ClaudeWriter
from fixtures.writers.recording import CREATED_AT, RecordingWriter, body, player, player_id
from tests.browser.samples import PIXEL
from tests.hours import BODY, MS_PER_TICK, write_hour

RUN = "secret-run"
START, END = 4, 8
FIRST, LAST = (seconds * 1000 // MS_PER_TICK for seconds in (START, END))
BLOCK = 70
MARKER = re.compile(rb"secret[-_]\w+", re.IGNORECASE)
HOUR = f"/runs/{RUN}/pip/1"


def write_marked_run(root):
    folder = root / RUN / "pip/hour_01"
    _write_world(folder / "recording.clawrec")
    _write_transcript(folder / "session.jsonl")
    files = {"notes.md": "SECRET_later_edit\n", "old.md": "new\n", "SECRET_name.md": "SECRET_found"}
    (folder / "workspace").mkdir()
    for name, text in files.items():
        (folder / "workspace" / name).write_text(text)
    write_hour(root / RUN / "secret-agent/hour_01")
    return root / RUN


def _write_world(path):
    """Pip walks along x, a quarter a tick. A guest leaves before the range, one comes after."""
    with RecordingWriter(path, "B") as recording:
        for tick in range(12_000 // MS_PER_TICK):
            pip, guest = body(BODY, (tick / 4, 2.55, 0)), body(60, (0, 2.55, 9))
            block = island.block(BLOCK, (3, 0.38, 3))
            present, players = [*island.parts(), pip, block], [player("Pip", pip)]
            if not FIRST <= tick <= LAST:
                block["attributes"] = {"Note": "SECRET_attribute"}
                present.append(guest)
                players.append(player("SECRET_early" if tick < FIRST else "SECRET_late", guest))
            recording.sample(tick, tick * MS_PER_TICK, present, players)
        for ms, text in (3999, "SECRET_before"), (6000, "shared"), (8001, "SECRET_after"):
            recording.action(ms // MS_PER_TICK, ms, player_id("Pip"), "Stop", {"note": text})
            recording.chat(ms // MS_PER_TICK, ms, player_id("Pip"), "Pip", f"{text}_chat")


def _write_transcript(path):
    seen = json.dumps({"id": BLOCK, "name": "SECRET_entity"})
    with ClaudeWriter(path, CREATED_AT) as transcript:
        transcript.begin(0.1)
        transcript.write(1, "notes.md", "SECRET_replaced\n")
        transcript.write(2, "notes.md", "opening\n", "SECRET_replaced\n")
        transcript.shell(3, "observe SECRET_command", seen)
        transcript.user(3.999, "SECRET_prompt")
        transcript.say(4.5, "The shared words.")
        transcript.shell(5, "echo shared", "The shared result.")
        transcript.look(5.5, "map.png", PIXEL)
        transcript.write(6, "notes.md", "the shared edit\n", "opening\n")
        transcript.compaction(6.5, "SECRET_summary")
        transcript.shell(7.5, "sleep shared", "SECRET_result", seconds=0.501, exit_code=1)
        transcript.say(8.002, "SECRET_reply")
        transcript.write(9, "notes.md", "SECRET_later_edit\n", "the shared edit\n")
        transcript.write(10, "old.md", "new\n", "SECRET_original\n")
    with path.open("a") as file:
        file.write("SECRET_damaged_line\n")


def send(site, method, path, **body):
    return site.request(f"/api/v1{path}", method, json.dumps(body).encode())


def make_clip(site, path="/clips", **changes):
    fields = {"run": RUN, "agent": "pip", "hour": 1, "start": START, "end": END, **changes}
    reply = send(site, "POST", path, **fields)
    assert reply.status in (200, 201), reply.body
    return reply.json()


def readable(data):
    """The bytes, inflated if they are a chunk or a page of the transcript."""
    with suppress(zlib.error):
        return zlib.decompress(data)
    return data


def markers_in(contents):
    return {marker.decode() for data in contents for marker in MARKER.findall(readable(data))}
