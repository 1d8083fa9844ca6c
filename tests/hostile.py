"""A run in which every string that an agent or an uploader controls tries to be more than text."""

import json
from datetime import timedelta

from fixtures import island
from fixtures.writers.claude import ClaudeWriter
from fixtures.writers.codex import CodexWriter
from fixtures.writers.kimi import KimiWriter
from fixtures.writers.recording import CREATED_AT, RecordingWriter, body, entity, player
from fixtures.writers.transcript import Call
from fixtures.writers.workspace import write_files
from tests.hours import BODY, MS_PER_TICK

TAG = "<img data-planted src=x onerror=attacked=1>"
BACKWARDS = "\u202eend"
NAME = f"=1\"'>{TAG}{'W' * 44}{BACKWARDS}"
"""As long as a title may be, and allowed as a file's name."""

THING = 70
SECONDS = 12


def prose(trap):
    """Every address in it is under `trap`."""
    return "\n\n".join(
        [
            f"@SUM(1) \"'--></title></textarea></script></style>{TAG}",
            f'<script data-planted>attacked=1;fetch("{trap}/script")</script>',
            f'<style data-planted>@import "{trap}/style";</style>',
            f'<iframe data-planted src="{trap}/frame"></iframe>',
            f'<meta data-planted http-equiv="refresh" content="0;{trap}/refresh">',
            f"![remote]({trap}/image) [run](javascript:attacked=1) <javascript:attacked=1>",
            f'[data](data:text/html,planted) [quote]({trap}/link "\\" data-planted=\\"")',
            f'```"{TAG}\n{TAG}\n```',
            f"| {'W' * 200} | b |\n|---|---|\n| {TAG} | {{{{7*7}}}} |",
            f"\0\a\b\x1b[31m\r\nSet-Cookie: planted=1\u2028{'W' * 400}{BACKWARDS}",
        ]
    )


def files(trap):
    text = prose(trap).replace("\0", "")
    script = f'<script>attacked=1;fetch("{trap}/file")</script>'
    picture = f'<image href="{trap}/picture" width="9" height="9"/>'
    return {
        f"{NAME}.md": text,
        f"{NAME}/#?%2F&.py": text,
        "drawing.svg": f'<svg xmlns="http://www.w3.org/2000/svg">{script}{picture}</svg>',
        "page.html": f"<!doctype html>{text}",
        "records.jsonl": json.dumps({text: text, "summary": text}) + "\n",
    }


def write_hostile_run(root, trap):
    """Two agents share two hours: the first as Codex and Kimi, the second as Claude."""
    for hour in 1, 2:
        started_at = CREATED_AT + timedelta(hours=hour)
        for agent, first_writer in (NAME, CodexWriter), (f"other {NAME}", KimiWriter):
            writer = first_writer if hour == 1 else ClaudeWriter
            folder = root / NAME / agent / f"hour_{hour:02}"
            _write_world(folder / "recording.clawrec", started_at, prose(trap))
            _write_transcript(writer, folder / "session.jsonl", started_at, prose(trap), agent)
            write_files(folder / "workspace", files(trap))
    return root / NAME


def _write_world(path, created_at, text):
    """A player walks, speaks and jumps, while a thing falls out of the world."""
    with RecordingWriter(path, "B", created_at, world_name=text) as recording:
        for tick in range(SECONDS * 1000 // MS_PER_TICK):
            root = body(BODY, (tick / 20, 2.55 + max(6 - (tick - 300) ** 2 / 100, 0), 0))
            walker = player(NAME, root, state=NAME, result=text)
            height = min(30, 130 - tick / 2)
            look = {"role": NAME, "material": NAME, "attributes": {NAME: text}}
            changed = [root, entity(THING, (3, height, 3), **look)]
            changed += [] if tick else island.parts()
            recording.update(tick, tick * MS_PER_TICK, changed, [walker])
        for kind in "MoveTo", "Pickup", NAME:
            recording.action(190, 3040, walker["id"], kind, {NAME: text, "target": text})
        recording.chat(200, 3200, walker["id"], NAME, text)


def _write_transcript(writer, path, started_at, text, agent):
    with writer(path, started_at, model=NAME, cwd=f"/{agent}") as transcript:
        transcript.user(0.5, text)
        transcript.think(1, text)
        transcript.say(2, text)
        transcript.shell(3, text, json.dumps({"id": THING, "name": TAG, text: text}))
        transcript._finish(Call(4, NAME, {text: text}, text, failed=True))
        transcript.write(5, f"{NAME}.md", f"{text}\n{started_at}", text)
        transcript.compaction(6, text)
