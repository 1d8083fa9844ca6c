"""A library that any release stored opens, whole, in this one."""

import pytest

from tests.upgrades.store import FOLDER, MESSY_HOUR, PASSWORD, answers, kept_answers, restore


@pytest.fixture(scope="module")
def site(new_site):
    site = new_site()
    restore("format-1", site)
    return site.start()


@pytest.fixture(scope="module")
def kept(site):
    return kept_answers("format-1", site.env["DATABASE_URL"])


@pytest.mark.parametrize(
    "name", sorted(path.name.removesuffix(".sqlite3.xz") for path in FOLDER.glob("*.sqlite3.xz"))
)
def test_it_gives_the_same_answers_before_and_after_reindexing(new_site, name):
    site = new_site()
    if not (FOLDER / f"{name}.sql.xz").exists():
        site.env["DATABASE_URL"] = ""  # It was kept only from SQLite.
    restore(name, site)
    kept = kept_answers(name, site.env["DATABASE_URL"])
    assert answers(site.start(), kept["clip"]) == kept["answers"]
    site.command("reindex")
    assert answers(site, kept["clip"]) == kept["answers"]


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
