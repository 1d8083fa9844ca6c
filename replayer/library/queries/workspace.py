from collections.abc import Iterable
from typing import cast

from replayer.formats.history import Change
from replayer.library.batches import batches
from replayer.library.errors import NotFoundError
from replayer.library.models import Blob, Hour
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


def contents(run_id: int, digests: Iterable[str]) -> dict[str, bytes]:
    return {
        blob.digest: blob.content
        for batch in batches(set(digests))
        for blob in Blob.objects.filter(run_id=run_id, digest__in=batch)
    }
