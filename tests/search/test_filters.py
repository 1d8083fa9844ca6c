"""Filters, events and notes, through the API."""

import random
import re
import shutil
from collections import Counter
from itertools import product

import pytest
from django.contrib.auth.models import User

from fixtures.writers.claude import ClaudeWriter
from fixtures.writers.recording import CREATED_AT
from replayer.importing.reindex import reindex
from replayer.library.access import Visitor
from replayer.library.models import Hour, Run
from replayer.notes.models import Note
from replayer.search import index_cache, query
from replayer.search.errors import SearchError
from replayer.search.models import Index, Vocabulary
from replayer.search.saved import check_search, count_by_hour
from tests.analysis.scenes import playing
from tests.importing.test_home_runs import bring
from tests.search.story import write_hour
from tests.search.test_as_read import write_island

pytestmark = pytest.mark.usefixtures("db")


def find(client, **question):
    """The hits, once the counts by hour have been seen to agree with them."""
    hits = client.get("/api/v1/search", {**question, "limit": 1000}).json()["items"]
    counts = client.get("/api/v1/search/counts", question).json()["items"]
    counted = {(each["agent"], each["hour"]): each["count"] for each in counts if each["count"]}
    assert counted == Counter((hit["agent"], hit["hour"]) for hit in hits)
    return hits


def test_every_way_of_matching_with_every_filter_equals_a_scan_of_the_source(client, tmp_path):
    chance, written = random.Random(1), []

    def sentence(hour, kind, path=""):
        words = chance.choices(["verified", "unverified", "first", "time", "Tower"], k=2)
        written.append((hour, kind, path, text := f"{' '.join(words)} {len(written)}"))
        return text

    for agent, hour in product(["ann", "bo"], [1, 2, 3]):

        def act(transcript, hour=hour):
            for second in range(1, 6):
                transcript.say(second, sentence(hour, "message"))
                transcript.think(second + 0.5, sentence(hour, "thinking"))

        paths = "MEMORY.md", "[a].txt"
        files = {f: "\n\n".join(sentence(hour, "file", f) for _ in range(4)) for f in paths}
        write_hour(tmp_path / "run" / agent, hour, act, files)
    assert bring(tmp_path / "run") == []

    ways = [
        ("text", "VERIFIED", "verified"),
        ("word", "verified", r"\bverified\b"),
        ("regex", r"^first \w+ |tower \d*[0-5]$", r"^first \w+ |Tower \d*[0-5]$"),
    ]
    filters = [
        ({}, lambda hour, kind, path: True),
        ({"hours": "2-3"}, lambda hour, kind, path: hour >= 2),
        ({"hours": "-2", "kind": "message"}, lambda hour, kind, _: hour < 3 and kind == "message"),
        ({"file": "memory.md"}, lambda hour, kind, path: path == "MEMORY.md"),
        ({"file": "*[a].*"}, lambda hour, kind, path: path == "[a].txt"),
    ]
    for (match, q, plain), (narrowed, passes) in product(ways, filters):
        expected = [text for *where, text in written if passes(*where) and re.search(plain, text)]
        hits = find(client, q=q, match=match, **narrowed)
        assert expected
        assert sorted(hit["snippet"] for hit in hits) == sorted(expected)

    saved = count_by_hour(Visitor(), "run", "q=verified&match=word&hours=2-&run=another")
    hits = find(client, q="verified", match="word", hours="2-")
    assert saved == Counter((hit["agent"], hit["hour"]) for hit in hits)
    choices = client.get("/api/v1/search/counts").json()
    assert choices["files"] == ["MEMORY.md", "[a].txt"]


def test_a_speaker_narrows_chat_and_alone_lists_it(client, tmp_path):
    bring(write_island(tmp_path / "island"))
    assert [hit["t"] for hit in find(client, speaker="pip")] == [1, 3]
    assert [hit["label"] for hit in find(client, q="h.llo", match="regex", speaker="Mio")] == [
        "Mio"
    ]
    assert find(client, q="bye", speaker="Pip") == find(client, speaker="Pi") == []
    assert client.get("/api/v1/search/counts").json()["speakers"] == ["Hana", "Mio", "Pip"]


