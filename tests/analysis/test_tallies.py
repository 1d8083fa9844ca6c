from replayer.analysis.tallies import tally
from replayer.file_history.changes import file_changes, memory_size
from replayer.file_history.versions import Version
from replayer.formats.transcripts.model import Entry, Response, ToolCall, Transcript, Usage


def test_subagents_add_to_tools_and_tokens_but_not_to_responses():
    calls = [Entry("tool", 0, "", call=ToolCall(name, {})) for name in ("Bash", "Bash", "Read", "")]
    calls[0].subagent = "scout"
    calls[1].call.subagents = ["scout", "lost"]
    responses = [
        Response("big", Usage(1, 2, 3, 0)),
        Response("big", Usage(10, 0, 0, 0)),
        Response("small", Usage(0, 5, 0, 0), subagent=True),
        Response("unused"),
    ]
    assert tally(Transcript("claude", 0, calls, responses), [(0, 20), (50, 60)]) == {
        "idle_ms": 30,
        "responses": 3,
        "tools": {"Bash": 2, "Read": 1},
        "tokens": {"big": {"input": 11, "output": 2, "cache_read": 3}, "small": {"output": 5}},
        "subagent_tools": {"Bash": 1},
        "subagent_tokens": {"small": {"output": 5}},
        "missing_subagents": 1,
    }


def test_cache_writes_that_last_an_hour_are_a_kind_of_their_own():
    responses = [Response("big", Usage(cache_write=10, cache_write_1h=7))]
    tokens = tally(Transcript("claude", 0, [], responses), [])["tokens"]
    assert tokens == {"big": {"cache_write": 3, "cache_write_1h": 7}}


VERSIONS = [
    Version("SEMANTIC_MEMORY.md", None, b"a\nb\n", "start"),
    Version("memory/old.md", None, b"x\n", "start"),
    Version("undone", None, b"same", "start"),
    Version("undone", 1, b"other", "edit"),
    Version("passing", 2, b"here", "edit"),
    Version("SEMANTIC_MEMORY.md", 3, b"c\nd\na\n", "edit"),
    Version("map.png", 9, b"\x89PNG\n\0", "snapshot"),
    Version("memory/old.md", 9, None, "snapshot"),
    Version("passing", 9, None, "snapshot"),
    Version("undone", 9, b"same", "snapshot"),
]


def test_changes_compare_the_end_with_the_start():
    assert [tuple(change.values()) for change in file_changes(VERSIONS)] == [
        ("SEMANTIC_MEMORY.md", "changed", 2, 1),
        ("memory/old.md", "deleted", 0, 1),
        ("map.png", "created", 0, 0),
    ]


def test_memory_size_is_that_of_the_memory_files_at_the_end():
    assert memory_size(VERSIONS) == 6


def test_diaries_journals_and_notes_are_memory_files_too():
    paths = "DIARY.md", "journal/day1.txt", "my_notes.md", "memories.json", "footnotes.py", "isle"
    assert memory_size([Version(path, None, b"x", "start") for path in paths]) == 4
