"""A library that any release stored opens, whole, in this one."""

import time

import pytest

from tests.upgrades.store import FOLDER, MESSY_HOUR, PASSWORD, answers, kept_answers, restore


@pytest.fixture(scope="module")
def site(new_site):
    """It has no worker, so nothing is updated before it is asked for."""
    site = new_site(with_tables=False)
    restore("format-1", site)
    return site.start("--workers", 0)


@pytest.fixture(scope="module")
def kept(site):
    return kept_answers("format-1", site.env["DATABASE_URL"])


@pytest.mark.parametrize(
    "name", sorted(path.name.removesuffix(".sqlite3.xz") for path in FOLDER.glob("*.sqlite3.xz"))
)
def test_it_gives_the_same_answers_before_and_after_reindexing(new_site, name):
    site = new_site(with_tables=False)
    if not (FOLDER / f"{name}.sql.xz").exists():
        site.env["DATABASE_URL"] = ""  # It was kept only from SQLite.
    restore(name, site)
    kept = kept_answers(name, site.env["DATABASE_URL"])
    assert answers(site.start(), kept["clip"]) == kept["answers"]
    site.command("reindex")
    assert answers(site, kept["clip"]) == kept["answers"]


def test_it_is_served_before_any_hour_is_updated(site):
    pages = "/", "/runs/messy", "/compare?run=messy&run=demo-home", "/prices?run=messy", "/clips"
    assert all(b"0 of 4 hours done" in site.fetch(page) for page in pages)
    for table in "hours", "figures", "agents", "tools":
        assert b"hana" in site.fetch(f"/api/v1/runs/demo-home/{table}.csv")


def test_an_sqlite_library_is_copied_before_its_migration(site):
    copies = [copy.read_bytes() for copy in site.home.glob("library-before-upgrade-*.sqlite3")]
    assert [b"ingest_job" in copy for copy in copies] == (
        [] if site.env["DATABASE_URL"] else [True]
    )


def test_its_uploads_are_still_listed(site, kept):
    [upload] = site.api("/uploads")["items"]
    assert {key: upload[key] for key in kept["upload"]} == kept["upload"]


def test_its_drifting_clock_is_corrected(site):
    calls = [e for e in site.api(f"{MESSY_HOUR}/transcript")["items"] if e["kind"] == "tool"]
    jumps = site.api(f"{MESSY_HOUR}/events?kind=jump")["items"]
    assert [jump["entry"] for jump in jumps] == [call["id"] for call in calls] != []


def test_its_secrets_are_masked_again(site):
    assert b"[masked:" in site.fetch(f"/api/v1{MESSY_HOUR}/files/jump")
    assert PASSWORD.encode() not in site.fetch(f"/api/v1{MESSY_HOUR}/transcript")
    assert site.api(f"/search?q={PASSWORD}")["items"] == []


def test_its_gallery_has_its_clips_and_they_keep_their_entries(site, kept):
    clips = site.api(f"/galleries/{kept['gallery']}")["clips"]
    assert [clip["id"] for clip in clips] == [kept["clip"], kept["messy_clip"]]
    entries = site.api(f"/clips/{kept['messy_clip']}/transcript")["items"]
    assert [entry["id"] for entry in entries] == kept["messy_clip_entries"]


def test_a_worker_updates_the_rest(site):
    site.stop()
    site.start()
    deadline = time.monotonic() + 120
    while b"Updating" in site.fetch("/updates"):
        assert time.monotonic() < deadline
        time.sleep(0.2)
    assert site.command("reindex", "--outdated").stdout == "Hours reindexed: 0.\n"


def test_deleting_a_run_shrinks_an_upgraded_sqlite_library(new_site):
    site = new_site(with_tables=False)
    site.env["DATABASE_URL"] = ""
    restore("format-1", site)
    site.command("migrate")
    library = site.home / "library.sqlite3"
    before = library.stat().st_size
    site.command("delete", "demo-home")
    assert library.stat().st_size < before
