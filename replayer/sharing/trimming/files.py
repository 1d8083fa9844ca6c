from replayer.library.models import Hour
from replayer.library.reading.footage import WholeHour
from replayer.library.shapes import FileItem


def is_complete(hour: Hour) -> bool:
    """Whether the engine recorded every change with its time."""
    return Hour.objects.filter(pk=hour.pk, history__isnull=False).exists()


def shared_versions(whole: WholeHour, start: int, end: int, entries: range) -> list[FileItem]:
    """The workspace as it stood at `start`, and its edits up to `end`."""
    opening: dict[str, FileItem] = {}
    edits = []
    for version in _known_by(whole, end):
        t, entry = version["t"], version["entry"]
        early = t is None or t < start / 1000
        shared = FileItem(
            path=version["path"],
            size=version["size"],
            blob=version["blob"],
            t=None if early else t,
            origin="start" if early else "edit",
            entry=entry if not early and entry is not None and entry in entries else None,
        )
        if early:
            opening[shared["path"]] = shared
        else:
            edits.append(shared)
    return [opening[path] for path in sorted(opening) if opening[path]["blob"]] + edits


def _known_by(whole: WholeHour, end: int) -> list[FileItem]:
    """Versions that were `assumed` or found in the `snapshot` may date from any later time."""
    hour, versions = whole.hour, whole.versions()
    recorded = is_complete(hour)
    # Changes that were recorded after the hour's end are all dated to that end.
    latest = min(end, hour.duration - 1) if recorded else end
    edits = [v for v in versions if v["origin"] == "edit" and (v["t"] or 0) <= latest / 1000]
    starts = [v for v in versions if v["origin"] == "start"]
    before = hour.agent.hours.filter(number=hour.number - 1, snapshot__isnull=False)
    if not recorded and not before.exists():
        # Such a start is what the file's first edit found there, so it is no older than that edit.
        edited = {edit["path"] for edit in edits}
        starts = [version for version in starts if version["path"] in edited]
    return starts + edits
