import numpy as np
import pytest
from pytest import approx

from fixtures import island
from fixtures.writers.frames import entity, moved
from replayer.analysis.alignment import Alignment
from replayer.analysis.clock import Clock
from replayer.analysis.explanation import AgentContext, explain
from tests.analysis.scenes import SIDE, level, playing


@pytest.fixture(params="AB")
def play(request, tmp_path):
    return lambda parts=None: playing(tmp_path / "scene.clawrec", request.param, parts)


def with_rock(position):
    return {**island.terrain(), "Rock_1": moved(island.named_parts()["Rock_1"], position)}


def test_a_tower_of_twenty_is_fifteen_high(play):
    with play() as world:
        blocks = [*world.stack(19, 32.5, 32), world.add_block((26.5, 11 + level(0), 32))]
        pip = world.enter(position=(29, 13.55, 32))
        world.carry(pip, blocks[-1], (32.5, level(19) + 0.02, 32))
        world.run(3.5)
    tower = world.events("tower")[-1]
    assert (tower.blocks, tower.height) == (20, approx(15, abs=0.05))
    assert tower.entities == [block.part["id"] for block in blocks]
    assert (tower.player, world.sent(tower)) == (pip.id, "Place")
    assert [len(each.entities) for each in world.found.arrangements] == [20]
    assert not world.events("collapse")


def test_a_pyramid_is_as_many_blocks_high_as_it_has_layers(play):
    with play() as world:
        spots = [
            (0.8 * n + 0.4 * row, level(row) + 0.02, -3) for row in range(3) for n in range(3 - row)
        ]
        blocks, pip = world.supply(6), world.enter()
        for block, spot in zip(blocks, spots, strict=True):
            world.carry(pip, block, spot)
        world.run(1)
    towers = world.events("tower")
    assert [(tower.blocks, len(tower.entities)) for tower in towers] == [(2, 3), (3, 6)]
    assert towers[-1].height == approx(3 * SIDE, abs=0.03)


def test_a_leaning_stack_is_a_tower(play):
    with play() as world:
        blocks, pip = world.supply(5), world.enter()
        for number, block in enumerate(blocks):
            world.carry(pip, block, (0.12 * number, level(number) + 0.02, -3))
        world.run(1)
    assert [tower.blocks for tower in world.events("tower")] == [2, 3, 4, 5]
    assert not world.events("collapse")


def test_a_block_that_is_held_or_flying_over_a_stack_is_no_part_of_it(play):
    with play() as world:
        world.stack(8, 0, -1.3)
        (block,), pip = world.supply(1), world.enter()
        world.take(pip, block)
        pip.position[:] = 0, 2.55 + 0.33, -1.3  # The held block is then just on top of the stack.
        pip.step = lambda boxes: None
        world.run(1.5)
        world.act(pip, "Throw", direction=[1, 1, 0])
        world.run(1)
    assert [tower.blocks for tower in world.events("tower")] == [8]


def test_a_thrown_rock_brings_a_tower_down(play):
    with play(with_rock((0, 1.05, 4))) as world:
        world.stack(10, 7, 0)
        pip = world.enter()
        world.take(pip, world.things["Rock_1"])
        world.act(pip, "Throw", direction=[1, 0, 0])
        world.run(4)
    (collapse,) = world.events("collapse")
    assert collapse.blocks >= 7
    assert collapse.height == approx(7.5, abs=0.05)
    assert (collapse.player, world.sent(collapse)) == (pip.id, "Throw")


def test_taking_a_tower_apart_is_no_collapse(play):
    with play() as world:
        blocks, pip = world.stack(5, 0, -3), world.enter()
        for number, block in enumerate(reversed(blocks)):
            world.carry(pip, block, (number - 2, level(0) + 0.02, 3))
    assert not world.events("collapse")
    assert len(world.events("pickup")) == len(world.events("place")) == 5


def test_the_opening_heap_is_neither_tower_nor_collapse(tmp_path):
    parts = island.named_parts()
    for number, (x, y, z) in enumerate(island.BLOCK_STARTS):
        parts[f"Block_{number + 1}"] = moved(
            parts[f"Block_{number + 1}"], (x, y + 0.36 * number, z)
        )
    with playing(tmp_path / "scene.clawrec", "A", parts) as world:
        world.join("Pip")
        world.run(6)
    assert world.found.events == []
    assert world.found.most_blocks == 12


def test_a_rock_thrown_straight_up_makes_eight_blocks(play):
    with play(with_rock((0, 1.05, 4))) as world:
        pip = world.enter()
        world.take(pip, world.things["Rock_1"])
        world.act(pip, "Throw", direction=[0, 1, 0])
        world.run(5)
    pickup, throw, spawn = world.found.events
    assert (pickup.kind, throw.kind, spawn.kind) == ("pickup", "throw", "spawn")
    assert (throw.apex, throw.distance) == (approx(19.57, abs=0.2), approx(0, abs=0.1))
    assert (spawn.blocks, spawn.action, world.found.most_blocks) == (8, throw.action, 8)
    assert [(hold.start, hold.end) for hold in world.found.holds] == [(pickup.start, throw.start)]


