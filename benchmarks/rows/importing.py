import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import orjson
import zstandard

from benchmarks.bench import Bench, Cost
from benchmarks.figures import Figure, milliseconds
from benchmarks.inputs import HEAVY_HOUR

_GROWTH_ROUNDS = 2


def thirty_hours(bench: Bench) -> Iterator[Figure]:
    agent = bench.inputs.agent
    for path in agent.glob("*/*.*"):
        path.read_bytes()  # Neither side should wait for the disk.
    plain = milliseconds(lambda: _plain_read(agent)) / 1000
    for database in bench.databases:
        ours = bench.site(database).cost("import", agent).seconds
        yield Figure("Import 30 hours, beside the plain read", ours, "s", plain, 0.5, database)


def _plain_read(agent: Path) -> None:
    decompress = zstandard.ZstdDecompressor().decompress
    for path in agent.glob("*/*.clawrec"):
        with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as recording:
            for table in ("checkpoints", "deltas"):
                for (data,) in recording.execute(f"SELECT data FROM {table}"):
                    orjson.loads(decompress(data, 2**17))


def heavy_hour(bench: Bench) -> Iterator[Figure]:
    """Memory is the peak of the largest process."""
    # One in each delta scheme.
    hours = [bench.inputs.hour(number) for number in (HEAVY_HOUR, HEAVY_HOUR + 10)]
    for database in bench.databases:
        peak = bench.site(database).cost("import", *hours, "--name", "heavy").megabytes
        yield Figure("Import a heavy hour: peak memory", peak, "MB", target=500, on=database)


def growth(bench: Bench) -> Iterator[Figure]:
    """Both sides leave out the time and the peak memory of importing a 30-second transcript."""
    database, runs = bench.databases[0], bench.inputs.growth
    site = bench.site(database, runs / "smallest")
    # Not a whole hour: a recording's buffers would be taken off the imports that have none.
    least = site.cost("import", *(runs / "smallest").rglob("session.jsonl")).megabytes

    def cost(run: str) -> Cost:
        task = (
            "-m",
            "benchmarks.in_process",
            "import_seconds",
            str(runs / "smallest"),
            str(runs / run),
        )
        seconds = min(site.python(*task, f"timed-{run}-{n}") for n in range(_GROWTH_ROUNDS))
        return Cost(seconds, site.cost("import", runs / run).megabytes - least)

    for name in ("length", "entities", "entries", "files"):
        usual, large, what = cost(f"{name}-1"), cost(f"{name}-10"), f"Import ten times the {name}"
        yield Figure(f"{what}: time", large.seconds, "s", usual.seconds, 10, database)
        yield Figure(f"{what}: memory", large.megabytes, "MB", usual.megabytes, 10, database)
