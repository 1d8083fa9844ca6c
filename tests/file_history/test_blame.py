"""Blame leads to the call behind a line, whichever program made it and however."""

import json
from datetime import timedelta

import pytest

from fixtures.writers.claude import ClaudeWriter
from fixtures.writers.codex import CodexWriter
from fixtures.writers.kimi import KimiWriter
from fixtures.writers.recording import CREATED_AT
from tests.search.story import MEMORY, write_hour, write_memory

WRITERS = {"claude": ClaudeWriter, "codex": CodexWriter, "kimi": KimiWriter}
EPISODES = [json.dumps({"summary": f"Built a tower of {count} blocks"}) for count in (1, 12, 20)]
BELIEF = "- Blocks vanish above a height of 40."
REWORDED = "- Blocks may vanish above a height of 40."


def append(transcript, at, line, path="log.jsonl"):
    transcript.shell(at, f"cat >> {path} <<'EOF'\n{line}\nEOF")


def write_program(agent, writer):
    """Nothing shows how the first hour's files began."""
    for hour, episodes in [(1, EPISODES[:2]), (2, EPISODES[2:])]:
        folder = agent / f"hour_{hour:02}"
        with writer(folder / "session.jsonl", CREATED_AT + timedelta(hours=hour)) as transcript:
            transcript.begin(0)
            for second, line in enumerate(episodes, 1):
                append(transcript, second, line)
            if hour == 1:
                transcript.edit(5, MEMORY, "# Facts\n", f"# Facts\n{BELIEF}\n", "# Facts\nOld.\n")
            transcript.say(60, "Done.")
        (folder / "workspace").mkdir()
        (folder / "workspace/log.jsonl").write_text("\n".join(EPISODES[: hour + 1]))
        (folder / "workspace" / MEMORY).write_text(f"# Facts\n{BELIEF}\nOld.\n")


@pytest.fixture(scope="module")
def site(site, tmp_path_factory):
    run = tmp_path_factory.mktemp("source") / "run"
    for name, writer in WRITERS.items():
        write_program(run / name, writer)

    def act(transcript):
        append(transcript, 3, BELIEF, MEMORY)
        transcript.edit(9, MEMORY, BELIEF, f"{BELIEF}\nLater.", f"{BELIEF}\n")

    write_hour(run / "believer", 1, act, {MEMORY: f"{BELIEF}\nLater.\n"})
    write_memory(run / "believer", 2, f"{BELIEF}\nLater.\n", f"{REWORDED}\nLater.\n")
    site.command("import", run)
    return site


def blame(site, agent, path):
    return site.api(f"/runs/run/{agent}/2/blame/{path}")["items"]


def call_of(site, agent, line):
    assert line["url"] == f"/runs/run/{agent}/{line['hour']}?t={line['t']}&entry={line['entry']}"
    return site.api(f"/runs/run/{agent}/{line['hour']}/transcript/{line['entry']}")


@pytest.mark.parametrize("agent", WRITERS)
def test_each_line_that_a_shell_appended_leads_to_its_own_call(site, agent):
    lines = blame(site, agent, "log.jsonl")
    assert [(line["hour"], line["t"]) for line in lines] == [(1, 1.05), (1, 2.05), (2, 1.05)]
    for line in lines:
        assert line["text"] in "".join(call_of(site, agent, line)["input"].values())


@pytest.mark.parametrize("agent", WRITERS)
def test_an_edit_of_a_file_whose_earlier_state_is_unknown_wrote_its_lines_alone(site, agent):
    heading, belief, old = blame(site, agent, MEMORY)
    assert (heading["entry"], old["entry"]) == (None, None)
    assert BELIEF in call_of(site, agent, belief)["input_text"]


def test_a_reworded_line_keeps_its_first_call_and_lists_its_wordings(site):
    belief, later = blame(site, "believer", MEMORY)
    assert (belief["text"], belief["hour"], belief["t"]) == (REWORDED, 1, 3.05)
    wordings = [(each["text"], each["hour"], each["t"]) for each in belief["wordings"]]
    assert wordings == [(BELIEF, 1, 3.05), (REWORDED, 2, 10.05)]
    assert (later["t"], later["wordings"]) == (9.05, [])