def test_a_level_throw_lands_nineteen_away(play):
    with play() as world:
        (block,), pip = world.supply(1), world.enter()
        world.take(pip, block)
        world.act(pip, "Throw", direction=[0, 0, -1])
        world.run(4)
    assert world.events("throw")[0].distance == approx(19, abs=0.5)


def test_actions_without_effect_are_failures_and_not_events(play):
    with play() as world:
        pip = world.enter()
        world.act(pip, "Jump")
        world.run(0.25)
        world.act(pip, "Jump")
        for type, data in [("Pickup", {"position": [40, 0, 0]}), ("Dance", {})]:
            world.run(1.2)
            world.act(pip, type, **data)
        world.run(1.2)
        for data in None, [1], {"position": "here"}:
            world.recording.action(world.tick, world.time_ms, pip.id, "MoveTo", data)
    (jump,) = world.found.events
    assert (jump.kind, jump.action, jump.height) == ("jump", 0, approx(6.67, abs=0.02))
    assert jump.end - jump.start == approx(500, abs=40)
    assert world.failures == [
        ("Jump", ""),
        ("Pickup", "OutOfRange"),
        ("Dance", "InvalidAction"),
        *[("MoveTo", "InvalidPosition")] * 3,
    ]


def test_a_failure_is_not_given_the_reason_of_the_next(tmp_path):
    with playing(tmp_path / "scene.clawrec", "A") as world:
        pip = world.enter()
        for position in [40, 0, 0], [1, 0, 0]:
            world.act(pip, "Pickup", position=position)
            world.run(0.2)
        world.run(1)
    assert world.failures == [("Pickup", ""), ("Pickup", "NoBlock")]


def test_walking_into_a_wall_from_against_it_fails(play):
    with play() as world:
        pip = world.enter(position=(31, 2.55, -10))
        world.act(pip, "MoveTo", position=[40, 0, -10])
        world.run(1)
    assert world.failures == [("MoveTo", "")]


def test_two_agents_acting_at_once_each_get_their_own_events(play):
    with play() as world:
        blocks = world.supply(3)
        pip, hana = world.join("Pip", (-1, 2.55, 0)), world.enter("Hana", (1, 2.55, 0))
        world.act(pip, "Pickup", position=blocks[0].position.tolist())
        world.act(hana, "Pickup", position=blocks[2].position.tolist())
        world.run(0.3)
        world.act(pip, "Place", position=[-3, 0.4, 0])
        world.act(hana, "Throw", direction=[0, 0, -1])
        world.act(hana, "Jump")
        world.run(1)
    first, _, last = (block.part["id"] for block in blocks)
    assert {(e.kind, e.player, e.entities[0]) for e in world.found.events} == {
        ("pickup", pip.id, first),
        ("place", pip.id, first),
        ("pickup", hana.id, last),
        ("throw", hana.id, last),
        ("jump", hana.id, hana.part_id),
    }
    assert all(world.found.log.actions[e.action].player == e.player for e in world.found.events)


def test_a_summit_counts_once_and_jumping_past_one_does_not(play):
    with play() as world:
        pip = world.enter(position=(8, 2.55, 11.5))
        for z in None, 16, 11, 16:
            world.act(pip, "Jump")
            world.run(0.1)
            if z:
                world.act(pip, "MoveTo", position=[6, 0, z])
            world.run(0.8)
    (summit,) = world.events("summit")
    assert (summit.entities[0], summit.height) == (world.things["LowStep"].part["id"], 2)
    assert summit.action == world.events("jump")[1].action
    assert world.found.motions[0].highest() == (approx(2), summit.start)


def test_a_carrier_falls_into_the_sea_and_keeps_what_it_holds(play):
    with play() as world:
        block = world.add_block((43, level(0), -40))
        pip = world.enter(position=(44, 2.55, -42))
        world.take(pip, block)
        world.act(pip, "MoveTo", position=[55, 0, -42])
        world.run(3)
    (fall,) = world.events("fall")
    assert (fall.entities, world.sent(fall)) == ([pip.part_id], "MoveTo")
    assert [hold.end for hold in world.found.holds] == [world.found.scene.end]
    assert world.found.motions[0].distance < 12


def test_a_block_thrown_into_the_sea_falls(play):
    with play() as world:
        block = world.add_block((43, level(0), -40))
        pip = world.enter(position=(44, 2.55, -42))
        world.take(pip, block)
        world.act(pip, "Throw", direction=[1, 0, 0])
        world.run(3.5)
    throw, fall = world.events("throw", "fall")
    assert (fall.entities, fall.action, fall.start) == (throw.entities, throw.action, throw.end)


def test_a_reset_is_no_collapse_and_no_spawn(play):
    with play() as world:
        blocks, pip = world.stack(6, 0, -3), world.enter()
        world.act(pip, "Reset")
        for number, block in enumerate(blocks):
            block.position = block.position * 0 + (2 * number, 3, 8)
        world._physics = None
        world.add_block((-5, 3, 8))
        world.run(2)
    assert [event.kind for event in world.found.events] == ["tower"]


