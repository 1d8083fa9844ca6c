import csv
import shutil

import pytest

from tests.support import ROOT

HOUR = "/runs/demo-claude/agent01"


@pytest.fixture(scope="module")
def site(new_site):
    site = new_site().start()
    site.command("import", ROOT / "fixtures/demo/demo-claude", ROOT / "fixtures/demo/demo-home")
    return site


def test_an_event_leads_to_the_tool_call_behind_it(site):
    (throw,) = site.api(f"{HOUR}/1/events?kind=throw")["items"]
    assert throw["text"].startswith("Threw Rock_1")
    assert "throw" in str(site.api(f"{HOUR}/1/transcript/{throw['entry']}")["input"]).lower()
    calls = {call["entry"]: call for call in site.api(f"{HOUR}/1/explanation")["calls"]}
    assert calls[throw["entry"]]["text"] == "threw Rock_1, made 8 blocks"
    assert throw["id"] in calls[throw["entry"]]["events"]


def test_events_can_be_filtered_by_several_kinds_but_not_unknown_ones(site):
    events = site.api(f"{HOUR}/2/events?kind=fall&kind=summit")["items"]
    assert [event["kind"] for event in events] == ["fall", *["summit"] * 4]
    assert site.request(f"/api/v1{HOUR}/2/events?kind=dance").status == 422


def test_the_tallest_tower_is_summarised_pictured_highlighted_and_a_record(site):
    told = site.api(f"{HOUR}/3/explanation")
    summary = told["summary"]
    assert summary["text"].startswith("Tower of 20 blocks (15.0 m high)")
    assert (len(summary["picture"]["entities"]), summary["picture"]["view"]) == (20, "side")
    assert any(span["t"] < summary["tower"]["t"] < span["end"] for span in told["highlights"])
    firsts = [first["text"] for first in told["firsts"]]
    assert {"Tallest tower: 20 blocks", "First collapse"} <= set(firsts)
    assert not any("ascent" in text for text in firsts)  # It was on that plateau in hour 1.


def test_each_action_of_a_shared_island_is_tied_to_its_own_agent_s_call(site):
    hana, pip = (site.api(f"/runs/demo-home/{name}/1/explanation") for name in ("hana", "pip"))
    assert hana["actions"]
    for mine, theirs in zip(hana["actions"], pip["actions"], strict=True):
        assert (mine["entry"] is None) != (theirs["entry"] is None)
    assert (hana["summary"]["failed_actions"], pip["summary"]["failed_actions"]) == (1, 0)


def test_a_later_import_names_the_fixed_parts_of_an_hour_that_printed_none(site, tmp_path):
    demo, agent = ROOT / "fixtures/demo/demo-claude/agent01", tmp_path / "unnamed/agent01"
    (agent / "hour_01").mkdir(parents=True)
    shutil.copy(demo / "hour_02/recording.clawrec", agent / "hour_01")

    def wording():
        told = site.api("/runs/unnamed/agent01/1/explanation")
        lines = (each["text"] for part in ("events", "highlights", "firsts") for each in told[part])
        return [line for line in lines if "Stood on" in line or "ascent" in line], told["entities"]

    site.command("import", agent)
    before, _ = wording()
    assert all("#" in line or "a part" in line for line in before)

    shutil.copytree(demo / "hour_01", agent / "hour_02")
    site.command("import", agent)
    after, entities = wording()
    assert len(after) == len(before) > 0
    assert not any("#" in line or "a part" in line for line in after)
    assert "Spire" in [entity["name"] for entity in entities]
    assert any(entity["name"].startswith("Block #") for entity in entities)


def test_a_track_agrees_with_the_state_and_with_its_table(site):
    track = site.api(f"{HOUR}/3/tracks/41")
    middle = len(track["t"]) // 2
    state = site.api(f"{HOUR}/3/state?t={track['t'][middle]}")["entities"]
    assert {"id": 41, **{key: track[key][middle] for key in ("position", "quaternion")}} in state

    table = site.request(f"/api/v1{HOUR}/3/tracks/41.csv").body.decode()
    assert table.startswith("\ufeff")
    header, *rows = csv.reader(table[1:].splitlines())
    assert (header[:4], len(rows)) == (["t", "x", "y", "z"], len(track["t"]))
    assert list(map(float, rows[middle][1:4])) == track["position"][middle]
    assert site.request(f"/api/v1{HOUR}/3/tracks/{10**30}").status == 404
