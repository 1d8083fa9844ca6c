import pytest

from replayer.formats.errors import FormatError
from replayer.formats.layouts import allowlist
from replayer.formats.layouts.allowlist import select

HASH = "ab" * 32
NEEDED = [
    ".clawblox/manifest.json",
    "recordings/20261101_100001.clawrec",
    "recordings/20261101_100001.clawrec-wal",
    "recordings/20261101_100001.clawmeta.json",
    "agents/pip/session/abc.jsonl",
    "agents/pip/workspace/logs/day.txt",
    "agents/pip/workspace/old/hour_01/session.jsonl",
    "agents/pip/workspace.events.jsonl",
    f"agents/pip/workspace-blobs/ab/ab/{HASH}",
    "agents/pip/world_session.txt",
    "agents/pip/sandbox-home/.claude/projects/-workspace/abc.jsonl",
    "agents/cod/home/.codex/sessions/2026/11/01/rollout-abc.jsonl",
    "agents/kim/sandbox-home/.kimi-code/sessions/x/y/agents/main/wire.jsonl",
    "agents/pip/sandbox-home/.claude/projects/-workspace/abc/subagents/agent-1.jsonl",
    "agents/pip/session/abc/subagents/agent-1.jsonl",
    "agents/cod/home/.codex/sessions/2026/10/01/rollout-old.jsonl.zst",
    "agents/kim/sandbox-home/.kimi-code/sessions/x/y/agents/agent-0/wire.jsonl",
]
PRIVATE = [
    ".env",
    "run.env",
    "generation_chain.csv",
    "latest.ckpt",
    "logs/world.jsonl",
    "recordings/20261101_100001.events.jsonl",
    "recordings/20261101_100001.replay.toml",
    "recordings/no_recording.clawmeta.json",
    "resume/latest.json",
    "runtime/world.sh",
    "agents/pip/events.jsonl",
    "agents/pip/logs/terminal.jsonl",
    "agents/pip/runtime/hook_session.env",
    "agents/pip/workspace/.env",
    "agents/pip/workspace/.git/config",
    "agents/pip/sandbox-home/.claude/.credentials.json",
    "agents/pip/sandbox-home/.claude/history.jsonl",
    "agents/pip/sandbox-home/.claude/projects/-workspace/abc/tool-results/1.jsonl",
    "agents/pip/sandbox-home/workspace/notes.md",
    "agents/cod/home/.codex/auth.json",
    "agents/cod/home/.codex/history.jsonl",
    "agents/kim/sandbox-home/.kimi-code/config.toml",
    "__MACOSX/agents/pip/session/._abc.jsonl",
    "__MACOSX/recordings/._20261101_100001.clawrec",
]


@pytest.mark.parametrize("wrapper", ["run", "a/home/me/workspace/run", "x/agents/run", "hour_01"])
def test_only_what_a_replay_needs_is_taken(wrapper):
    selection = select([f"{wrapper}/{path}" for path in NEEDED + PRIVATE])
    assert set(selection.taken) == {f"{wrapper}/{path}" for path in NEEDED}
    assert set(selection.left_out) == {f"{wrapper}/{path}" for path in PRIVATE}


@pytest.mark.parametrize(
    "path", ["a/../b", "/b", "a//b", "a/C:/b", "a/.. /b", "a\\b", "a/\0", "a/" + "b" * 256]
)
def test_a_path_that_could_leave_its_folder_is_left_out(path):
    assert select([f"{path}.clawrec"]).left_out == {f"{path}.clawrec": "an unsafe path"}


def test_too_many_files_are_refused(monkeypatch):
    monkeypatch.setattr(allowlist, "MAX_PATHS", 2)
    with pytest.raises(FormatError, match="over 2 files"):
        select(["a/b", "a/c", "a/d"])
