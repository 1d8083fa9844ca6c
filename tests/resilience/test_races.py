"""Commands that meet in one run. Each first one is held at the point where it is most exposed."""

import subprocess
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import psycopg
import pytest
from django.core.files import locks

from tests.clips import send
from tests.resilience.library import hours_in, own_parts
from tests.resilience.pausing import output_of, paused, resume
from tests.upload_files import eventually

pytestmark = pytest.mark.usefixtures("clean", "emptied")

STORING = 'INSERT INTO "library_chunk"'
HAVING_READ = '^LOCK .*long-writer|FROM "library_run" WHERE .* LIMIT 21'
HOLDING_THE_RUN = 'UPDATE "library_hour"'


def overtake(site, first, *args, first_may_fail=False):
    """Starts a second command, lets it get as far as it can, and then lets both finish."""
    with site.spawn(*args, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as second:
        # On SQLite it can get nowhere, since there is one writer at a time.
        if url := site.env["DATABASE_URL"]:
            with psycopg.connect(url, autocommit=True) as database:
                waiting = "SELECT 1 FROM pg_locks WHERE NOT granted"
                eventually(lambda: database.execute(waiting).rowcount or second.poll() is not None)
        outputs = output_of(first), output_of(second)
    assert second.returncode == 0, outputs
    assert first.returncode == 0 or first_may_fail, outputs


def test_two_imports_of_one_run_give_one_library(site, trio, clean):
    with paused(site, STORING, "import", trio) as first:
        overtake(site, first, "import", trio)
    assert hours_in(site.fetch) == clean


def test_neighbouring_hours_may_grow_at_once(site, trio, shorter_trio, clean):
    site.command("import", shorter_trio)
    with paused(site, HOLDING_THE_RUN, "import", trio) as first:
        overtake(site, first, "import", trio / "agent01/hour_02")
    assert hours_in(site.fetch) == clean


def test_an_hour_may_grow_while_the_next_is_reindexed(site, trio, shorter_trio, clean):
    site.command("import", shorter_trio / "agent01/hour_03")
    with paused(site, HOLDING_THE_RUN, "import", trio) as first:
        overtake(site, first, "reindex")
    assert hours_in(site.fetch) == clean


@pytest.mark.parametrize("stored", ["hour_01", "hour_03"])
def test_a_run_that_is_deleted_during_an_import_stays_deleted(site, trio, shorter_trio, stored):
    site.command("import", shorter_trio / "agent01" / stored)
    with paused(site, STORING, "import", trio) as first:
        overtake(site, first, "delete", "trio", first_may_fail=True)
    assert hours_in(site.fetch) == {}


@pytest.mark.parametrize(("path", "left"), [("trio", 0), ("trio/agent01/2", 2)])
def test_an_import_says_what_was_deleted_under_it(site, trio, clean, path, left):
    site.command("import", trio)
    with paused(site, HAVING_READ, "import", trio) as importer:
        assert site.request(f"/api/v1/runs/{path}", "DELETE").status == 204
        assert f"because {path} was deleted" in output_of(importer)
    assert importer.returncode == 1
    hours = own_parts(hours_in(site.fetch))
    assert len(hours) == left
    assert hours == {label: own_parts(clean)[label] for label in hours}


def test_a_rename_waits_for_no_more_than_the_hour_being_stored(site, trio, shorter_trio):
    site.command("import", shorter_trio)
    rename = partial(send, site, "PATCH", "/runs/trio", title="Renamed")
    with paused(site, HOLDING_THE_RUN, "import", trio) as importer, ThreadPoolExecutor() as pool:
        if site.env["DATABASE_URL"]:
            assert rename().status == 200
        else:
            renaming = pool.submit(rename)
            try:
                eventually(lambda: is_locked(site.home / "next-writer.lock"))
            finally:
                resume(importer)
            assert renaming.result().status == 200
        output_of(importer)
    assert site.api("/runs")["items"][0]["title"] == "Renamed"


def is_locked(path):
    with path.open("a") as file:
        return not locks.lock(file, locks.LOCK_EX | locks.LOCK_NB)
