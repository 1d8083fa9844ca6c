"""A clip shows subagents and rewound turns as its hour does, and only those in its range."""

import io
import json
import random
import re
from zipfile import ZipFile

import pytest

from tests.clips import make_clip, readable

HOUR = "/runs/threads/agent01/1"
MARK = re.compile(rb"said_at_(\d+)")
CALLED, RETURNED, LAST = 2, 9, 15


def row(second, role, follows, block=None, **fields):
    """Its words name its second."""
    content = [block or {"type": "text", "text": f"said_at_{second}"}]
    return {
        "type": role,
        "uuid": f"row-{second}",
        "parentUuid": None if follows is None else f"row-{follows}",
        "timestamp": f"2026-09-01T10:00:{second:02}.000Z",
        "sessionId": "session",
        "message": {"id": f"message-{second}", "role": role, "content": content},
        **fields,
    }


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    run = tmp_path_factory.mktemp("source") / "threads"
    call = {"type": "tool_use", "id": "call", "name": "Agent", "input": {"prompt": "said_at_2"}}
    result = {"type": "tool_result", "tool_use_id": "call", "content": "said_at_9"}
    scout = {"isSidechain": True, "agentId": "scout"}
    logs = {
        "session.jsonl": [
            row(0, "user", None),
            row(CALLED, "assistant", 0, call),
            row(RETURNED, "user", CALLED, result, toolUseResult={"agentId": "scout"}),
            row(10, "assistant", RETURNED),
            row(11, "user", 10),
            row(12, "assistant", 11),
            row(14, "user", 10),  # Takes back the two rows above.
            row(LAST, "assistant", 14),
        ],
        "session/subagents/agent-scout.jsonl": [
            row(3, "user", None, **scout),
            row(5, "assistant", 3, **scout),
            row(7, "assistant", 5, **scout),
        ],
    }
    for name, rows in logs.items():
        path = run / "agent01/hour_01" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(f"{json.dumps(each)}\n" for each in rows))
    return run


def seconds_told_of(site, clip):
    """In its export, and in the answer for each entry that its hour has."""
    archive = ZipFile(io.BytesIO(site.fetch(f"/api/v1{clip}/export.zip")))
    served = [archive.read(name) for name in archive.namelist() if "/assets/" not in name]
    for entry in site.api(f"{HOUR}/transcript")["items"]:
        served.append(site.request(f"/api/v1{clip}/transcript/{entry['id']}").body)
    return {int(second) for data in served for second in MARK.findall(readable(data))}


def test_a_range_holds_the_hours_entries_with_their_marks_and_no_other_words(site):
    whole = site.api(f"{HOUR}/transcript")["items"]
    assert [entry["t"] for entry in whole if "subagent" in entry] == [3, 5, 7]
    assert [entry["t"] for entry in whole if "rewound" in entry] == [11, 12]
    chance = random.Random(1)
    ranges = [(1, 6), (4, 11), (12, LAST), *(chance.sample(range(LAST), 2) for _ in range(5))]
    for start, end in map(sorted, ranges):
        made = make_clip(site, run="threads", agent="agent01", start=start, end=end)
        clip = f"/clips/{made['id']}"
        inside = [entry for entry in whole if start <= entry["t"] <= end]
        has_call = start <= CALLED <= end
        for ours, theirs in zip(site.api(f"{clip}/transcript")["items"], inside, strict=True):
            for key in "id", "t", "kind", "text", "subagent", "rewound":
                assert ours.get(key) == theirs.get(key)
            assert ours.get("parent") == (theirs.get("parent") if has_call else None)

        result = {RETURNED} if has_call and end >= RETURNED else set()
        assert seconds_told_of(site, clip) == {entry["t"] for entry in inside} | result
