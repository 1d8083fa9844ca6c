"""Stored hours follow newer rules and the owner's choices, and are not served before."""

import re

import pytest

from replayer.formats import masking as masking_module
from replayer.importing import parts, reindex
from replayer.library.database import prepare_database
from replayer.library.models import Hour, Run
from replayer.masking.chosen_texts import choose_text
from replayer.masking.review import review
from replayer.sharing.models import Clip
from tests.formats.test_secrets import ANY, HEX
from tests.hours import write_hour
from tests.importing.test_home_runs import bring
from tests.importing.test_tokens import TOKEN, tables_with_the_token, write_careless_hour
from tests.resilience.library import hours_in
from tests.worker import work

pytestmark = pytest.mark.usefixtures("db")

HOUR = "/runs/run/agent01/1"


@pytest.fixture
def run(tmp_path):
    return tmp_path / "run"


def test_chosen_text_leaves_no_trace_and_holds_for_later_hours(run, client):
    first, later = (write_careless_hour(run / f"agent0{number}/hour_01") for number in (1, 2))
    libraries = []
    for before, after in ([first], [later]), ([first, later], []):
        Run.objects.all().delete()
        assert bring(*before) == []
        assert TOKEN in client.get("/masking/run").text
        assert client.post("/masking/run", {"text": TOKEN.upper()}).status_code == 302
        work()
        assert [bring(folder) for folder in (*after, first)] == [[]] * (len(after) + 1)
        assert tables_with_the_token() == set()
        libraries.append(hours_in(lambda path: client.get(path).content, searches=()))
    assert libraries[0] == libraries[1]


def test_text_that_is_chosen_during_an_import_is_masked_in_it(run, monkeypatch):
    bring(write_hour(run / "agent02/hour_01"))

    def choose_meanwhile(*arguments):
        monkeypatch.undo()
        choose_text(Run.objects.get(), TOKEN)
        work()
        return parts.workspace_part(*arguments)

    monkeypatch.setattr(parts, "workspace_part", choose_meanwhile)
    assert bring(write_careless_hour(run / "agent01/hour_01")) == []
    assert (Hour.objects.count(), tables_with_the_token()) == (2, set())


def test_an_hour_is_not_served_until_it_has_the_newest_rules(run, client, monkeypatch):
    monkeypatch.setattr(masking_module, "FINDERS", ())
    bring(write_hour(run / "agent01/hour_01", notes="DB_PASSWORD=swordfish\n"))
    monkeypatch.undo()
    span = {"run": "run", "agent": "agent01", "hour": 1, "start": 0, "end": 3, "workspace": True}
    clip = client.post("/api/v1/clips", span, "application/json").json()["id"]
    files = [f"/api/v1{root}/files/notes.md" for root in (HOUR, f"/clips/{clip}")]
    assert ["swordfish" in client.get(path).text for path in files] == [True, True]
    Hour.objects.update(masking_version=0)

    monkeypatch.setattr(reindex, "stored_transcript", lambda hour: 1 / 0)
    prepare_database()
    closed = [HOUR, "/runs/run/agent01", "/api/v1/runs/run/export.zip", *files]
    assert {client.get(path).status_code for path in closed} == {503}
    assert client.get("/api/v1/search?q=swordfish").json()["items"] == []
    assert "0 of 1 hour" in client.get("/masking/run").text
    assert "0 of 1 hour done" in client.get("/").text

    monkeypatch.undo()
    assert {client.get(path).text for path in files} == {"DB_PASSWORD=[masked:password]\n"}
    assert client.get("/api/v1/search?q=swordfish").json()["items"] == []


def test_a_poster_that_may_show_a_chosen_name_is_drawn_again(run):
    bring(write_careless_hour(run / "agent01/hour_01"))
    Clip.objects.create(hour=Hour.objects.get(), start=1000, end=2000, poster=b"picture")
    posters = []
    for text in "no such text", "Pip":
        choose_text(Run.objects.get(), text)
        work()
        posters.append(bytes(Clip.objects.get().poster))
    assert posters == [b"picture", b""]


def test_the_review_lists_masks_and_random_strings_with_their_places(run, client):
    notes = f"DB_PASSWORD=swordfish\nlog/{HEX}.txt toolu_{ANY}x\nI found {ANY} under a rock.\n"
    bring(*(write_hour(run / f"agent01/hour_0{n}", n, notes=notes) for n in (1, 2)))
    assert review(Run.objects.get(), seconds=0) == ([], [], 2)
    masks, suspects, unread = review(Run.objects.get(), seconds=60)
    assert review(Run.objects.get(), seconds=0) == (masks, suspects, unread)

    assert ("DB_PASSWORD", "[masked:password]") in {(r.first.name, r.first.text) for r in masks}
    assert [row.first.text for row in suspects] == [ANY, HEX]
    assert (suspects[0].first.before, suspects[0].first.after) == ("I found ", " under a rock.")
    assert [re.sub(r"\?.*", "", link.url) for link in suspects[0].hours] == [HOUR, f"{HOUR[:-1]}2"]
    assert "swordfish" not in client.get("/masking/run").text


@pytest.mark.parametrize("text", ["abc", "x" * 2001, "a [masked:key]", "a\0bcd"])
def test_unfit_text_is_refused_with_a_reason(run, client, text):
    bring(write_hour(run / "agent01/hour_01"))
    assert "errorlist" in client.post("/masking/run", {"text": text}).text
    assert Hour.objects.get().is_masked
