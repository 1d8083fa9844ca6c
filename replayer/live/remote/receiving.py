"""Keeps the server's copy of a sender's folder."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

import msgspec
from django.conf import settings
from django.db.models import F
from django.utils import timezone

from replayer.formats import archives
from replayer.formats.errors import FormatError
from replayer.formats.layouts.allowlist import is_safe
from replayer.formats.masking import Masker
from replayer.formats.recording import mirror
from replayer.home import exclusively
from replayer.importing.planning import slug
from replayer.library.access import Visitor
from replayer.library.models import Run
from replayer.live.models import Feed
from replayer.live.remote.batch import Batch, FeedState, Part, checksum, is_recording
from replayer.uploads import UploadError
from replayer.uploads.incoming_files import no_longer_yours
from replayer.uploads.run_names import free_names

MOST_FEEDS_AT_ONCE = 4
"""For each user. The server follows each in a process of its own."""

_SQLITE_SUFFIXES = "-journal", "-wal", "-shm"


def open_feed(sender: Visitor, name: str) -> FeedState:
    title = Masker(()).text(name)[:200]
    if (feed := Feed.objects.filter(owner=sender.user, title=title).first()) is None:
        names = free_names(slug(title, "run"))
        run = next(each for each in names if not Feed.objects.filter(run_name=each).exists())
        feed = Feed.objects.create(owner=sender.user, title=title, run_name=run)
    _check_allowed(feed, sender)
    Feed.objects.filter(pk=feed.pk).update(heard_at=timezone.now())
    state = FeedState(id=feed.id, url=f"/runs/{quote(feed.run_name)}", files={}, recordings={})
    with _changing(feed):
        for file in filter(Path.is_file, list(feed.mirror.rglob("*"))):
            if is_recording(path := file.relative_to(feed.mirror).as_posix()):
                state["recordings"][path] = mirror.last_rowids(file)
            elif not _belongs_to_recording(path):
                state["files"][path] = (size := file.stat().st_size), checksum(file, size)
    return state


def receive(feed: Feed, sender: Visitor, body: bytes) -> bool:
    """Stores a batch. False if it does not continue what is here."""
    _check_allowed(feed, sender)
    batch = _decode(body)
    if len(body) > shutil.disk_usage(settings.REPLAYER_HOME).free:
        raise UploadError("The server's disk is full.")
    with _changing(feed):
        archives.check_size(feed.size + len(body))
        for path in batch.removed:
            _remove(feed.mirror, feed.mirror / path)
        accepted = all(_write(feed.mirror / part.path, part) for part in batch.parts) and all(
            mirror.add_rows(_with_folder(feed.mirror / path), rows)
            for path, rows in batch.recordings.items()
        )
    now = timezone.now()
    until = now + Feed.FOLLOWED_FOR if batch.is_up_to_date else F("followed_until")
    Feed.objects.filter(pk=feed.pk).update(
        size=F("size") + len(body), heard_at=now, followed_until=until
    )
    return accepted


def _check_allowed(feed: Feed, sender: Visitor) -> None:
    run = Run.objects.filter(name=feed.run_name).first()
    if run and not sender.may_manage(run):
        raise UploadError(no_longer_yours(run.name))
    followed = Feed.objects.filter(owner=feed.owner_id, followed_until__gt=timezone.now())
    if followed.exclude(pk=feed.pk).count() >= MOST_FEEDS_AT_ONCE:
        raise UploadError(f"You are already sending {MOST_FEEDS_AT_ONCE} runs, the limit.")


def _decode(body: bytes) -> Batch:
    try:
        batch = msgspec.msgpack.decode(body, type=Batch)
    except (msgspec.DecodeError, RecursionError, UnicodeDecodeError) as error:
        raise UploadError(f"That is not a batch from `replayer watch`: {error}") from error
    files = [*batch.removed, *(part.path for part in batch.parts)]
    if not all(map(is_safe, [*files, *batch.recordings])):
        raise UploadError("A path leads outside the run's folder.")
    if any(map(_belongs_to_recording, files)) or not all(map(is_recording, batch.recordings)):
        raise UploadError("Recordings, and nothing else, are sent as rows.")
    return batch


def _belongs_to_recording(path: str) -> bool:
    return any(is_recording(path.lower().removesuffix(suffix)) for suffix in _SQLITE_SUFFIXES)


@contextmanager
def _changing(feed: Feed) -> Iterator[None]:
    try:
        feed.mirror.mkdir(parents=True, exist_ok=True)
        with exclusively(feed.lock_file):
            feed.lock_file.touch()
            yield
    except FormatError as error:
        raise UploadError(f"Cannot take this run: {error}.") from error
    except OSError as error:
        raise UploadError(f"Cannot store this run: {error.strerror}.") from error


def _write(path: Path, part: Part) -> bool:
    if not 0 <= part.offset <= (path.stat().st_size if path.exists() else 0):
        return False
    with _with_folder(path).open("ab") as file:
        file.truncate(part.offset)
        file.write(part.data)
    return True


def _remove(top: Path, path: Path) -> None:
    """Also removes folders that this empties, since a file may take the name of one."""
    path.unlink(missing_ok=True)
    for folder in path.parents:
        if folder == top or folder.name == "workspace" or not folder.is_dir():
            return
        if any(folder.iterdir()):
            return
        folder.rmdir()


def _with_folder(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path
