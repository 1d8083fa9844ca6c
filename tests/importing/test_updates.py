"""After an upgrade, only outdated stages are redone, and readers need not wait for them all."""

import pytest

from replayer.formats import masking
from replayer.importing import derived_data
from replayer.importing.updates import queue_updates
from replayer.jobs import queue
from replayer.library import updates
from replayer.library.models import Hour, Run
from replayer.library.stages import STAGE_VERSIONS
from replayer.masking.chosen_texts import choose_text
from tests.hours import write_hour
from tests.importing.test_home_runs import bring
from tests.resilience.library import hours_in
from tests.worker import work

pytestmark = pytest.mark.usefixtures("db")

STEPS = {
    "timeline": {
        "align",
        "explain",
        "hour_stats",
        "store_versions",
        "index_conversation",
        "index_files",
    },
    "statistics": {"hour_stats"},
    "events": {"align", "explain"},
    "files": {"store_versions", "index_files"},
    "search": {"index_conversation", "index_files"},
}


@pytest.fixture
def leaky_run(tmp_path, monkeypatch):
    """Two hours that older rules stored. The second starts with the first one's password."""
    with monkeypatch.context() as older:
        older.setattr(masking, "FINDERS", ())
        first = write_hour(tmp_path / "run/agent01/hour_01", notes="DB_PASSWORD=swordfish\n")
        bring(first, write_hour(tmp_path / "run/agent01/hour_02", 2, notes="Nothing here.\n"))
    Hour.objects.update(masking_version=0)


@pytest.mark.parametrize("stage", STAGE_VERSIONS)
def test_only_an_outdated_stage_is_redone(client, tmp_path, monkeypatch, stage):
    bring(write_hour(tmp_path / "run/agent01/hour_01"))
    before, done = hours_in(lambda path: client.get(path).content, searches=()), set()
    for name in STEPS["timeline"]:
        step = getattr(derived_data, name)
        monkeypatch.setattr(derived_data, name, lambda *a, n=name, s=step: done.add(n) or s(*a))
    Hour.objects.update(stage_versions={**STAGE_VERSIONS, stage: 0})
    queue_updates()
    work()
    assert done == STEPS[stage]
    assert not Hour.objects.filter(updates.OUTDATED).exists()
    assert hours_in(lambda path: client.get(path).content, searches=()) == before


def test_an_hour_to_mask_is_queued_once_and_goes_first(leaky_run):
    Hour.objects.filter(number=1).update(masking_version=1000, stage_versions={})
    queue_updates()
    queue_updates()
    numbers = [Hour.objects.get(pk=job.subject).number for job in iter(queue.claim, None)]
    assert numbers == [2, 1]


def test_an_hour_that_is_opened_takes_no_secret_from_the_hour_before(leaky_run, client):
    start = client.get("/api/v1/runs/run/agent01/2/files/notes.md?t=0")
    assert start.text == "DB_PASSWORD=[masked:password]\n"
    assert [hour.number for hour in updates.unmasked_hours()] == [1]


def test_hours_too_many_to_mask_at_once_are_left_out_with_a_reason(leaky_run, client, monkeypatch):
    monkeypatch.setattr(updates, "MOST_ON_DEMAND", 1)
    for route in "search", "search/counts":
        answer = client.get(f"/api/v1/{route}?q=swordfish").json()
        assert (answer["items"], answer["hours_left_out"]) == ([], 2)
    history = client.get("/runs/run/agent01/files/notes.md")
    assert (history.status_code, history["Refresh"]) == (503, "5")
    assert client.delete("/api/v1/runs/run/agent01/hours").status_code == 204


def test_figures_are_served_meanwhile_without_the_chosen_text(client, tmp_path):
    bring(write_hour(tmp_path / "run/agent01/hour_01"))
    pages = "/", "/runs/run", "/compare?run=run", "/prices?run=run", "/api/v1/runs/run/figures"
    [model] = Hour.objects.get().transcript.model_names
    assert all(model in client.get(page).text for page in pages)
    choose_text(Run.objects.get(), model)
    assert [model in client.get(page).text for page in pages] == [False] * len(pages)
    assert updates.unmasked_hours().exists()
