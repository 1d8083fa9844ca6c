import pytest

from replayer.formats.errors import FormatError
from replayer.formats.layouts import find_hours


def touch(root, *paths):
    for path in paths:
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).touch()


def places(source):
    return [(hour.run, hour.agent, hour.number) for hour in find_hours(source)]


@pytest.mark.parametrize("level", ["", "gpt", "gpt/agent02", "gpt/agent02/hour_07"])
def test_an_hour_has_the_same_place_from_any_level(tmp_path, level):
    touch(tmp_path, "gpt/agent02/hour_07/session.jsonl")
    assert places(tmp_path / level) == [("gpt", "agent02", 7)]


def test_letter_case_does_not_matter_and_litter_is_passed_over(tmp_path):
    touch(tmp_path, "a/Agent01/HOUR_01/Session.JSONL", "__MACOSX/a/Agent01/HOUR_01/._x")
    (hour,) = find_hours(tmp_path)
    assert (hour.number, hour.transcript.name) == (1, "Session.JSONL")


def test_a_workspace_that_looks_like_a_run_is_just_a_workspace(tmp_path):
    touch(tmp_path, "a/agent01/hour_01/workspace/b/agent02/hour_02/session.jsonl")
    assert places(tmp_path) == [("a", "agent01", 1)]


def test_links_are_not_followed(tmp_path):
    touch(tmp_path, "private/session.jsonl", "run/agent01/hour_01/recording.clawrec")
    (tmp_path / "run/agent01/hour_01/session.jsonl").symlink_to(tmp_path / "private/session.jsonl")
    (tmp_path / "run/agent01/hour_02").symlink_to(tmp_path / "private")
    assert [hour.transcript for hour in find_hours(tmp_path / "run")] == [None]


def test_a_folder_without_hours_is_refused(tmp_path):
    with pytest.raises(FormatError, match="found no"):
        find_hours(tmp_path)
