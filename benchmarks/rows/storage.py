"""Exports, a file with many versions, deleting, and a small write behind a long one."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import orjson

from benchmarks.bench import Bench, Cost, Site
from benchmarks.figures import Figure, milliseconds
from benchmarks.inputs.large_hours import FEW_ENTRIES, FILE, MANY_ENTRIES

_SMALL = "entries-20"
_ORDINARY_HOURS = range(1, 7)


def long_export(bench: Bench) -> Iterator[Figure]:
    """Timed inside a process, so that start-up does not flatter the ratio."""
    database, sizes = bench.databases[0], (FEW_ENTRIES, MANY_ENTRIES)
    site = bench.site(database, *(bench.inputs.large_hours / f"entries-{n}" for n in sizes))
    task = "-m", "benchmarks.in_process", "export_seconds"
    few, many = (site.python(*task, f"entries-{n}/agent01/1") for n in sizes)
    yield Figure("Export 200,000 entries, beside 20,000", many, "s", few, 10, database)


def many_versions(bench: Bench) -> Iterator[Figure]:
    """An export's memory leaves out that of exporting 20 entries, which is Python and Django."""
    hours = bench.inputs.large_hours
    for database in bench.databases:
        site = bench.site(database, hours / _SMALL).start()
        least, _ = _export(bench, site, _SMALL)
        # The history takes long to mask, and that is the same on either database.
        for run in ["history", "edits"] if database == bench.databases[-1] else ["edits"]:
            figure = partial(Figure, on=database)
            what = f"2 MB changed 500 times, in the {run}"
            before = _file_megabytes(site)
            import_run = partial(site.cost, "import", hours / run)
            seconds, waited = _behind(site, import_run)
            yield figure(f"{what}: first import", seconds, "s")
            yield figure(f"{what}: a rename's longest wait", waited, "s", target=1.4)
            if database == "sqlite":
                yield figure(f"{what}: stored", _file_megabytes(site) - before, "MB")
            yield figure(f"{what}: import again", import_run().seconds, "s", target=2)
            cost, size = _export(bench, site, run)
            yield figure(f"{what}: export", cost.seconds, "s", target=6)
            yield figure(f"{what}: the export's size", size, "MB", target=37.5)
            memory = cost.megabytes - least.megabytes
            yield figure(f"{what}: the export's memory", memory, "MB", target=37.5)
            history = partial(site.api, f"/runs/{run}/agent01/history/{FILE}")
            yield figure(f"{what}: its history's first answer", milliseconds(history), "ms")
        site.stop()


def deleting(bench: Bench) -> Iterator[Figure]:
    hours = [bench.inputs.hour(number) for number in _ORDINARY_HOURS]
    for database in bench.databases:
        site = bench.site(database, bench.inputs.large_hours / _SMALL).start()
        sizes = [_file_megabytes(site)]
        for what, *command in (
            ("an import", "import", *hours, "--name", "doomed"),
            ("a reindex", "reindex", "doomed"),
            ("a deletion", "delete", "doomed"),
        ):
            _, waited = _behind(site, partial(site.cost, *command))
            yield Figure(f"A rename's longest wait behind {what}", waited, "s", None, 1.4, database)
            sizes.append(_file_megabytes(site))
        if database == "sqlite":
            added, kept = sizes[1] - sizes[0], sizes[-1] - sizes[0]
            what = "Space kept after deleting a run, beside what it took"
            yield Figure(what, kept, "MB", added, 0.05, database)
        site.stop()


def _behind(site: Site, work: Callable[[], Cost]) -> tuple[float, float]:
    """How long the work took, and the longest that a rename took meanwhile, in seconds."""

    def rename(run: str) -> None:
        body, headers = orjson.dumps({"title": "Renamed"}), {"Content-Type": "application/json"}
        reply = site.request(f"/api/v1/runs/{run}", "PATCH", body, headers)
        assert reply.status in (200, 404), reply.body  # The work may have just deleted it.

    rename(_SMALL)  # A server's first request loads its routes.
    waits = [0.0]
    with ThreadPoolExecutor(1) as pool:
        working = pool.submit(work)
        while not working.done():
            for run in site.api("/runs")["items"]:
                waits.append(milliseconds(partial(rename, run["name"])) / 1000)
            time.sleep(0.1)
    return working.result().seconds, max(waits)


def _export(bench: Bench, site: Site, run: str) -> tuple[Cost, float]:
    """The cost of exporting a whole run, and the megabytes written."""
    out = bench.scratch()
    return site.cost("export", run, "--out", out), _megabytes(out.rglob("*.*"))


def _file_megabytes(site: Site) -> float:
    """SQLite's file, with its log."""
    return _megabytes(site.home.glob("library.sqlite3*"))


def _megabytes(files: Iterator[Path]) -> float:
    return sum(path.stat().st_size for path in files) / 1e6