def test_an_unknown_world_gets_what_still_applies(play):
    parts = {
        "floor": entity(1, (0, 49, 0), size=(40, 2, 40), static=True),
        "table": entity(2, (10, 51.5, 0), size=(4, 3, 4), static=True),
        **{f"crate{n}": entity(3 + n, (-5, 51 + 2 * n, 0), size=(2, 2, 2)) for n in range(5)},
    }
    with play(parts) as world:
        pip = world.enter(position=(10, 55.55, 0))
        world.act(pip, "MoveTo", position=[30, 0, 0])
        world.run(1.5)
    tower, summit, fall = world.found.events[:3]
    assert (tower.blocks, tower.height) == (5, approx(10, abs=0.05))
    assert (summit.kind, summit.entities[0], fall.kind) == ("summit", 2, "fall")


def test_a_slow_world_has_the_same_events_though_it_logs_actions_late(play):
    def story(ticks_per_second, answer_ticks):
        with play(with_rock((0, 1.05, 4))) as world:
            world.ticks_per_second, world.answer_ticks = ticks_per_second, answer_ticks
            blocks, pip = [world.add_block((3, level(0), z)) for z in (0, 1)], world.enter()
            for number, block in enumerate(blocks):
                world.carry(pip, block, (-3, level(number) + 0.02, 0))
            world.act(pip, "Jump")
            world.run(0.7)
            world.take(pip, world.things["Rock_1"])
            world.act(pip, "Throw", direction=[0, 0, -1])
            world.run(2.5)
        assert world.failures == []
        return [(e.kind, e.action, e.apex, e.height, e.blocks) for e in world.found.events]

    usual = story(62, 0)
    assert {"pickup", "place", "tower", "jump", "throw", "spawn"} == {kind for kind, *_ in usual}
    assert story(25, 2) == story(8, 2) == usual


def test_an_action_that_is_logged_after_a_stall_is_placed_by_its_tick(play):
    with play() as world:
        (block,), pip = world.supply(1), world.enter()
        log = world.recording.action
        world.recording.action = lambda tick, ms, *rest: log(tick + 2, ms + 400, *rest)
        world.take(pip, block)
        world.run(1)
        world.act(pip, "Throw", direction=[0, 0, -1])
        world.run(1)
    assert [world.sent(event) for event in world.found.events] == ["Pickup", "Throw"]
    assert world.failures == []


def test_what_lies_on_a_head_can_be_picked_up_and_thrown(play):
    with play(with_rock((0, 1.05, 4))) as world:
        rock, other, pip = world.things["Rock_1"], world.add_block((3, level(0), 0)), world.enter()
        rock.held, rock.position = True, pip.position + np.array([0, 3.55, 0])
        rock.publish()  # Nothing here collides with a body, so it is put there.
        world.run(1)
        world.carry(pip, other, (3, level(0), 2))
        rock.held = False
        world.take(pip, rock)
        taken_at = world.time_ms
        world.act(pip, "Throw", direction=[0, 0, -1])
        world.run(0.5)
    handled = [(event.kind, event.entities[0]) for event in world.found.events]
    first, second = other.part["id"], rock.part["id"]
    assert handled == [("pickup", first), ("place", first), ("pickup", second), ("throw", second)]
    assert world.events("pickup")[1].start == approx(taken_at - 200, abs=20)
    assert world.failures == []


def test_a_resumed_world_can_start_with_something_in_hand(play):
    with play() as world:
        world.tick = 600
        (block,), pip = world.supply(1), world.join("Pip", (0, 2.55, 0))
        pip.held, block.held = block, True
        world.run(1.5)
        world.act(pip, "Throw", direction=[0, 0, -1])
        world.run(1)
    (throw,), (hold,) = world.found.events, world.found.holds
    assert (throw.kind, hold.start, hold.end) == ("throw", world.found.scene.start, throw.start)
    assert world.failures == []


def test_coordinates_may_be_strings(play):
    with play() as world:
        pip = world.enter()
        world.act(pip, "MoveTo", position=["-4", "0", " 2.5e0"])
        world.run(1)
    assert world.failures == []
    assert world.found.outcomes[0].end > world.found.log.actions[0].ms


def test_an_agent_s_tower_is_its_own(play):
    with play() as world:
        world.stack(6, 8, 8)
        blocks, pip, hana = world.supply(5), world.join("Pip", (-1, 2.55, 0)), world.enter("Hana")
        for number in range(3):
            world.carry(pip, blocks[number], (-3, level(number) + 0.02, -3))
        for number in range(2):
            world.carry(hana, blocks[3 + number], (3, level(number) + 0.02, -3))
        world.run(1)

    def tower(*others):
        alignment = Alignment(Clock.steady(0), "wall_clock")
        return explain(world.found, AgentContext([], alignment, set(others))).summary["tower"][
            "blocks"
        ]

    assert (tower(hana.id), tower(pip.id), tower()) == (3, 2, 6)
