import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import orjson
import zstandard

from benchmarks.bench import Bench
from benchmarks.figures import Figure, milliseconds
from benchmarks.inputs import HEAVY_HOUR


def thirty_hours(bench: Bench) -> Iterator[Figure]:
    agent = bench.inputs.agent
    for path in agent.glob("*/*.*"):
        path.read_bytes()  # Neither side should wait for the disk.
    plain = milliseconds(lambda: _plain_read(agent)) / 1000
    for database in bench.databases:
        ours = bench.site(database).cost("import", agent).seconds
        yield Figure("Import 30 hours, beside the plain read", ours, "s", plain, 0.75, database)


def _plain_read(agent: Path) -> None:
    decompress = zstandard.ZstdDecompressor().decompress
    for path in agent.glob("*/*.clawrec"):
        with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as recording:
            for table in ("checkpoints", "deltas"):
                for (data,) in recording.execute(f"SELECT data FROM {table}"):
                    orjson.loads(decompress(data, 2**17))


def heavy_hour(bench: Bench) -> Iterator[Figure]:
    # One in each delta scheme.
    hours = [bench.inputs.hour(number) for number in (HEAVY_HOUR, HEAVY_HOUR + 10)]
    for database in bench.databases:
        peak = bench.site(database).cost("import", *hours, "--name", "heavy").megabytes
        yield Figure("Import a heavy hour: peak memory", peak, "MB", target=500, on=database)


def growth(bench: Bench) -> Iterator[Figure]:
    """Start-up is taken off both sides, since it would flatter the ratio."""
    database, runs = bench.databases[0], bench.inputs.growth
    site = bench.site(database, runs / "smallest")
    least = min(site.cost("import", runs / "smallest", "--name", name) for name in "abc")
    for name in ("length", "entities", "entries", "files"):
        usual = min(site.cost("import", runs / f"{name}-1", "--name", name + n) for n in "abc")
        large = site.cost("import", runs / f"{name}-10")
        for index, (measure, unit) in enumerate([("time", "s"), ("memory", "MB")]):
            ours, before = large[index] - least[index], usual[index] - least[index]
            yield Figure(
                f"Import ten times the {name}: {measure}", ours, unit, before, 10, database
            )
