import json
from http.client import IncompleteRead

import pytest

from tests.clips import HOUR, RUN, make_clip, markers_in


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }


def test_a_link_with_an_end_exports_only_that_range(site, tmp_path):
    site.command("export", f"{site.url}{HOUR}?t=4&end=8", "--out", tmp_path)
    files = contents(tmp_path)
    assert b"The shared words." in files["data/1/entries/0.json"]
    assert markers_in(data for name, data in files.items() if "assets/" not in name) == set()


def test_an_hour_names_no_other(site, tmp_path):
    site.command("export", f"{RUN}/pip/1", "--out", tmp_path)
    manifest = json.loads((tmp_path / "data/pip/1/manifest.json").read_text())
    assert manifest["agents"] == [{"name": "pip", "url": "#pip", "hours": [1]}]


def test_exporting_again_replaces_the_last_export_and_keeps_other_files(site, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/mine.csv").write_text("1,2")
    site.command("export", RUN, "--out", tmp_path)
    assert (tmp_path / "data/secret-agent/1/manifest.json").exists()
    clip = make_clip(site)
    site.command("export", clip["url"], "--out", tmp_path)
    assert sorted(path.name for path in (tmp_path / "data").iterdir()) == ["1", "mine.csv"]
    assert not any(clip["id"].encode() in data for data in contents(tmp_path).values())


@pytest.mark.parametrize("name", ["index.html", "data"])
def test_a_users_file_is_never_overwritten(site, tmp_path, name):
    (tmp_path / name).write_text("mine")
    done = site.command("export", RUN, "--out", tmp_path, check=False)
    assert done.returncode == 1
    assert f"{name} is in the way" in done.stderr
    assert contents(tmp_path) == {name: b"mine"}


@pytest.mark.parametrize("link", ["nothing", "/upload", "/clips/unknown", f"{RUN}/nobody"])
def test_an_unknown_link_is_named(site, tmp_path, link):
    done = site.command("export", link, "--out", tmp_path / "out", check=False)
    assert done.returncode == 1
    assert link in done.stderr
    assert not (tmp_path / "out").exists()


def test_an_archive_is_sent_as_it_is_made(site):
    reply = site.request(f"/api/v1/runs/{RUN}/export.zip", headers={"Accept-Encoding": "gzip"})
    assert reply.headers["Transfer-Encoding"] == "chunked"
    assert reply.body.startswith(b"PK")


def test_an_archive_that_cannot_be_made_fails_and_does_not_hang(site, source):
    site.command("import", source, "--name", "damaged")
    damage = "Blob.objects.filter(run__name='damaged').update(compressed=b'x')"
    site.command("shell", "-c", f"{damage}; Run.objects.create(name='empty')")
    assert site.request("/api/v1/runs/empty/export.zip").status == 404
    with pytest.raises((IncompleteRead, ConnectionError)):
        site.request("/api/v1/runs/damaged/export.zip")
