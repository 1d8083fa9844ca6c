import shutil

import pytest

from tests.hours import write_hour
from tests.support import ROOT

HOUR = "/runs/demo-claude/agent01/2"
FORGET = """
from replayer.library.models import *
Explanation.objects.all().delete()
FileVersion.objects.all().delete()
Hour.objects.update(stats={}, idle=[])
"""
KILLED = """
import multiprocessing, os
from django.core.management import call_command
from replayer.importing import reindex
multiprocessing.set_start_method("fork")
os.cpu_count, reindex.reindex = lambda: 2, lambda pk, **_: os._exit(9)
call_command("reindex")
"""


def derived(site):
    return [site.api(HOUR + part) for part in ("", "/explanation", "/overview")]


@pytest.fixture(scope="module")
def original(site, tmp_path_factory):
    source = tmp_path_factory.mktemp("source") / "demo-claude"
    shutil.copytree(ROOT / "fixtures/demo/demo-claude", source)
    site.command("import", source)
    shutil.rmtree(source)
    return derived(site)


def test_reindex_rebuilds_everything_without_the_source_files(site, original):
    site.command("shell", "-c", FORGET)
    assert site.api(f"{HOUR}/events")["items"] == []
    assert site.command("reindex", "demo-claude").stdout == "Hours reindexed: 3.\n"
    assert derived(site) == original


def test_a_reindex_whose_processes_are_killed_says_so_and_loses_nothing(site, original):
    done = site.command("shell", "-c", KILLED, check=False)
    assert (done.returncode, "want of memory" in done.stderr) == (1, True)
    assert derived(site) == original


def test_reindexing_an_unknown_run_says_so(site):
    done = site.command("reindex", "none", check=False)
    assert (done.returncode, "no run named 'none'" in done.stderr) == (1, True)


def test_an_hour_is_explained_whichever_of_its_parts_comes_first(site, tmp_path):
    folder = write_hour(tmp_path / "late/agent01/hour_01")
    recording = (folder / "recording.clawrec").rename(tmp_path / "aside")
    site.command("import", folder)
    assert site.api("/runs/late/agent01/1/explanation")["summary"] is None
    recording.rename(folder / "recording.clawrec")
    site.command("import", folder)
    assert site.api("/runs/late/agent01/1/explanation")["summary"]["text"] == "Walked 62 m."
