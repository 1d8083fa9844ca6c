import pytest

from replayer.formats.errors import FormatError
from replayer.formats.layouts.bundle import Inventory


def touch(root, *paths):
    for path in paths:
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).touch()


def find(source):
    inventory = Inventory()
    inventory.add(source)
    return inventory


def places(source):
    bundles = find(source).bundles.items()
    return [
        (run, held.agent, held.number) for run, bundle in bundles for held in bundle.agent_folders
    ]


@pytest.mark.parametrize("level", ["", "gpt", "gpt/agent02", "gpt/agent02/hour_07"])
def test_an_hour_has_the_same_place_from_any_level(tmp_path, level):
    touch(tmp_path, "gpt/agent02/hour_07/session.jsonl")
    assert places(tmp_path / level) == [("gpt", "agent02", 7)]


def test_letter_case_does_not_matter_and_litter_is_passed_over(tmp_path):
    touch(tmp_path, "a/Agent01/HOUR_01/Session.JSONL", "__MACOSX/a/Agent01/HOUR_01/._Session.JSONL")
    assert places(tmp_path) == [("a", "Agent01", 1)]


def test_a_workspace_that_looks_like_a_run_is_just_a_workspace(tmp_path):
    touch(tmp_path, "a/agent01/hour_01/workspace/b/agent02/hour_02/session.jsonl")
    assert places(tmp_path) == [("a", "agent01", 1)]


def test_links_are_reported_and_not_followed(tmp_path):
    touch(tmp_path, "private/session.jsonl", "run/agent01/hour_01/recording.clawrec")
    (tmp_path / "run/agent01/hour_01/session.jsonl").symlink_to(tmp_path / "private/session.jsonl")
    (tmp_path / "run/agent01/hour_02").symlink_to(tmp_path / "private")
    inventory = find(tmp_path / "run")
    assert [
        agent_folder.transcripts for agent_folder in inventory.bundles["run"].agent_folders
    ] == [[]]
    assert set(inventory.left_out) == {"run/agent01/hour_01/session.jsonl", "run/agent01/hour_02"}


def test_a_folder_without_a_run_is_refused(tmp_path):
    touch(tmp_path, "notes.txt")
    with pytest.raises(FormatError, match="found no"):
        find(tmp_path)


def test_stray_files_beside_an_hours_own_are_left_out(tmp_path):
    names = "session.jsonl", "notes.jsonl", "recording.clawrec", "z.clawrec"
    touch(tmp_path, *(f"hour_01/{name}" for name in names))
    inventory = find(tmp_path / "hour_01")
    (hour,) = inventory.bundles["hour_01"].agent_folders
    assert [file.name for file in (*hour.transcripts, hour.recording)] == [names[0], names[2]]
    assert set(inventory.left_out) == {"hour_01/notes.jsonl", "hour_01/z.clawrec"}
