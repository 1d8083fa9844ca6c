import json

import pytest

from replayer.analysis.clock import Clock
from replayer.analysis.explanation.landmarks import pooled_names
from replayer.analysis.explanation.names import name_entities
from replayer.formats.transcripts.model import Entry, ToolCall
from tests.analysis.scenes import playing

PARTS = [
    {"id": 26, "name": "TowerBase", "position": [-28.0, 3.5, -26.0]},
    {"id": 27, "name": "Summit", "position": [-28.0, 5.0, -30.0]},
    {"id": 28, "name": "Spire", "position": [-30.0, 10.0, -33.0]},
]


@pytest.fixture(scope="module")
def scene(tmp_path_factory):
    with playing(tmp_path_factory.mktemp("names") / "scene.clawrec") as world:
        world.supply(2)
        world.enter()
    return world.found.scene


def printed(result, command="./look"):
    return Entry("tool", 500, "", call=ToolCall("Bash", {"command": command}, result, ended_at=600))


def lines(template):
    return "\n".join(template.format(**part) for part in PARTS)


def observed(scene, *entries):
    named = name_entities(scene, entries, Clock.steady(0))
    return {each["id"]: each["name"] for each in named if each["source"] == "observed"}


@pytest.mark.parametrize(
    "result",
    [
        json.dumps(PARTS),
        json.dumps(PARTS, indent=2),
        json.dumps({"output": json.dumps(PARTS, indent=2)}),
        repr(PARTS),
        json.dumps([{"name": part["name"], "id": part["id"]} for part in PARTS]),
        json.dumps({part["name"]: part["position"] for part in PARTS}),
        lines("id={id} name={name}"),
        lines("{id} {name}"),
        lines("{name} pos={position}"),
    ],
)
def test_names_are_read_however_the_agent_printed_them(scene, result):
    assert observed(scene, printed(result)) == {part["id"]: part["name"] for part in PARTS}


@pytest.mark.parametrize(
    "result",
    [
        "Target [-30.0, 10.0, -33.0]",
        lines("Goal {position}"),
        "27 Done",
        '{"id": "28f3a-1", "name": "Pip"}',
        '{"id": 9999, "name": "Ghost"}',
    ],
)
def test_lookalikes_name_nothing(scene, result):
    assert observed(scene, printed(result)) == {}


def test_unprinted_entities_are_named_by_role_and_say_so(scene):
    named = {
        each["id"]: (each["name"], each["source"])
        for each in name_entities(scene, [], Clock.steady(0))
    }
    assert named[8] == ("Ocean", "role")
    assert (named[29], named[31]) == (("Block #29", "role"), ("Pip", "player"))


def test_mentions_are_whole_names_in_words_and_commands(scene):
    entries = [
        printed(json.dumps(PARTS) + " " * 5000),
        Entry("assistant", 1000, "Spireに登る"),
        Entry("assistant", 2000, "Spires and TheSpire"),
        printed("", "# go to\nSpire"),
    ]
    spire = next(
        each for each in name_entities(scene, entries, Clock.steady(0)) if each["id"] == 28
    )
    assert spire["mentions"] == [{"entry": 1, "t": 1}, {"entry": 3, "t": 0.5}]


def test_hours_that_disagree_on_a_name_settle_it_in_any_order():
    hours = 2 * [{"a": "Spire", "b": "Ridge"}] + [{"a": "Tip"}] + 2 * [{"b": "Rim"}]
    assert pooled_names(hours) == pooled_names(hours[::-1]) == {"a": "Spire", "b": "Rim"}
