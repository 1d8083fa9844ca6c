import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from replayer.file_history.versions import TimedEdit, Version, file_versions, line_counts
from replayer.formats.transcripts.model import FileEdit, Replacement

END = 1000


def swap(old, new, path="a", **fields):
    return FileEdit(path, "replace", replacements=(Replacement(old, new),), **fields)


def versions(start, edits, end):
    """Edit n is made at 10n ms by entry n, from 1."""
    timed = [TimedEdit(10 * number, number, edit) for number, edit in enumerate(edits, 1)]
    return file_versions(start, timed, end, END)


def test_edits_apply_at_their_times_and_the_snapshot_has_the_last_word():
    edits = [swap("x", "y"), FileEdit("log", "append", "1")]
    assert versions({"a": b"x", "gone": b""}, edits, {"a": b"y", "log": b"12"}) == [
        Version("a", None, b"x", "start"),
        Version("gone", None, b"", "start"),
        Version("a", 10, b"y", "edit", 1),
        Version("log", 20, b"1", "edit", 2),
        Version("gone", END, None, "snapshot"),
        Version("log", END, b"12", "snapshot"),
    ]


@pytest.mark.parametrize("old", ["missing", "x"])
def test_an_edit_that_fits_nowhere_or_twice_is_skipped(old):
    assert versions({"a": b"x x"}, [swap(old, "y")], None) == [Version("a", None, b"x x", "start")]


def test_an_unseen_write_is_not_blamed_on_the_next_edit():
    assert versions({"a": b"x"}, [swap("x", "y", original="x shell")], None)[1:] == [
        Version("a", 10, b"x shell", "edit", None),
        Version("a", 10, b"y shell", "edit", 1),
    ]


def test_an_unknown_start_is_assumed_unless_an_edit_reveals_it():
    edits = [
        swap("x", "y", original="x"),
        FileEdit("new", "write", "n", creates=True),
        FileEdit("log", "append", "2"),
    ]
    assert versions(None, edits, {"a": b"y", "new": b"n", "log": b"12"}) == [
        Version("a", None, b"x", "start"),
        Version("log", None, b"12", "assumed"),
        Version("a", 10, b"y", "edit", 1),
        Version("new", 20, b"n", "edit", 2),
    ]


def test_with_no_snapshot_a_file_that_was_never_logged_whole_shows_its_edited_pieces():
    edits = [swap("heavy", "cubes"), swap("cubes", "dice"), swap("sand\n", "shells\n")]
    edits += [FileEdit("log", "append", "day 2\n"), FileEdit("a", "write", "x"), swap("no", "y")]
    made = [(v.path, v.content.decode(), v.entry) for v in versions(None, edits, None) if v.entry]
    assert made == [
        ("a", "[…]\ncubes\n[…]\n", 1),
        ("a", "[…]\ndice\n[…]\n", 2),
        ("a", "[…]\ndice\n[…]\nshells\n[…]\n", 3),
        ("log", "[…]\nday 2\n", 4),
        ("a", "x", 5),
    ]


def test_a_move_deletes_one_path_and_writes_another():
    assert versions({"a": b"x"}, [swap("x", "y", moved_to="b")], {"b": b"y"})[1:] == [
        Version("a", 10, None, "edit", 1),
        Version("b", 10, b"y", "edit", 1),
    ]


def test_files_outside_the_workspace_show_only_when_there_is_no_snapshot():
    edits = [FileEdit(path, "write", "x") for path in ("/tmp/a.py", "../b", ".env", "/tmp/.env")]
    assert versions({}, edits, {}) == []
    assert [version.path for version in versions(None, edits, None)] == ["tmp/a.py", "b"]


paths = st.sampled_from(["a", "b", "c"])
contents = st.sampled_from(["", "x", "xy"])
snapshots = st.dictionaries(paths, contents.map(str.encode))
any_edit = st.builds(
    FileEdit,
    path=paths,
    action=st.sampled_from(["write", "append", "replace", "delete"]),
    content=contents,
    replacements=st.tuples(st.builds(Replacement, contents, contents)),
    original=st.none() | contents,
    creates=st.booleans(),
    moved_to=st.none() | paths,
)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.none() | snapshots, st.lists(any_edit, max_size=5), snapshots)
def test_the_last_versions_always_equal_the_snapshot(start, edits, end):
    last = {version.path: version.content for version in versions(start, edits, end)}
    assert {path: content for path, content in last.items() if content is not None} == end


@pytest.mark.parametrize(
    ("edit", "counts"),
    [
        (FileEdit("a", "write", "1\n2\n4\n5", original="1\n2\n3\n"), (2, 1)),
        (FileEdit("a", "append", "1\n"), (1, 0)),
        (FileEdit("a", "delete", original="1\n2\n"), (0, 2)),
        (swap("# Rocks\nheavy", "# Rocks\ncubes"), (1, 1)),
    ],
)
def test_lines_added_and_removed_are_counted(edit, counts):
    assert line_counts(edit) == counts


def test_a_file_whose_versions_would_pass_the_limit_is_not_rebuilt():
    start = {"a": b"x" * 2**24 + b"0", "b": b"old"}
    edits = [*(swap(str(n), str(n + 1)) for n in range(70)), swap("old", "new", "b")]
    rebuilt = versions(start, edits, start | {"a": b"the end", "b": b"new"})
    assert [(v.path, v.origin) for v in rebuilt[2:]] == [("b", "edit"), ("a", "snapshot")]
