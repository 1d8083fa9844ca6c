import re
import shutil
from html import unescape
from pathlib import Path

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from replayer.importing.one_hour import import_hour
from replayer.importing.planning import make_plan
from replayer.importing.sources import take_inventory
from replayer.library.models import Agent, Hour, Run
from replayer.story import views
from tests.crowd import write_talkers
from tests.hours import write_hour
from tests.support import ROOT

pytestmark = pytest.mark.usefixtures("db")

PARTS = "story", "events", "chat", "builds"


@pytest.fixture
def client():
    return Client(headers={"Host": "localhost"})


def bring(folder: Path):
    findings = take_inventory([folder], None, folder)
    assert {import_hour(hour).status for hour in make_plan(findings).hours} == {"imported"}


def items(client, path):
    return client.get(f"/api/v1/runs/{path}").json()["items"]


def link(response, label):
    """The address behind a filter's choice."""
    found = re.search(rf'class="choice" href="([^"]*)"[^>]*><span>{label}<', response.text)
    return response.request["PATH_INFO"] + unescape(found[1])


def test_an_agents_words_stand_beside_what_was_measured_and_an_ascent_is_two_clicks_away(client):
    bring(ROOT / "fixtures/demo/demo-claude")
    first, second, third = items(client, "demo-claude/story?agent=agent01")

    assert [quote["text"] for quote in third["words"]["quotes"]] == [
        "Built a 20-block tower",
        "Knocked it down",
    ]
    assert first["facts"][0]["text"] == "The tallest tower stood 12 blocks, 9.0 m high."
    quote = second["words"]["quotes"][0]
    entry = client.get(f"/api/v1{second['url']}/transcript/{quote['entry']}").json()
    assert quote["text"] in entry["input_text"]
    client.put(f"/api/v1{third['url']}/title", {"title": "Twenty"}, "application/json")
    for path in "-/story", "agent01":
        page = client.get(f"/runs/demo-claude/{path}").text
        assert "Twenty" in page
        assert f'{second["url"]}?t={quote["t"]}&amp;entry={quote["entry"]}"' in page

    summits = client.get(link(client.get("/runs/demo-claude/-/events"), "Summits"))
    ascent = items(client, "demo-claude/events?kind=summit")[-1]
    [name] = ascent["objects"]
    lines = client.get(link(summits, name)).context["lines"]
    assert ascent["url"] in [line["url"] for line in lines]
    assert all(line["text"].startswith(f"Stood on {name}") for line in lines)
    placed = items(client, "demo-claude/events?kind=place&object=Peak")
    assert [event["objects"] for event in placed] == [["Ring_1", "Peak"]]


def test_a_shared_island_tells_everything_once(client):
    bring(ROOT / "fixtures/demo/demo-home")

    def of_hour(agent, part):
        return items(client, f"demo-home/{agent}/1/{part}")

    events, own = items(client, "demo-home/events"), of_hour("pip", "events")
    assert [(e["t"], e["kind"]) for e in events] == [(e["t"], e["kind"]) for e in own]
    for hour in Hour.objects.all():
        agent = hour.agent.name
        done = [
            (e["t"], e["entry"]) for e in of_hour(agent, "events") if e["player"] == hour.player
        ]
        assert done
        assert [
            (e["t"], e["entry"]) for e in items(client, f"demo-home/events?agent={agent}")
        ] == done

    chat = items(client, "demo-home/chat")
    assert [m["text"] for m in chat] == [m["text"] for m in of_hour("hana", "chat")]
    counts = {row["speaker"]: row["messages"] for row in items(client, "demo-home/speakers")}
    assert sum(counts.values()) == len(chat)
    for hour in Hour.objects.all():
        assert counts[hour.agent.name] == hour.messages_sent
    person = next(m["name"] for m in chat if m["agent"] is None)
    assert len(items(client, f"demo-home/chat?speaker={person}")) == counts[person]

    builds = items(client, "demo-home/builds?order=size")
    stored = client.get("/api/v1/runs/demo-home/pip/1/explanation").json()["arrangements"]
    sizes = sorted((len(each["entities"]) for each in stored), reverse=True)
    assert [build["blocks"] for build in builds] == sizes != []
    [[(_, side_by_side)]] = client.get("/runs/demo-home/-/story?agent=pip").context["sections"]
    assert [told["shared_with"] for _, told in side_by_side] == [["pip"], ["hana"]]


