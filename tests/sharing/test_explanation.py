"""Inside its range a clip says what its hour says, and it says nothing of other times."""

import random
import re

import pytest

from tests.clips import make_clip
from tests.support import ROOT

HOURS = "demo-claude/agent01/2", "demo-claude/agent01/3", "demo-home/hana/1"
H3 = "demo-claude/agent01/3"
FIGURES = "apex", "distance", "height", "blocks", "on", "on_ground", "struck"


@pytest.fixture(scope="module")
def site(site):
    site.command("import", *(ROOT / "fixtures/demo" / run for run in ("demo-claude", "demo-home")))
    return site


def clip_of(site, hour, start, end, **options):
    place = dict(zip(("run", "agent", "hour"), hour.split("/"), strict=True))
    return f"/clips/{make_clip(site, **place, start=start, end=end, **options)['id']}"


def ranges(whole, seed):
    """Some at random, and some that begin or end in the middle of an event or a hold."""
    chance = random.Random(seed)
    last = max(action["t"] for action in whole["actions"])
    starts = [chance.uniform(0, last) for _ in range(6)]
    starts += [hold["end"] - 0.1 for hold in whole["holds"][-3:]]
    ends = [
        (event["t"] + event["end"]) / 2 for event in whole["events"] if event["kind"] != "tower"
    ]
    found = [(start, start + 20) for start in starts]
    found += [(max(end - 5, 0), end) for end in chance.sample(ends, 6)]
    return [(round(start, 3), round(end, 3)) for start, end in found]


def fields(item, *names):
    return [item.get(name) for name in names]


def assert_same_wording(shared, whole, start, end, ids):
    """Of the events and calls that lie wholly inside, but for names that the clip withholds."""
    names = {entity["id"]: entity["name"] for entity in whole["entities"]}
    withheld = {e["name"]: names[e["id"]] for e in shared["entities"] if e["id"] in names}
    longest_first = "|".join(map(re.escape, sorted(withheld, key=len, reverse=True)))
    for part, key in ("events", ("t", "kind", "entities")), ("calls", ("t", "entry")):
        said = {str(fields(item, *key)): item["text"] for item in shared[part]}
        for item in whole[part]:
            is_shared = part == "events" or item["entry"] in ids
            if is_shared and start <= item["t"] and item["end"] <= end:
                text = said[str(fields(item, *key))]
                assert re.sub(longest_first, lambda name: withheld[name[0]], text) == item["text"]


@pytest.mark.parametrize("hour", HOURS)
def test_events_and_outcomes_equal_the_hours(site, hour):
    whole = site.api(f"/runs/{hour}/explanation")
    for start, end in ranges(whole, hour):
        clip = clip_of(site, hour, start, end)
        shared = site.api(f"{clip}/explanation")
        ids = {row["id"] for row in site.api(f"{clip}/transcript?limit=1000")["items"]}
        for part, same in (
            ("actions", ("t", "type", "player", "failed", "target", "direction")),
            ("events", ("t", "kind", "player")),
        ):
            inside = [item for item in whole[part] if start <= item["t"] <= end]
            for ours, theirs in zip(shared[part], inside, strict=True):
                assert fields(ours, *same) == fields(theirs, *same)
                assert ours["entry"] == (theirs["entry"] if theirs["entry"] in ids else None)
                assert ours["end"] == min(theirs["end"], end)
                if theirs["end"] <= end or theirs.get("kind") == "tower":
                    rest = "entities", "box", *FIGURES
                    assert fields(ours, *rest) == fields(theirs, *rest)
                elif ours.get("kind") in ("jump", "place", "throw", "collapse"):
                    assert fields(ours, *FIGURES) == [None] * len(FIGURES)
        for event in shared["events"]:
            if event["action"] is not None:
                assert shared["actions"][event["action"]]["t"] <= event["t"] + 1
        for item in (*shared["holds"], *shared["arrangements"], *shared["calls"]):
            assert start <= item["t"] <= item["end"] <= end
        assert_same_wording(shared, whole, start, end, ids)


def test_a_throw_of_what_was_already_in_hand_is_a_throw(site):
    events = site.api(f"/runs/{H3}/events")["items"]
    throw = next(event for event in events if event["text"].startswith("Threw Rock, 19.2 m high"))
    shared = site.api(f"{clip_of(site, H3, throw['t'] - 1, throw['t'] + 19)}/explanation")
    assert shared["events"][0]["text"] == throw["text"]
    assert not any("failed" in action for action in shared["actions"])

    rising = site.api(f"{clip_of(site, H3, throw['t'] - 1, throw['t'] + 0.1)}/events")["items"]
    assert [event["text"] for event in rising] == ["Threw Rock"]
    assert rising[0]["box"][1][1] < throw["apex"] - 2


def test_what_a_throw_struck_is_told_only_by_a_clip_that_sees_it_all_settle(site):
    throw = next(event for event in site.api(f"/runs/{H3}/events")["items"] if "struck" in event)
    seen, cut = (
        site.api(f"{clip_of(site, H3, throw['t'] - 1, end)}/events?kind=throw")["items"][0]
        for end in (throw["end"], throw["end"] - 0.05)
    )
    assert seen["struck"] == throw["struck"]
    assert (cut["text"], fields(cut, "on", "struck")) == ("Threw Rock", [None, None])


def test_a_file_that_was_rewritten_before_the_clip_is_not_the_hours_first(site):
    edits = [v for v in site.api(f"/runs/{H3}/overview")["files"] if v["origin"] == "edit"]
    rewritten = {edit["path"] for edit in edits if edit["t"] < 60}
    files = site.api(f"{clip_of(site, H3, 60, 69, workspace=True)}/files?t=60")["items"]
    assert rewritten
    assert {file["path"] for file in files if file["origin"] != "start"} == rewritten


def test_files_whose_time_is_not_known_are_the_makers_choice(site):
    without, chosen = (
        clip_of(site, "demo-claude/agent01/1", 0, 5, workspace=True, untimed_files=choice)
        for choice in (False, True)
    )
    assert site.api(f"{without}/files")["items"] == []
    assert list(site.api(f"{without}/manifest")["note_panels"].values()) == ["workspace"]
    soul = site.fetch("/api/v1/runs/demo-claude/agent01/1/files/SOUL.md?t=0")
    assert site.fetch(f"/api/v1{chosen}/files/SOUL.md?t=0") == soul
    assert site.api(f"{chosen}/manifest")["notes"] == []
