"""Commands that meet in one run. Each first one is held at the point where it is most exposed."""

import subprocess

import psycopg
import pytest

from tests.resilience.library import hours_in, own_parts
from tests.resilience.pausing import output_of, paused
from tests.uploads import eventually

pytestmark = pytest.mark.usefixtures("clean", "emptied")

STORING = 'INSERT INTO "library_chunk"'
HAVING_READ = '^BEGIN|FROM "library_run" WHERE .* LIMIT 21'
HOLDING_THE_RUN = 'UPDATE "library_hour"'


def overtake(site, first, *args):
    """Starts a second command, lets it get as far as it can, and then lets both finish."""
    with site.spawn(*args, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as second:
        # On SQLite it can get nowhere, since there is one writer at a time.
        if url := site.env["DATABASE_URL"]:
            with psycopg.connect(url, autocommit=True) as database:
                waiting = "SELECT 1 FROM pg_locks WHERE NOT granted"
                eventually(lambda: database.execute(waiting).rowcount or second.poll() is not None)
        outputs = output_of(first), output_of(second)
    assert (first.returncode, second.returncode) == (0, 0), outputs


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
def test_a_delete_during_an_import_leaves_whole_hours(site, trio, shorter_trio, clean, stored):
    site.command("import", shorter_trio / "agent01" / stored)
    with paused(site, STORING, "import", trio) as first:
        overtake(site, first, "delete", "trio")
    left = own_parts(hours_in(site.fetch))
    assert left == {label: own_parts(clean)[label] for label in left}


def test_files_that_were_skipped_as_stored_are_read_if_their_run_goes(site, trio, clean):
    site.command("import", trio)
    with paused(site, HAVING_READ, "import", trio) as importer:
        assert site.request("/api/v1/runs/trio", "DELETE").status == 204
        assert "3 imported" in output_of(importer)
    assert hours_in(site.fetch) == clean