def test_a_long_list_is_paged_and_keeps_its_filters(client, tmp_path, monkeypatch):
    monkeypatch.setattr(views, "ROWS_PER_PAGE", 4)
    bring(write_talkers(tmp_path / "talk"))
    last = client.get("/runs/talk/-/chat?hour=3&page=3")
    assert [line["t"] for line in last.context["lines"]] == [7.68, 8.64, 9.6]
    assert 'rel="prev" href="?hour=3&amp;page=2"' in last.text
    assert link(last, "1") == "/runs/talk/-/chat?hour=1"
    listing = client.get("/api/v1/runs/talk/chat?limit=10").json()
    assert len(client.get(listing["next"]).json()["items"]) == 4
    for part in PARTS:
        odd = client.get(f"/runs/talk/-/{part}?page=x&hour=%00&kind=no&order=no&object=%3C")
        assert (odd.status_code, list(odd.context["page"])) == (200, [])


def test_pages_of_events_join_up_across_hours_and_follow_a_renamed_agent(client):
    bring(ROOT / "fixtures/demo/demo-claude")
    every = items(client, "demo-claude/events")
    agent = next(event["agent"] for event in every if event["agent"])
    own = [event for event in every if event["agent"] == agent]
    assert len({event["hour"] for event in own}) > 1
    size = len(own) // 3 + 1
    queries = (f"agent={agent}&limit={size}&offset={page * size}" for page in range(4))
    assert [
        each for query in queries for each in items(client, f"demo-claude/events?{query}")
    ] == own

    Agent.objects.filter(name=agent).update(name="renamed")
    assert len(items(client, "demo-claude/events?agent=renamed")) == len(own)


def test_a_story_page_holds_fewer_hours_the_more_agents_there_are(client, tmp_path, monkeypatch):
    monkeypatch.setattr(views, "AGENT_HOURS_PER_PAGE", 3)
    bring(write_talkers(tmp_path / "talk"))
    numbers = Hour.objects.values("number").distinct().count()
    assert client.get("/runs/talk/-/story").context["page"].paginator.num_pages == numbers > 1
    assert client.get("/runs/talk/-/story?hour=99").status_code == 200


def test_more_hours_take_no_more_queries_and_an_agent_may_be_called_story(client, tmp_path):
    def queries():
        with CaptureQueriesContext(connection) as made:
            for part in PARTS:
                assert client.get(f"/runs/walk/-/{part}").status_code == 200
        return len(made)

    write_hour(tmp_path / "walk/agent01/hour_01")
    bring(tmp_path / "walk")
    few = queries()
    shutil.rmtree(tmp_path / "walk")
    for number in 2, 3, 4:
        write_hour(tmp_path / f"walk/agent01/hour_0{number}", number)
    bring(tmp_path / "walk")
    assert queries() == few

    Run.objects.get().agents.update(name="story")
    assert "agent_page" in client.get("/runs/walk/story").context
    assert 'href="/runs/walk/-/story" aria-current' in client.get("/runs/walk/-/story").text


def test_an_hour_that_waits_to_be_masked_is_left_out(client, monkeypatch):
    bring(ROOT / "fixtures/demo/demo-home")
    monkeypatch.setattr("replayer.library.updates.MOST_ON_DEMAND", 0)
    Hour.objects.update(masking_version=0)
    for part in (*PARTS, "speakers"):
        assert items(client, f"demo-home/{part}") == []


def test_an_unlisted_runs_key_opens_every_part(client, tmp_path, settings):
    write_hour(tmp_path / "walk/agent01/hour_01")
    bring(tmp_path / "walk")
    Run.objects.update(visibility="unlisted", key="sesame")
    settings.REPLAYER_URL = "http://localhost"
    assert client.get("/runs/walk/-/story").status_code == 404
    assert client.get("/runs/walk?key=sesame").status_code == 200
    for part in PARTS:
        page = client.get(f"/runs/walk/-/{part}?hour=1", follow=True)
        assert page.redirect_chain == [(f"/runs/walk/-/{part}?hour=1&key=sesame", 302)]
        assert page.status_code == 200
        assert "title-button" not in page.text
