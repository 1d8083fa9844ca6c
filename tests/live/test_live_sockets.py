import json
import zlib
from base64 import b64decode
from contextlib import ExitStack
from datetime import timedelta

import pytest
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed

from replayer.library.models import Hour
from replayer.replay.data import HourData
from replayer.replay.growth import Cursor, changes, growth
from replayer.sharing.clip_data import ClipData
from replayer.sharing.models import Clip
from replayer.tracks import codec
from tests.live.stepped import stepped_run
from tests.live.watching import hour_of
from tests.replay.test_stream import close_code, open_stream, receive
from tests.support import Site

HOUR = "/runs/run/pip/1"
START = 0, 0.3, 1, 2, 3, 6


def follow(site, manifest):
    query = f"revision={manifest['revision']}&follow={manifest['live']['cursor']}"
    return open_stream(site, f"{HOUR}?{query}", max_queue=None)


def growth_until(stream, edge):
    found = []
    while not found or found[-1]["live"]["edge"] < edge:
        found += filter(None, [json.loads(stream.recv(timeout=30)).get("growth")])
    return found


def closing_code(stream):
    with pytest.raises(ConnectionClosed) as closed:
        growth_until(stream, float("inf"))
    return closed.value.rcvd.code


def test_viewers_hear_of_growth_until_the_hour_ends(new_site, tmp_path):
    site = new_site().start()
    with stepped_run(site, tmp_path / "run") as go_to, ExitStack() as stack:
        go_to(*START)
        manifest = site.api(f"{HOUR}/manifest")
        rows = {row["id"]: row for row in site.api(f"{HOUR}/transcript")["items"]}
        # Web processes share only the database.
        other = Site(site.home, site.env["DATABASE_URL"]).start("--workers", 0)
        stack.callback(other.stop)
        viewers = [stack.enter_context(follow(each, manifest)) for each in [site, other] * 5]
        fixed = stack.enter_context(open_stream(site, f"{HOUR}?revision={manifest['revision']}"))

        def piece(name):
            fixed.send(json.dumps({"want": [name]}))
            return receive(fixed)[1]

        before = piece("transcript/0")
        go_to(9, 12, 20)
        # One who comes back after a lost connection gets all that it missed.
        viewers.append(stack.enter_context(follow(site, manifest)))
        last_chunk = len(site.api(f"{HOUR}/manifest")["world"]["chunks"]) - 1
        for viewer in viewers:
            heard = growth_until(viewer, 19.9)
            known = rows | {row["id"]: row for each in heard for row in each["rows"]}
            now = json.loads(zlib.decompress(piece("transcript/0")))
            assert [(r["id"], r["text"], "end" in r) for r in now] == [
                (r["id"], r["text"], "end" in r) for r in known.values()
            ]
            assert b64decode(heard[-1]["chunks"][-1]) == piece(f"world/{last_chunk}")
        assert piece("transcript/0") != before

        with open_stream(site, f"{HOUR}?follow=soon") as stream:
            assert close_code(stream) == 4400
        go_to(40, 41, 43, 43.6, 44.5, 46)
        assert {closing_code(viewer) for viewer in viewers} == {4409}
        ended = site.api(f"{HOUR}/manifest")
        assert ("live" in ended, ended["live_hour"]) == (False, 2)


def test_a_viewer_is_cut_off_when_the_run_turns_private(new_site, tmp_path):
    site = new_site(REPLAYER_URL="http://localhost").start()

    def make(visibility):
        code = f"Run.objects.update(visibility='{visibility}')"
        site.command("shell", "-c", f"from replayer.library.models import Run; {code}")

    with stepped_run(site, tmp_path / "run") as go_to:
        go_to(*START)
        assert site.request("/api/v1/live?run=run").status == 404
        make("public")
        manifest = site.api(f"{HOUR}/manifest")
        with follow(site, manifest) as viewer:
            growth_until(viewer, 5.9)
            make("private")
            assert closing_code(viewer) == 4404
        with follow(site, manifest) as viewer:
            assert close_code(viewer) == 4404


def test_growth_holds_only_what_changed_and_leaves_a_clip_alone(watching):
    watching.go_to(*START, 20)
    clip = Clip.objects.create(hour=hour_of(), start=2000, end=9000, title="A walk")
    shared, since = ClipData(clip).manifest(), Cursor.of(hour_of())
    nothing = growth(hour_of(), since)
    assert nothing["chunks"] == nothing["rows"] == nothing["times"] == []

    watching.go_to(25)
    news = growth(hour := hour_of(), since)
    assert news["first_chunk"] == since.chunks - 1
    assert codec.decode(b64decode(news["chunks"][-1])).ms.max() > 20_000
    assert 0 < len(news["rows"]) < hour.transcript.length
    assert ClipData(Clip.objects.get()).manifest() == shared

    retimed = growth(hour, Cursor.of(hour)._replace(clock=0))["times"]
    rows = HourData(hour).rows(range(hour.transcript.length))
    assert retimed == [(row["t"], row.get("end")) for row in rows]


@pytest.mark.parametrize("path", ["/", "/runs/run"])
def test_pages_say_what_is_live_and_when_it_last_grew(watching, client, path):
    def page():
        return client.get(path, headers={"host": "localhost"}).text

    watching.go_to(*START)
    Hour.objects.update(grew_at=timezone.now() + timedelta(minutes=5))
    assert ">Live<" in page()
    assert '/1?t=live"' in page()
    Hour.objects.update(grew_at=(earlier := timezone.now() - timedelta(minutes=5)))
    assert ">Not growing<" in page()
    assert "minutes ago" in page()
    Hour.objects.update(live_until=earlier)
    assert ">Not followed<" in page()
    assert "t=live" not in page()
    Hour.objects.update(live_until=None)
    assert "live-mark" not in page()


def test_the_edition_changes_only_when_open_pages_are_outdated(watching, client):
    def asked(query="?run=run"):
        return client.get(f"/api/v1/live{query}", headers={"host": "localhost"}).json()

    answers = [asked("")]
    for seconds in START, [9, 10, 11], [40, 41, 43, 44.5, 46], [90, 91, 97, 130]:
        watching.go_to(*seconds)
        answers.append(asked())
    assert len({answer["edition"] for answer in answers}) == len(answers)
    assert not answers[0]["live"]
    assert answers[1]["live"]

    Hour.objects.update(grew_at=timezone.now() - timedelta(minutes=5))
    watching.wait(60)
    assert asked() == asked("") == {"edition": answers[-1]["edition"], "live": False}


_JSON = st.recursive(
    st.none() | st.integers(0, 2),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("ab"), inner),
)


@given(_JSON, _JSON)
def test_changes_turn_one_value_into_another(old, new):
    def changed(value, path, keep, rest):
        if path:
            return value | {path[0]: changed(value[path[0]], path[1:], keep, rest)}
        return rest if keep is None else value[:keep] + rest

    for change in list(changes(old, new)):
        old = changed(old, *change.values())
    assert old == new


def test_a_list_that_grew_is_sent_only_its_new_items():
    found = changes({"chat": [1, 2], "idle": [3]}, {"chat": [1, 2, 4], "idle": [3]})
    assert list(found) == [{"path": ["chat"], "keep": 2, "value": [4]}]