def test_a_hit_says_what_to_mark_where_it_opens(client, tmp_path):
    bring(write_hour(tmp_path / "run/ann", 1, lambda it: it.say(1, "Concat a Cat")).parent.parent)
    marks = [
        find(client, q=q, match=match)[0]["url"].partition("&find=")[2]
        for q, match in [("cat", "text"), ("cat", "word"), (r"\bc.t", "regex"), ("c.t", "regex")]
    ]
    assert marks == ["cat", "cat&match=word", "Cat&match=word", "cat"]


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ({"q": "(tower"}, "missing ) in “(tower”"),
        ({"q": "*"}, "no argument for repetition operator"),
        ({"q": "a(?=b)"}, "Lookarounds and backreferences are not supported"),
        ({"q": "(?<!a)b"}, "Lookarounds and backreferences are not supported"),
        ({"q": r"(a)\1"}, "Lookarounds and backreferences are not supported"),
        ({"q": r"a\C"}, r"\C is not supported"),
        ({"q": r"\pL{100}"}, "too large"),
        ({"q": "a", "hours": "30-11"}, "lower number first"),
    ],
)
def test_a_mistake_gets_its_cause(client, question, cause):
    for route in "", "/counts", "/moments":
        answer = client.get(f"/api/v1/search{route}", {"match": "regex", **question})
        assert answer.status_code == 400
        assert cause in answer.json()["detail"]


@pytest.mark.parametrize("saved", ["", "q=(&match=regex", "q=a&kind=poem", "q=a&hours=x"])
def test_a_search_that_cannot_be_counted_cannot_be_saved(saved):
    with pytest.raises(SearchError):
        check_search(saved)


def test_a_pattern_that_takes_too_long_is_stopped(client, tmp_path, monkeypatch):
    bring(write_hour(tmp_path / "run/ann", 1).parent.parent)
    monkeypatch.setattr(query, "MAX_SCAN_SECONDS", -1)
    answer = client.get("/api/v1/search/counts", {"q": ".", "match": "regex"})
    assert (answer.status_code, "was stopped" in answer.json()["detail"]) == (400, True)


def test_an_index_of_an_older_release_is_scanned_until_it_is_redone(client, tmp_path):
    bring(write_hour(tmp_path / "run/ann", 1, files={"a.md": "Well done"}).parent.parent)
    Vocabulary.objects.all().delete()
    assert [hit["kind"] for hit in find(client, q="done")] == ["file", "message"]


def test_a_search_that_finds_nothing_loads_nothing(client, tmp_path):
    bring(write_hour(tmp_path / "run/ann", 1).parent.parent)
    assert find(client, q="giraffe") == find(client, q="giraffes|zebras", match="regex") == []
    assert not index_cache._cache


@pytest.mark.parametrize(
    "pattern", ["|".join(f"done|no{n}" for n in range(n)) for n in (16, 90)] + ["(done|xyz)+" * 90]
)
def test_a_pattern_of_many_choices_is_answered(client, tmp_path, pattern):
    bring(write_hour(tmp_path / "run/ann", 1, lambda own: own.say(1, "done" * 90)).parent.parent)
    assert find(client, q=pattern, match="regex")[0]["t"] == 1


def write_climb(run):
    """Pip jumps onto the low step while Hana watches. Returns the step's id."""
    (first := run / "Hana/hour_01").mkdir(parents=True)
    with playing(first / "recording.clawrec") as world:
        world.enter("Hana")
        pip = world.enter("Pip", (8, 2.55, 11.5))
        world.act(pip, "Jump")
        world.run(0.1)
        world.act(pip, "MoveTo", position=[6, 0, 16])
        world.run(2)
    shutil.copytree(first, run / "Pip/hour_01")
    return world.things["LowStep"].part["id"]


