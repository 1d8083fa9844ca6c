import os
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import orjson
from websockets.sync.client import connect

from benchmarks.bench import Bench, Site
from benchmarks.figures import Figure
from benchmarks.inputs import HEAVY_HOUR, TYPICAL_HOUR
from replayer.tracks import codec
from replayer.tracks.tracks import Tracks, join


def world_bytes(bench: Bench) -> Iterator[Figure]:
    """Beside the same poses saved by rerun-sdk, a column for each entity."""
    hours = map(bench.inputs.hour, (TYPICAL_HOUR, HEAVY_HOUR))
    site = bench.site(bench.databases[0], *hours).start()
    for kind, number in (("typical", TYPICAL_HOUR), ("heavy", HEAVY_HOUR)):
        messages = list(_world_messages(site, f"/runs/large/agent01/{number}"))
        tracks = join([codec.decode(message.split(b"\n", 1)[1]) for message in messages])
        ours, theirs = sum(map(len, messages)), _rerun_size(tracks, bench.scratch() / "poses.rrd")
        what = f"World bytes of a {kind} hour ({len(tracks):,} poses), beside Rerun"
        yield Figure(what, ours / 1000, "kB", theirs / 1000, 0.05)


def _world_messages(site: Site, hour: str) -> Iterator[bytes]:
    manifest = site.api(f"{hour}/manifest")
    with connect(f"ws://localhost:{site.port}{manifest['socket']}", proxy=None) as socket:
        for number in range(len(manifest["world"]["chunks"])):
            socket.send(orjson.dumps({"want": [f"world/{number}"]}))
            yield socket.recv(decode=False)


def _rerun_size(tracks: Tracks, path: Path) -> int:
    """A column of transforms for each entity, which is Rerun's most compact form."""
    os.environ["CI"] = "true"  # Keeps Rerun from sending usage figures.
    import rerun

    stream = rerun.RecordingStream("benchmark")
    stream.save(path)
    for entity in tracks.ids:
        own = tracks.of(entity)
        positions, quaternions = (np.array(column, np.float32) for column in own.poses())
        stream.send_columns(
            f"world/{entity}",
            indexes=[rerun.TimeColumn("t", duration=own.ms / 1000)],
            columns=rerun.Transform3D.columns(translation=positions, quaternion=quaternions),
        )
    stream.flush()
    stream.disconnect()
    return path.stat().st_size
