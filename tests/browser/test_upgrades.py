"""A library that any release stored opens, whole, in this one."""

import json
import lzma

import pytest

from tests.support import Site
from tests.upgrades.store import FOLDER, HOUR, answers

RELEASES = sorted(path.stem for path in FOLDER.glob("*.json"))


@pytest.fixture(scope="module", params=RELEASES)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def site(release, tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("home"))
    library = lzma.decompress((FOLDER / f"{release}.sqlite3.xz").read_bytes())
    (site.home / "library.sqlite3").write_bytes(library)
    yield site.start()
    site.stop()


def test_it_gives_the_same_answers_before_and_after_reindexing(site, release):
    kept = json.loads((FOLDER / f"{release}.json").read_text("utf-8"))
    assert answers(site, kept["clip"]) == kept["answers"]
    site.command("reindex")
    assert answers(site, kept["clip"]) == kept["answers"]


def test_it_plays(watch, site):
    page = watch(f"{HOUR}?t=11")
    page.evaluate("replayer.play()")
    page.wait_for_function("() => replayer.time > 12")
    page.evaluate("replayer.pause(); replayer.seek(12)")
    recorded = {e["id"]: e["position"] for e in site.api(f"{HOUR}/state?t=12")["entities"]}
    drawn = page.evaluate("replayer.state().entities")
    assert len(drawn) == len(recorded) - 4  # The walls are hidden.
    for entity in drawn:
        assert entity["position"] == pytest.approx(recorded[entity["id"]], abs=0.005)
