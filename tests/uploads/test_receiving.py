import shutil

import pytest

from replayer.jobs.worker import work_once
from replayer.uploads.models import Upload, uploads_folder
from tests.upload_files import LOGIN, secrets_in, write_home_run

ARCHIVE = {"path": "run.zip", "size": 10, "modified": 1}


def stored_bytes():
    return [file.read_bytes() for file in uploads_folder().rglob("*") if file.is_file()]


def test_no_login_is_asked_for_even_from_the_history(api, tmp_path):
    upload = api.send(write_home_run(tmp_path / "home-run"))
    assert upload["stage"] == "examining"
    assert secrets_in(stored_bytes())
    assert LOGIN not in secrets_in(stored_bytes())


def test_a_file_that_was_not_asked_for_is_refused(api):
    upload = api.offer([{"path": "run/.env", "size": 3}, {"path": "run/a.clawrec", "size": 3}])
    assert upload["missing"] == [{"number": 1, "offset": 0}]
    assert "not waiting" in api.put(upload, 0, 0, b"key", status=400)["detail"]


def test_a_part_may_be_repeated_but_may_leave_no_gap_and_no_excess(api):
    upload = api.offer([ARCHIVE])
    for offset, data, status in [
        (0, b"0123", 200),
        (6, b"6789", 400),
        (4, b"456", 200),
        (0, b"0123", 200),
        (7, b"789X", 400),
    ]:
        api.put(upload, 0, offset, data, status)
    assert api.act(upload, "start")["missing"] == [{"number": 0, "offset": 7}]
    assert stored_bytes() == [b"0123456"]


def test_a_part_holds_up_to_the_size_that_the_server_states(api):
    upload = api.offer([ARCHIVE | {"size": 2**24}])
    full = bytes(upload["part_size"])
    assert "at most 4 MiB" in api.put(upload, 0, 0, full + b"x", status=400)["detail"]
    assert api.put(upload, 0, 0, full) == {"received": len(full)}


def test_offering_the_same_files_resumes_under_the_latest_name(api):
    first = api.offer([ARCHIVE])
    api.put(first, 0, 0, b"0123")
    again = api.offer([ARCHIVE], name="Renamed")
    assert (again["id"], again["title"]) == (first["id"], "Renamed")
    assert again["missing"] == [{"number": 0, "offset": 4}]


@pytest.mark.parametrize(
    "pair", [(ARCHIVE, {**ARCHIVE, "modified": 2}), ({"path": "run.zip", "size": 10},) * 2]
)
def test_files_that_may_have_changed_start_afresh(api, pair):
    assert len({api.offer([file])["id"] for file in pair}) == 2


@pytest.mark.parametrize(
    "path", ["../a.clawrec", "run/../../a.clawrec", "/a.clawrec", "run\\..\\a.zip", "C:/a.clawrec"]
)
def test_a_path_that_leaves_its_folder_is_not_taken(api, path):
    upload = api.offer([{"path": path, "size": 1}, {"path": "fine.clawrec", "size": 1}])
    assert upload["missing"] == [{"number": 1, "offset": 0}]
    assert [group["reason"] for group in upload["left_out"]] == ["an unsafe path"]


def test_an_oversized_workspace_file_is_not_asked_for(api):
    sizes = {"session.jsonl": 1, "workspace/film.mp4": 2**30}
    upload = api.offer([{"path": f"hour_01/{path}", "size": size} for path, size in sizes.items()])
    assert (upload["size"], upload["left_out"][0]["reason"]) == (1, "larger than 25 MiB")


@pytest.mark.parametrize(
    ("name", "size", "count", "cause"),
    [
        ("run.zip", 51 * 2**30, 1, "larger than 50 GiB"),
        ("a.clawrec", 1, 200_001, "over 200,000 files"),
        ("holiday.jpg", 1, 1, "no archive, recording"),
        ("", 0, 0, "no archive, recording"),
    ],
)
def test_an_offer_is_refused_with_its_cause(api, name, size, count, cause):
    assert cause in api.offer([{"path": name, "size": size}] * count, status=400)["detail"]
    assert not Upload.objects.exists()


def test_an_archive_is_removed_as_soon_as_it_is_unpacked(api, tmp_path):
    archive = tmp_path / "home-run.tar.gz"
    shutil.make_archive(tmp_path / "home-run", "gztar", write_home_run(tmp_path / "files"))
    upload = api.send(archive)
    work_once()
    assert api.get(upload)["found"]["agents"] == 2
    assert not list(uploads_folder().rglob("*.gz"))
