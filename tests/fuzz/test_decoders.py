"""The browser's reader of chunks sees what the server's does."""

import json
import shutil
import subprocess
from base64 import b64encode

import msgspec
import numpy as np

from fixtures.writers.recording import RecordingWriter, entity
from replayer.formats.recording import read_recording
from replayer.tracks import codec
from replayer.tracks.resolve import resolve
from tests.support import ROOT, skip_without
from tests.tracks.test_tracks import write_chaos


def states_in_typescript(chunks, moments, script):
    node = shutil.which("node") or skip_without("Node.js")
    bundle = ["tests/sample-chunks.ts", "--bundle", "--platform=node", "--format=esm"]
    esbuild = ROOT / "frontend/node_modules/.bin/esbuild"
    script.write_bytes(subprocess.check_output([esbuild, *bundle], cwd=ROOT / "frontend"))
    questions = [
        {"base64": b64encode(chunk).decode(), "moments": own}
        for chunk, own in zip(chunks, moments, strict=True)
    ]
    printed = subprocess.check_output([node, script], input=json.dumps(questions).encode())
    return map(json.loads, printed.splitlines())


def write_extremes(path):
    """Steps whose differences overflow 32 bits, and then an empty world."""
    with RecordingWriter(path, "B") as recording:
        for tick in range(6):
            far = 2e7 * (-1) ** tick
            recording.sample(tick, tick * 16, [entity(2**32 - 1, (far, -far, 0), role="塔🙂")])
        recording.sample(60, 1000, [])
    return path


def test_both_decoders_give_the_same_state_at_every_moment(rngs, tmp_path, monkeypatch):
    monkeypatch.setattr(codec, "CHANGES_PER_CHUNK", 1)
    paths = [write_extremes(tmp_path / "extremes.clawrec")]
    for rng in rngs(10):
        paths.append(tmp_path / f"{len(paths)}.clawrec")
        write_chaos(paths[-1], rng.choice("AB"), rng.random())
    parts = [part for path in paths for part in codec.split(resolve(read_recording(path)))]
    chunks = list(map(codec.encode, parts))
    moments = [np.union1d(part.ms - 1, part.ms).tolist() for part in parts]

    expected = [
        decoded.at(ms)
        for decoded, own in zip(map(codec.decode, chunks), moments, strict=True)
        for ms in own
    ]
    seen = states_in_typescript(chunks, moments, tmp_path / "sample.mjs")
    for ours, theirs in zip(expected, seen, strict=True):
        positions, quaternions = map(np.ravel, ours.poses())
        assert theirs["ids"] == ours.entity.tolist()
        assert theirs["looks"] == json.loads(
            msgspec.json.encode([ours.looks[i] for i in ours.look])
        )
        assert theirs["positions"] == positions.tolist()
        assert np.allclose(theirs["quaternions"], quaternions)