def test_an_event_is_found_once_under_whoever_did_it_and_as_the_replay_words_it(client, tmp_path):
    step = write_climb(run := tmp_path / "run")
    assert bring(run) == []

    def check_summit():
        events = client.get("/api/v1/runs/run/pip/1/events").json()["items"]
        (event,) = (each for each in events if each["kind"] == "summit")
        (hit,) = find(client, q=event["text"])
        assert (hit["kind"], hit["agent"], hit["label"]) == ("event", "pip", "Pip")
        assert hit["url"] == f"/runs/run/pip/1?t={event['t']}&panel=events&event={event['id']}"
        assert [each["heard"] for each in find(client, q=event["text"], agent="hana")] == [True]
        return hit["snippet"]

    made_up = re.search(r"#\d+", check_summit())[0]
    assert len(find(client, q=made_up, kind="event")) == 1

    # A later hour prints the step's name.
    later = shutil.copytree(run / "Pip/hour_01", tmp_path / "later/run/Pip/hour_02")
    with playing(later / "recording.clawrec") as world:
        world.enter("Pip")
    with ClaudeWriter(later / "session.jsonl", CREATED_AT) as transcript:
        transcript.begin(0)
        transcript.shell(0.5, "./isle look", f'{{"id": {step}, "name": "LowStep"}}')
    assert bring(later.parent.parent, name="run") == []
    assert "LowStep" in check_summit()
    assert len(find(client, q="lowstep", kind="event")) == 1
    assert find(client, q=made_up[1:], match="word", kind="event") == []

    # The events stage alone indexes them again.
    Index.objects.filter(part="events").delete()
    for hour in Hour.objects.all():
        Hour.objects.filter(pk=hour.pk).update(stage_versions={**hour.stage_versions, "events": 0})
        reindex(hour.pk, only_outdated=True)
    assert "LowStep" in check_summit()


def test_notes_are_found_by_those_who_may_see_them(client, tmp_path, settings):
    bring(write_hour(tmp_path / "run/ann", 1).parent.parent)
    settings.REPLAYER_URL = "http://testserver"
    Run.objects.update(visibility="public")
    mio, hour = User.objects.create(username="mio"), Hour.objects.get()
    own = Note.objects.create(hour=hour, user=mio, start=5000, text="Invents bowling", tags=["fun"])
    Note.objects.create(hour=hour, user=mio, text="Bowling again", shared=True, model="a-model")

    def found(**question):
        return [(hit["snippet"], hit["label"], hit["timed"]) for hit in find(client, **question)]

    shared = ("Bowling again", "mio, model-labelled", False)
    assert found(q="bowling") == [shared]
    client.force_login(mio)
    assert found(q="b.wling", match="regex") == [shared, ("Invents bowling", "mio", True)]
    assert find(client, q="invents", match="word")[0]["url"] == own.get_absolute_url()
    assert (found(q="fun"), len(found(q="fun", kind="note"))) == ([], 1)

    own.text = "Plays skittles"
    own.save()
    assert (found(q="invents"), len(found(q="skittles"))) == ([], 1)
    client.logout()
    Run.objects.update(visibility="private")
    assert found(q="bowling") == []


def test_counts_can_end_with_the_run_in_which_enough_hours_have_been_read(client, tmp_path):
    for run, number in product("abcd", (1, 2)):
        with ClaudeWriter(tmp_path / f"{run}/pip/hour_0{number}/session.jsonl") as log:
            log.say(1, f"Hour {number} of {run}: {'nothing' if run == 'a' else 'a tower'}.")
    for run in "abcd":
        assert bring(tmp_path / run) == []
    Note.objects.create(hour=Hour.objects.get(agent__run__name="d", number=1), text="A tower.")

    def counted(**limit):
        answer = client.get("/api/v1/search/counts", {"q": "tower", **limit}).json()
        return [each["count"] for each in answer["items"]], answer["runs_left_out"]

    assert counted() == counted(enough_hours=5) == ([0, 0, 1, 1, 1, 1, 2, 1], 0)
    assert counted(enough_hours=3) == ([0, 0, 1, 1, 1, 1], 1)
    assert counted(enough_hours=2) == ([0, 0, 1, 1], 2)
