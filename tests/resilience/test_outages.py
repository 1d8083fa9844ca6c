"""The database goes away, or its disk fills up."""

import resource

import pytest

from tests.postgres import ScratchServer, find_pg_ctl
from tests.resilience.library import hours_in
from tests.resilience.pausing import output_of, paused
from tests.support import Site, skip_without
from tests.upload_files import eventually


@pytest.fixture
def postgres():
    if not find_pg_ctl():
        skip_without("Postgres")
    with ScratchServer() as server:
        yield server


def test_everything_names_a_stopped_database_and_recovers(postgres, tmp_path, trio, request):
    site = Site(tmp_path, postgres.url).start()
    request.addfinalizer(site.stop)
    with paused(site, 'INSERT INTO "library_chunk"', "import", trio) as importer:
        postgres.stop()
        assert "trio/agent01/1: could not be stored" in output_of(importer)
    reply = site.request("/api/v1/runs")
    assert (reply.status, "database" in reply.json()["detail"]) == (503, True)

    postgres.start()
    assert "3 imported" in site.command("import", trio).stdout
    eventually(lambda: site.request("/api/v1/runs").status == 200)
    assert len(hours_in(site.fetch)) == 3


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Only Linux limits another process.")
def test_a_disk_that_takes_no_more_is_named(tmp_path, trio):
    site = Site(tmp_path)

    def without_room(statement, *command):
        with paused(site, statement, *command) as process:
            resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (0, 0))
            assert "disk" in output_of(process)
        assert process.returncode == 1

    without_room('INSERT INTO "library_chunk"', "import", trio)
    assert "3 imported" in site.command("import", trio).stdout
    without_room("DELETE FROM", "delete", "trio")
    assert "3 unchanged" in site.command("import", trio).stdout
