import json

import pytest
from django.contrib.auth.models import User
from django.test import Client

from replayer.library.access import Visitor
from replayer.library.models import Hour, Run
from replayer.notes.access import visible_notes
from replayer.sharing.carried_notes import HourWithNotes
from replayer.sharing.export.data import replay_files
from tests.notes.calls import HOUR, add, listed, send

pytestmark = pytest.mark.usefixtures("run")


def test_a_note_goes_on_a_moment_a_range_an_entry_a_line_or_the_hour(client):
    (said,) = (
        e for e in client.get(f"{HOUR}/transcript").json()["items"] if "is hour" in e["text"]
    )
    add(client, t=3, file="notes.md", line=1)
    add(client, t=2.5, end=99, tags=["walk", " walk ", "塔"], model="small-model")
    add(client, entry=said["id"], text="It counts.\0", tags=["walk"])
    add(client, t=0.125)
    add(client)
    notes, end = listed(client), client.get(HOUR).json()["duration"]
    assert [(note["t"], note["url"].partition("?")[2]) for note in notes] == [
        (None, "t=0.0"),
        (0.125, "t=0.125"),
        (1, f"t=1.0&entry={said['id']}"),
        (2.5, f"t=2.5&end={end}"),
        (3, "t=3.0&file=notes.md&line=1"),
    ]
    assert [(n["author"], n["model_labelled"], n["tags"]) for n in listed(client, "tag=walk")] == [
        ("Owner", False, ["walk"]),
        ("small-model", True, ["walk", "塔"]),
    ]
    assert listed(client, "hour=2") == listed(client, "tag=wal") == []


@pytest.mark.parametrize(
    ("note", "cause"),
    [
        ({"t": 99}, "past the end"),
        ({"t": 2, "end": 1}, "before its end"),
        ({"end": 1}, "needs a t"),
        ({"entry": 999}, "no entry 999"),
        ({"line": 1}, "needs its file"),
        ({"tags": ["a, b"]}, "tags"),
        ({"text": "x" * 10_001}, "10000"),
    ],
)
def test_a_note_that_makes_no_sense_is_refused_with_the_cause(client, note, cause):
    reply = send(client, "post", f"{HOUR}/notes", **note)
    assert (reply.status_code, cause in reply.text, listed(client)) == (422, True, [])


def test_places_are_tagged_all_or_none_and_never_twice(client):
    def tag(tags, *places):
        places = [{"run": "run", "agent": "agent01", "hour": h, "t": t} for h, t in places]
        return send(client, "post", "/api/v1/notes", places=places, tags=tags).status_code

    assert (tag(["a"], (1, 1), (1, 99)), tag(["a"], (1, 1), (3, 1))) == (422, 404)
    assert listed(client) == []
    assert tag(["a"], (1, 1), (1, 1), (1, 2), (2, 1)) == tag(["a", "b"], (1, 1)) == 201
    counts = client.get("/api/v1/runs/run/tags").json()["items"]
    assert [(c["tag"], c["hour"], c["count"]) for c in counts] == [
        ("a", 1, 2),
        ("a", 2, 1),
        ("b", 1, 1),
    ]


def test_the_page_counts_tags_by_hour_in_a_fixed_number_of_queries(
    client, django_assert_max_num_queries
):
    for t in range(30):
        add(client, HOUR[:-1] + str(1 + (t > 9)), t=t / 10, tags=["a&b"])
    send(client, "put", f"{HOUR}/title", title="Bowling")
    with django_assert_max_num_queries(12):
        page = client.get("/runs/run/-/notes?tag=a%26b&hour=1").context
    (row,), (group,) = page["counts"], page["groups"]
    assert [cell.count for cell in row.by_hour] == [10, 20]
    assert (group["title"], len(group["notes"])) == ("Bowling", 10)


@pytest.fixture
def people(settings):
    """On a shared server, with a public run: its owner, a guest, an administrator and nobody."""
    settings.REPLAYER_URL = "http://testserver"
    clients = [Client() for _ in range(4)]
    for client, name in zip(clients, ["owner", "guest", "root"], strict=False):
        user = User.objects.create(username=name, is_superuser=name == "root")
        client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    Run.objects.update(owner=User.objects.get(username="owner"), visibility="public")
    return clients


def test_a_note_is_its_authors_alone_until_it_is_shared(people):
    owner, guest, root, nobody = people
    note = f"/api/v1/notes/{add(guest, tags=['mine'])['id']}"

    def readers():
        paths = f"{HOUR}/notes", "/api/v1/runs/run/notes", "/api/v1/runs/run/tags"
        seen = [{"mine" in person.get(path).text for path in paths} for person in people]
        return [answer for (answer,) in seen]

    assert readers() == [False, True, False, False]
    assert [person.delete(note).status_code for person in (owner, root, nobody)] == [404] * 3
    assert send(guest, "patch", note, shared=True).json()["author"] == "guest"
    assert readers() == [True] * 4
    assert send(owner, "patch", note, text="Changed").status_code == 403
    assert nobody.delete(note).status_code == 403
    assert send(nobody, "post", f"{HOUR}/notes").status_code == 403
    assert send(guest, "put", f"{HOUR}/title", title="Mine").status_code == 403

    Run.objects.update(visibility="private")
    assert not visible_notes(Visitor(User.objects.get(username="guest")))
    assert owner.delete(note).status_code == 204


def test_a_clip_carries_only_the_notes_that_its_maker_saw_and_asked_for(people):
    owner, guest, _, nobody = people
    add(owner, t=1, text="inside")
    add(owner, t=1, end=3, text="runs past it")
    add(owner, text="whole hour")
    add(guest, t=1, text="private")
    lent = add(guest, t=1.5, text="shared", shared=True)

    def clip(**options):
        place = {"run": "run", "agent": "agent01", "hour": 1, "start": 0, "end": 2}
        made = send(owner, "post", "/api/v1/clips", **place, **options).json()
        return f"/api/v1/clips/{made['id']}"

    def carried(clip):
        return [note["text"] for note in nobody.get(f"{clip}/manifest").json()["carried_notes"]]

    plain, asked = clip(), clip(notes=True)
    add(owner, t=1, text="later")
    send(owner, "patch", asked, title="Renamed")
    assert (carried(plain), carried(asked)) == ([], ["inside", "shared"])
    send(guest, "patch", f"/api/v1/notes/{lent['id']}", shared=False)
    assert carried(asked) == ["inside"]
    send(owner, "patch", asked, notes=False)
    assert carried(asked) == []


def test_an_exported_hour_carries_what_its_reader_sees(people):
    owner, guest, *_ = people
    add(owner, text="mine")
    add(guest, text="theirs")
    send(owner, "put", f"{HOUR}/title", title="Bowling")
    data = HourWithNotes(Hour.objects.get(number=1), Visitor(Run.objects.get().owner))
    manifest = json.loads(next(replay_files(data, "#agent01/1", []))[1])
    assert [note["text"] for note in manifest["carried_notes"]] == ["mine"]
    assert manifest["carried_title"] == "Bowling"
