from collections.abc import Iterable, Iterator
from typing import cast

from replayer.formats.deltas import Content
from replayer.formats.history import Change
from replayer.library.blobs import contents, contents_in_turn
from replayer.library.errors import NotFoundError
from replayer.library.models import Hour
from replayer.library.schemas import FileItem, FileOrigin


def versions(hour: Hour) -> list[FileItem]:
    return [
        FileItem(
            path=version.path,
            size=version.size,
            t=None if version.ms is None else version.ms / 1000,
            blob=version.blob or None,
            origin=cast(FileOrigin, version.origin),
            entry=version.entry,
        )
        for version in hour.file_versions.order_by("id")
    ]


def files_at(in_order: Iterable[FileItem], ms: int) -> dict[str, FileItem]:
    latest = {
        version["path"]: version
        for version in in_order
        if version["t"] is None or version["t"] <= ms / 1000
    }
    return {path: latest[path] for path in sorted(latest) if latest[path]["blob"]}


def digest_of(present: dict[str, FileItem], path: str) -> str:
    if path not in present:
        raise NotFoundError("The workspace has no such file at that moment.")
    return present[path]["blob"] or ""


def blob(hour: Hour, digest: str) -> bytes:
    if not hour.file_versions.filter(blob=digest).exists():
        raise NotFoundError("This hour has no such file version.")
    return contents(hour.agent.run_id, [digest])[digest]


def snapshot(hour: Hour) -> dict[str, bytes]:
    digests: dict[str, str] = hour.snapshot or {}
    found = contents(hour.agent.run_id, digests.values())
    return {path: found[digest] for path, digest in digests.items()}


def history(hour: Hour) -> list[Change]:
    changes = hour.history or []
    found = contents(hour.agent.run_id, (digest for _, _, digest in changes if digest))
    return [Change(at, path, found.get(digest)) for at, path, digest in changes]


def with_contents(hour: Hour, versions: Iterable[FileItem]) -> Iterator[Content]:
    """Each different content among the hour's versions, by path and then by time."""
    in_order = sorted(versions, key=lambda version: version["path"])
    paths = {version["blob"]: version["path"] for version in in_order if version["blob"]}
    largest = max((version["size"] for version in in_order), default=0)
    for digest, data in contents_in_turn(hour.agent.run_id, list(paths), largest):
        if data is None:
            raise NotFoundError("This hour has no such file version.")
        yield Content(paths[digest], digest, data)
