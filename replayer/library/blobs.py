"""The contents of a run's workspace files. Whoever changes them holds `lock_run`."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain

import zstandard

from replayer.formats.deltas import Content, applied, as_deltas
from replayer.library.batches import batches
from replayer.library.models import Blob, FileVersion, Hour, Run

_BLOBS_AT_ONCE, _BYTES_AT_ONCE = 200, 16 * 2**20


class NewBlobs:
    """Names and compresses contents when they are added, which needs no lock."""

    def __init__(self) -> None:
        self.digests: dict[bytes, str] = {}
        self._rows: list[Blob] = []

    def add(self, versions: Iterable[tuple[str, bytes | None]]) -> None:
        """Takes paths and contents in time order."""
        new = []
        for path, data in sorted(versions, key=lambda version: version[0]):
            if data is not None and data not in self.digests:
                self.digests[data] = hashlib.sha256(data).hexdigest()
                new.append(Content(path, self.digests[data], data))
        self._rows += (
            Blob(digest=digest, base=base, compressed=_compressed(data))
            for digest, base, data in as_deltas(new)
        )

    def store(self, run: Run) -> None:
        """Stores those that the run lacks."""
        stored: dict[str, str] = {}
        for digests in batches(self.digests.values()):
            stored |= run.blobs.filter(digest__in=digests).values_list("digest", "base")
        bases = {row.base for row in self._rows if row.digest not in stored}
        _make_whole(run, [digest for digest, base in stored.items() if base and digest in bases])
        missing = (
            Blob(run=run, digest=row.digest, base=row.base, compressed=row.compressed)
            for row in self._rows
            if row.digest not in stored
        )
        Blob.objects.bulk_create(missing, batch_size=_BLOBS_AT_ONCE)


def contents(run_id: int, digests: Iterable[str]) -> dict[str, bytes]:
    """Leaves out those that are not stored."""
    found = chain.from_iterable(_read(run_id, batch) for batch in batches(set(digests)))
    return {digest: data for digest, data in found if data is not None}


def contents_in_turn(
    run_id: int, digests: Sequence[str], largest: int
) -> Iterator[tuple[str, bytes | None]]:
    """Yields None for one that is not stored. `largest`, in bytes, bounds what is read at once."""
    for batch in batches(digests, min(_BYTES_AT_ONCE // (largest + 1) + 1, _BLOBS_AT_ONCE)):
        yield from _read(run_id, batch)


def drop_unused_blobs(run: Run) -> None:
    hours = Hour.objects.filter(agent__run=run)
    used = set(FileVersion.objects.filter(hour__in=hours).values_list("blob", flat=True))
    for snapshot, history in hours.values_list("snapshot", "history").iterator():
        used.update((snapshot or {}).values(), (digest for _, _, digest in history or []))
    bases = dict(run.blobs.values_list("digest", "base"))
    unused = bases.keys() - used
    # An unused base must go too: it may hold what was deleted or masked.
    _make_whole(run, [digest for digest in used if bases.get(digest) in unused])
    for batch in batches(unused):
        run.blobs.filter(digest__in=batch).delete()


def _make_whole(run: Run, digests: Sequence[str]) -> None:
    for batch in batches(digests):
        for digest, data in _read(run.pk, batch):
            assert data is not None
            run.blobs.filter(digest=digest).update(base="", compressed=_compressed(data))


def _read(run_id: int, digests: Sequence[str]) -> Iterator[tuple[str, bytes | None]]:
    own = Blob.objects.filter(run_id=run_id).values_list("digest", "base", "compressed")
    wanted = own.filter(digest__in=digests)
    # In one query, so that no base can be deleted in between.
    found = wanted.union(own.filter(digest__in=wanted.values("base")), all=True)
    rows = {digest: (base, compressed) for digest, base, compressed in found}

    @lru_cache(maxsize=1)
    def whole(digest: str) -> bytes:
        return zstandard.decompress(rows[digest][1])

    def content(digest: str) -> bytes:
        base, compressed = rows[digest]
        return applied(whole(base), zstandard.decompress(compressed)) if base else whole(digest)

    return ((digest, content(digest) if digest in rows else None) for digest in digests)


def _compressed(data: bytes) -> bytes:
    return zstandard.compress(data, level=1)
