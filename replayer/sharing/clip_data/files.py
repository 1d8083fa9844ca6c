from collections.abc import Container, Sequence

from replayer.library.models import Hour
from replayer.library.queries import workspace
from replayer.library.schemas import FileItem
from replayer.sharing.clip_data.bounds import Bounds


def versions_in_range(hour: Hour, start: int, end: int) -> tuple[list[FileItem], list[FileItem]]:
    """The file versions in a range: those whose time is known, and all of them."""
    recorded = Hour.objects.filter(pk=hour.pk, history__isnull=False).exists()
    versions = workspace.versions(hour)
    for version in versions:
        # Changes that were recorded after the hour's end are all dated to that end.
        if recorded and version["t"] == hour.duration / 1000:
            version["t"] += 1
    every = cut(versions, start, end)

    before = hour.agent.hours.filter(number=hour.number - 1, snapshot__isnull=False)
    start_is_known = recorded or before.exists()
    edited = {version["path"] for version in every if version["origin"] == "edit"}
    # Any other start is what the file's first edit found, so only that edit dates it.
    timed = [
        version
        for version in every
        if version["origin"] == "edit"
        or (version["origin"] == "start" and (start_is_known or version["path"] in edited))
    ]
    return timed, every


def cut(versions: Sequence[FileItem], start: int, end: int) -> list[FileItem]:
    """The files as they stood at `start`, then their changes up to `end`, timed from `start`."""
    edited_later = {v["path"] for v in versions if v["origin"] == "edit" and _ms(v) > end}
    opening: dict[str, FileItem] = {}
    changes = []
    for version in versions:
        ms, origin = _ms(version), version["origin"]
        if origin in ("assumed", "snapshot") and version["path"] in edited_later:
            continue  # Both are the file at the hour's end, with that edit in it.
        if origin == "snapshot":
            changes.append(_timed(version, (end - start) / 1000, None))
        elif ms < start:
            opening[version["path"]] = _timed(version, None, None)
        elif ms <= end:
            changes.append(_timed(version, (ms - start) / 1000, version["entry"]))
    return [opening[path] for path in sorted(opening) if opening[path]["blob"]] + changes


def shared_versions(
    hour: Hour, chosen: list[FileItem], bounds: Bounds, entries: Container[int | None]
) -> list[FileItem]:
    """The chosen versions on the hour's clock, without those that the hour no longer holds."""
    stored = workspace.versions(hour)
    blobs = {None, *(version["blob"] for version in stored)}
    # Without one of its changes, a file would be shown as it no longer stood.
    lost = {v["path"] for v in chosen if v["t"] is not None and v["blob"] not in blobs}
    # An edit moves with its call when the clock is corrected.
    times = {(v["entry"], v["blob"]): v["t"] for v in stored}

    def placed(version: FileItem) -> FileItem:
        t, entry = version["t"], version["entry"]
        if t is not None:
            moved = None if entry is None else times.get((entry, version["blob"]))
            t = bounds.clamp(moved or round(bounds.start + t, 3))
        return _timed(version, t, entry if entry in entries else None)

    shared = [placed(v) for v in chosen if v["blob"] in blobs and v["path"] not in lost]
    return sorted(shared, key=_ms)


def _ms(version: FileItem) -> int:
    return -1 if version["t"] is None else round(version["t"] * 1000)


def _timed(version: FileItem, t: float | None, entry: int | None) -> FileItem:
    return FileItem(
        path=version["path"],
        size=version["size"],
        blob=version["blob"],
        t=t,
        origin=version["origin"],
        entry=entry,
    )
