"""What things came to rest on, and what throws struck, against the simulation's own truth."""

import math
import random

import numpy as np
import pytest
from pytest import approx

from fixtures import island
from fixtures.writers.frames import moved, yaw
from replayer.analysis.alignment import Alignment
from replayer.analysis.clock import Clock
from replayer.analysis.explanation import AgentContext, explain
from replayer.analysis.explanation.landmarks import apply_run_names
from tests.analysis.scenes import level, playing


@pytest.fixture(params="AB")
def play(request, tmp_path):
    parts = island.terrain()
    parts["Rock_1"] = moved(island.named_parts()["Rock_1"], (0, 1.05, -3.5))
    return lambda: playing(tmp_path / "scene.clawrec", request.param, parts)


def id_of(thing):
    return thing.part["id"]


def explained(world):
    context = AgentContext([], Alignment(Clock.steady(0), "wall_clock"), set())
    return explain(world.found, context).hour_events


def bowl(world, walker):
    """The rock lands about 11 m to the west, and slides on."""
    world.take(walker, world.things["Rock_1"])
    world.act(walker, "Throw", direction=[-1, -0.45, 0])


def test_a_block_is_on_what_bears_most_of_it(play):
    with play() as world:
        (left, right, bridge, beside, dropped), pip = world.supply(5), world.enter()
        world.carry(pip, left, (3, level(0) + 0.02, 0))
        world.carry(pip, right, (3.8, level(0) + 0.02, 0))
        world.carry(pip, bridge, (3.55, level(1) + 0.02, 0))
        beside.rotation = beside.rotation @ yaw(45)
        world.carry(pip, beside, (3, level(0) + 0.02, 0.95))
        world.carry(pip, dropped, (0, 5, -3.5))
        world.run(2)
    ground, rock = id_of(world.things["GroundCenter"]), id_of(world.things["Rock_1"])
    assert [(event.on, event.on_ground) for event in world.events("place")] == [
        *[(ground, True)] * 2,
        (id_of(right), False),
        (ground, True),
        (rock, False),
    ]
    texts = [event["text"] for event in explained(world)["events"] if event["kind"] == "place"]
    assert texts[-2:] == [
        f"Placed Block #{id_of(beside)} on the ground",
        f"Placed Block #{id_of(dropped)} on Rock",
    ]


def test_a_mesa_that_was_landed_on_takes_its_name_from_the_run(play):
    with play() as world:
        block, pip = world.add_block((20, level(0), 1)), world.enter(position=(20, 2.55, 3))
        world.take(pip, block)
        world.act(pip, "Throw", direction=[0, 0.6, 1], speed=7)
        world.run(5)
    found, mesa = explained(world), id_of(world.things["LargeMesa"])
    [landmark] = (entity["landmark"] for entity in found["entities"] if entity["id"] == mesa)
    apply_run_names(found, {landmark: "LargeMesa"})
    assert found["events"][-1]["text"].endswith("m far. It came to rest on LargeMesa")


def test_what_sinks_or_is_caught_rests_on_nothing(play):
    with play() as world:
        block, pip = world.add_block((44, level(0), -38)), world.enter(position=(44, 2.55, -40))
        world.take(pip, block)
        world.act(pip, "Place", position=[44, 7, -42])
        world.run(0.6)
        world.take(pip, block)
        world.act(pip, "Throw", direction=[1, 0, 0])
        world.run(4)
    assert [(event.on, event.struck) for event in world.events("place", "throw")] == [
        (None, [])
    ] * 2


@pytest.mark.parametrize("seed", range(2))
def test_a_strike_lists_every_piece_that_moved_and_how_far(play, seed):
    chance = random.Random(seed)
    with play() as world:
        pins = [
            block
            for x in (-11, -12.2, -13.4)
            for z in (-1.2, 0, 1.2)
            for block in world.stack(chance.randint(1, 4), x + chance.uniform(-0.2, 0.2), z)
        ]
        bystander, pip = world.add_block((-5, level(0), 0)), world.enter()
        bowl(world, pip)
        world.run(8)
    [throw] = world.events("throw")
    went = {id_of(pin): math.dist(pin.start[::2], pin.position[::2]) for pin in pins}
    struck = {piece.entity: piece.distance for piece in throw.struck}
    assert len(struck) > 4
    assert id_of(bystander) not in struck
    assert struck.keys() >= {id for id, distance in went.items() if distance > 0.3}
    for pin in pins:
        if id_of(pin) in struck and pin.position[1] > 0:
            assert struck[id_of(pin)] == approx(went[id_of(pin)], abs=0.1)
    assert list(struck.values()) == sorted(struck.values(), reverse=True)
    [text] = (event["text"] for event in explained(world)["events"] if event["kind"] == "throw")
    assert f"It struck {len(struck)} things: Block #{throw.struck[0].entity} went " in text
    assert text.endswith(f" and {len(struck) - 3} more moved")


def test_what_others_move_during_a_throw_was_not_struck(play):
    with play() as world:
        (base, *_), near = world.stack(4, 12, 5), world.add_block((-7, level(0), 0))
        pip, hana = world.enter(), world.enter("Hana", (10, 2.55, 5))
        otto = world.enter("Otto", (-7, 2.55, 3))
        bowl(world, pip)
        world.take(hana, base)
        world.run(0.5)
        world.take(otto, near)
        world.run(4)
    assert [throw.struck for throw in world.events("throw")] == [[]]


def test_a_piece_that_is_knocked_into_the_sea_is_measured_to_the_water(play):
    with play() as world:
        world.things["Rock_1"].position = np.array([-38, 1.05, 36.5])
        top = world.stack(5, -49.5, 40)[-1]
        pip = world.enter(position=(-39.5, 2.55, 40))
        bowl(world, pip)
        world.run(9)
    [throw] = world.events("throw")
    [piece] = (piece for piece in throw.struck if piece.entity == id_of(top))
    [fall] = (fall for fall in world.events("fall") if fall.entities == [id_of(top)])
    at_the_water = world.found.scene.lifetime_at(id_of(top), fall.start).at(fall.start)
    assert piece.distance == approx(math.dist(at_the_water[::2], (-49.5, 40)), abs=0.3)
    assert throw.end - throw.start < 5000
