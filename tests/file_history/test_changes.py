from replayer.file_history.changes import file_changes, memory_size
from replayer.file_history.versions import Version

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
