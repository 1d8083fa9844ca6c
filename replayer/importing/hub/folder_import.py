"""Imports a hub folder an hour at a time, so that the disk holds two hours at most."""

import shutil
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from multiprocessing.pool import AsyncResult, ThreadPool
from pathlib import Path

from msgspec.structs import replace

from replayer.formats.layouts.allowlist import Role, Selection, hour_number, select
from replayer.importing.files import InputError, errors_name_file
from replayer.importing.hub.client import HubFolder, UnreachableError
from replayer.importing.many_hours import import_hours
from replayer.importing.one_hour import Outcome
from replayer.importing.planning import Plan, PlannedHour
from replayer.importing.rearrange import rearrange
from replayer.importing.summary import summarise
from replayer.importing.terminal import Report
from replayer.library.models import Hour

Planner = Callable[[list[Path]], Plan]

_DOWNLOADS_AT_ONCE = 4


@dataclass(frozen=True)
class _Batch:
    paths: list[str]
    copy: Path
    hub_hash: str = ""  # Only for an hour's folder.


def import_from_hub(address: str, plan: Planner, scratch: Path, report: Report) -> None:
    try:
        folder = HubFolder(address, report.warn)
        with errors_name_file(address):
            files = folder.list_files()
            selection = select(files)
        hours, rest = _by_hour(selection)
        if not (hours or rest):
            raise InputError(f"{address}: found no recording, transcript or workspace")

        expected, skipped, batches = Plan(left_out=selection.left_out), [], []
        for index, (name, paths) in enumerate(hours.items()):
            hub_hash = folder.hash_of(name, map(files.__getitem__, paths))
            batch = _Batch(paths, scratch / f"hour{index}", hub_hash)
            hour = _plan_from_paths(folder, batch, plan)
            expected.hours.append(hour)
            if _is_stored(hour, hub_hash):
                skipped.append(Outcome(hour.label, "unchanged", hour.url))
            else:
                batches.append(batch)
        if rest:
            batches.append(_Batch(rest, scratch / "rest"))

        report.begin(summarise(expected), [])
        for outcome in skipped:
            report.add(outcome)
        report.follow(_import(folder, batches, plan), len(batches))
    except InputError as error:
        report.add(Outcome("", "failed", error=str(error)))


def _by_hour(selection: Selection) -> tuple[dict[str, list[str]], list[str]]:
    """The files of each hour folder in order, and the rest, which only make sense together."""
    hours: dict[tuple[str, int, str], list[str]] = defaultdict(list)
    rest: dict[str, Role] = {}
    for path, (role, agent_folder) in selection.taken.items():
        if agent_folder and (number := hour_number(agent_folder)):
            hours[agent_folder.rpartition("/")[0], number, agent_folder].append(path)
        else:
            rest[path] = role
    holds_a_run = set(rest.values()) - {Role.MANIFEST}
    return {key[2]: hours[key] for key in sorted(hours)}, list(rest) if holds_a_run else []


def _plan_from_paths(folder: HubFolder, batch: _Batch, plan: Planner) -> PlannedHour:
    """Plans an hour before downloading it. Only paths matter, so empty files are enough."""
    with errors_name_file(folder.address):
        for path in batch.paths:
            folder.local_path(path, batch.copy).touch()
    planned = plan([batch.copy / folder.place])
    shutil.rmtree(batch.copy)
    if not planned.hours:
        raise InputError(" ".join(planned.errors))
    return planned.hours[0]


def _is_stored(planned: PlannedHour, hub_hash: str) -> bool:
    """Whether the library's hour came from the very files that the hub has now."""
    hours = Hour.objects.filter(agent__run__name=planned.run, agent__name=planned.agent)
    return hours.filter(number=planned.number, hub_hash=hub_hash).exists()


def _import(folder: HubFolder, batches: list[_Batch], plan: Planner) -> Iterator[Outcome]:
    # Unlike an executor's, this pool's threads do not hold up Ctrl+C while they wait.
    with ThreadPool(_DOWNLOADS_AT_ONCE) as pool:
        downloads: Iterator[AsyncResult[list[None]]] = (
            pool.map_async(partial(folder.download, copy=batch.copy), batch.paths, chunksize=1)
            for batch in batches
        )
        coming = next(downloads, None)
        for batch in batches:
            current, coming = coming, next(downloads, None)
            assert current
            try:
                current.get()
            except UnreachableError:
                raise
            except InputError as error:
                yield Outcome("", "failed", error=str(error))
            else:
                planned = plan([batch.copy / folder.place])
                rearrange(planned)
                yield from (Outcome("", "failed", error=error) for error in planned.errors)
                hours = [replace(hour, hub_hash=batch.hub_hash) for hour in planned.hours]
                yield from import_hours(hours)
            shutil.rmtree(batch.copy, ignore_errors=True)
