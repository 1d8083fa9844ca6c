"""Whatever is killed, each hour is whole or absent, and trying again finishes the work."""

import signal
from hashlib import sha256

import pytest

from tests.resilience.library import hours_in, own_parts
from tests.resilience.pausing import output_of, paused

pytestmark = pytest.mark.usefixtures("clean", "emptied")

_SECOND_NOTES = sha256(b"hour 2\n").hexdigest()
IN_THE_SECOND_HOUR = f'INSERT INTO "library_fileversion" .*{_SECOND_NOTES}'


def test_a_killed_import_keeps_its_whole_hours_and_can_be_repeated(site, trio, clean):
    with paused(site, IN_THE_SECOND_HOUR, "import", trio):
        seen_meanwhile = hours_in(site.fetch)  # While the import holds its locks.
    assert hours_in(site.fetch) == seen_meanwhile
    assert own_parts(seen_meanwhile) == {"trio/agent01/1": own_parts(clean)["trio/agent01/1"]}
    assert "2 imported, 1 unchanged" in site.command("import", trio).stdout
    assert hours_in(site.fetch) == clean


def test_an_hour_that_is_killed_while_it_grows_stays_as_it_was(site, trio, shorter_trio):
    site.command("import", shorter_trio)
    before = hours_in(site.fetch)
    with paused(site, 'DELETE FROM "library_recording"', "import", trio):
        pass
    assert hours_in(site.fetch) == before


def test_a_killed_delete_leaves_no_half_hour_and_can_be_repeated(site, trio, clean):
    site.command("import", trio)
    with paused(site, 'DELETE FROM "library_transcript"', "delete", "trio"):
        pass
    assert hours_in(site.fetch) == clean
    with paused(site, 'DELETE FROM "library_run"', "delete", "trio"):
        pass
    site.command("delete", "trio")
    assert site.api("/runs")["items"] == []


def test_an_interrupted_import_says_so(site, trio):
    with paused(site, IN_THE_SECOND_HOUR, "import", trio) as importer:
        importer.send_signal(signal.SIGINT)
        assert "Interrupted" in output_of(importer)
    assert list(hours_in(site.fetch)) == ["trio/agent01/1"]
