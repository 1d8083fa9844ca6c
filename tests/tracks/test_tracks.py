"""Whatever the world did, the stored chunks give what a naive reading of the rows gives."""

import json
import random
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np
import zstandard
from hypothesis import given, settings
from hypothesis import strategies as st

from fixtures.writers.recording import RecordingWriter, entity, moved
from replayer.formats.recording import read_recording
from replayer.tracks import codec
from replayer.tracks.resolve import resolve
from replayer.tracks.tracks import join
from tests.hours import write_walk

IDENTITY = np.eye(3).tolist()


def matrix(quaternion):
    x, y, z, w = np.divide(quaternion, np.linalg.norm(quaternion))
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    return np.eye(3) + 2 * w * cross + 2 * cross @ cross


def write_chaos(path, scheme, seed):
    """Parts move, return, change colour, vanish and come back, on ticks that skip and repeat."""
    rng = random.Random(seed)
    ids = [0, 7, 8, 2**32 - 1]
    world = {id: entity(id) for id in ids[:2]}
    spots = [(0, 0, 0), (1.25, -200, 3), (-0.01, 0.37, 99999.99)]
    turns = [[0, 0, 0, 1], [1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0]]
    turns += [[rng.gauss(0, 1) for _ in range(4)] for _ in range(8)]
    with RecordingWriter(path, scheme) as recording:
        # Something must stand still off its checkpoint pose, or the scheme cannot be told.
        for tick in range(3):
            recording.sample(tick, tick * 16, [*world.values(), entity(99, (min(tick, 1), 0, 0))])
        tick, ms = 2, 32
        for _ in range(150):
            tick += rng.choice([1, 1, 1, 1, 2, 45] + [0] * bool(tick % 60))
            ms += rng.choice([16, 16, 17, 0])
            id, roll = rng.choice(ids), rng.random()
            if roll < 0.1:
                world[id] = entity(id, rng.choice(spots), color=(rng.choice([0, 1]), 0, 0))
            elif roll < 0.15:
                world.pop(id, None)
            elif roll < 0.6 and id in world:
                turn = matrix(rng.choice(turns)).tolist() if roll < 0.4 else None
                world[id] = moved(world[id], rng.choice(spots), turn)
            recording.sample(tick, ms, world.values())


def naive_states(path, scheme):
    query = """SELECT tick, 0, rowid, time_ms, data FROM checkpoints UNION ALL
               SELECT tick, 1, rowid, time_ms, data FROM deltas ORDER BY 1, 2, 3"""
    states = {}
    with closing(sqlite3.connect(path)) as database:
        for _, is_delta, _, ms, data in database.execute(query):
            row = json.loads(zstandard.ZstdDecompressor().decompressobj().decompress(data))
            if not is_delta:
                states[ms] = state = checkpoint = {part["id"]: part for part in row["entities"]}
                continue
            states[ms] = state = dict(checkpoint if scheme == "A" else state)
            for change in row["entities"]:
                id = change["id"]
                if "add" in change:
                    state[id] = change["add"]
                elif "rm" in change:
                    del state[id]
                else:
                    part = state[id] = dict(state[id])
                    part["position"] = change.get("p", part["position"])
                    if "r" in change or "p" not in change:
                        part["rotation"] = change.get("r", IDENTITY)
    return states


@settings(max_examples=30)
@given(st.sampled_from("AB"), st.integers(0, 2**32))
def test_every_moment_equals_a_naive_reading(scheme, seed):
    with TemporaryDirectory() as folder, patch.object(codec, "CHANGES_PER_CHUNK", 1):
        path = Path(folder, "chaos.clawrec")
        write_chaos(path, scheme, seed)
        expected = naive_states(path, scheme)
        tracks = resolve(read_recording(path))
        chunks = [codec.decode(codec.encode(part)) for part in codec.split(tracks)]

    assert join(chunks).moves_like(tracks)
    for ms, parts in expected.items():
        holders = [chunk.at(ms) for chunk in chunks if chunk.start <= ms <= chunk.end]
        assert holders
        for now in holders:
            assert now.entity.tolist() == sorted(parts)
            for index, part in enumerate(parts[id] for id in now.entity):
                assert (now.position[index] / 100).tolist() == part["position"]
                assert list(now.looks[now.look[index]].color) == part["render"]["color"]
                error = matrix(now.rotation[index]) - part.get("rotation", IDENTITY)
                assert np.degrees(np.linalg.norm(error) / np.sqrt(2)) < 0.1


def test_a_cut_keeps_nothing_from_outside_its_range(tmp_path):
    with RecordingWriter(tmp_path / "a.clawrec", "B") as recording:
        for tick, role in enumerate(["before", "inside", "inside", "after"]):
            recording.sample(tick, tick * 100, [entity(1, (tick, 0, 0), role=role)])
    part = resolve(read_recording(recording.path)).cut(150, 299)
    assert [look.role for look in part.looks] == ["inside"]
    assert (part.ms.tolist(), part.position[:, 0].tolist()) == ([150, 200], [100, 200])


def test_a_world_with_no_entities_is_one_empty_chunk(tmp_path):
    with RecordingWriter(tmp_path / "a.clawrec") as recording:
        recording.sample(0, 0, [])
    (chunk,) = map(codec.encode, codec.split(resolve(read_recording(recording.path))))
    assert len(codec.decode(chunk).at(0)) == 0


def test_the_first_state_stands_for_earlier_moments_and_the_last_for_later(tmp_path):
    tracks = resolve(read_recording(write_walk(tmp_path / "a.clawrec", seconds=2)))
    assert [tracks.at(ms).position[-1, 0] for ms in (-5000, 10**12)] == [0, 125 * 25]
