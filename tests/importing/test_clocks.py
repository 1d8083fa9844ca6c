"""One map places an imported hour's entries, causes, files and clips."""

from datetime import timedelta

import pytest
from pytest import approx

from fixtures.writers.clocks import STEADY, WallClock
from fixtures.writers.recording import CREATED_AT
from fixtures.writers.workspace import WorkspaceHistory
from tests.clips import make_clip
from tests.jumping_agent import JumpingAgent

SECONDS = 300
UNKIND = WallClock(0.05, {60: 600, 120: -20})
RUNS = {
    "unkind": (JumpingAgent(UNKIND, SECONDS), {"leap_at": 200}),
    "leaping": (JumpingAgent(STEADY, SECONDS, pause=(6, 6)), {"leap_at": 30}),
    "chatting": (
        JumpingAgent(UNKIND, SECONDS, looks=1, tick_share=0),
        {"chat_at": range(5, 300, 10)},
    ),
}
WRITTEN_AT = 30, 90, 250


@pytest.fixture(scope="module")
def site(new_site, tmp_path_factory):
    root = tmp_path_factory.mktemp("runs")
    for name, (run, recorded) in RUNS.items():
        run.write_recording(root / name / "recordings/20260423_100000.clawrec", **recorded)
        run.write_transcript(root / name / "agents/Pip/session/one.jsonl")
        history = WorkspaceHistory(root / name / "agents/Pip", "Pip")
        for second in -1, *WRITTEN_AT:
            written = CREATED_AT + timedelta(seconds=run.wall_clock(second))
            history.scan(written, {"notes.md": f"at {second}\n"})
    site = new_site().start()
    site.command("import", *(root / name for name in RUNS))
    return site


def calls_in(site, path):
    return [entry for entry in site.api(f"{path}/transcript")["items"] if entry["kind"] == "tool"]


@pytest.mark.parametrize("name", ["unkind", "leaping"])
def test_each_jump_leads_to_its_call_which_is_shown_when_it_ran(site, name):
    run, hour = RUNS[name][0], f"/runs/{name}/pip/1"
    calls = calls_in(site, hour)
    assert [call["t"] for call in calls] == approx([start for start, *_ in run.calls], abs=0.3)
    jumps = site.api(f"{hour}/events?kind=jump")["items"]
    unsure = [
        (jump, call) for jump, call in zip(jumps, calls, strict=True) if jump["entry"] != call["id"]
    ]
    assert len(unsure) <= len(jumps) // 20
    assert all(
        jump["doubt"] == "clock" and call["id"] in jump["candidates"] for jump, call in unsure
    )
    assert site.api(hour)["duration"] == approx(SECONDS, abs=1)


def test_the_chat_alone_places_a_transcript(site):
    starts = [start for start, *_ in RUNS["chatting"][0].calls]
    errors = [
        abs(c["t"] - t) for c, t in zip(calls_in(site, "/runs/chatting/pip/1"), starts, strict=True)
    ]
    assert sorted(errors)[len(errors) * 9 // 10] < 1


def test_files_change_on_the_same_clock(site):
    for second in WRITTEN_AT:
        notes = "/api/v1/runs/unkind/pip/1/files/notes.md"
        assert site.fetch(f"{notes}?t={second + 0.5}") == f"at {second}\n".encode()
        assert site.fetch(f"{notes}?t={second - 0.5}") != f"at {second}\n".encode()


@pytest.mark.parametrize("start", [50, 115, 230])
def test_a_clip_holds_the_calls_of_its_range(site, start):
    clip = make_clip(site, run="unkind", start=start, end=start + 20)
    inside = [c for c in calls_in(site, "/runs/unkind/pip/1") if start <= c["t"] <= start + 20]
    shared = calls_in(site, f"/clips/{clip['id']}")
    assert [(c["id"], c["t"]) for c in shared] == [(c["id"], c["t"]) for c in inside] != []
