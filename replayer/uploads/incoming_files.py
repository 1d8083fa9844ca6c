"""The client lists what it has, and sends only what the server then asks for."""

import hashlib
import shutil
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Annotated, NotRequired

import msgspec
from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Greatest
from pydantic import Field
from typing_extensions import TypedDict

from replayer.formats import archives
from replayer.formats.errors import FormatError
from replayer.formats.history import blobs_of
from replayer.formats.layouts.allowlist import Role, check_count, is_safe, select
from replayer.formats.masking import Masker
from replayer.importing.summary import Summary, by_reason
from replayer.uploads import UploadError
from replayer.uploads.models import PLAN_UPLOAD, Upload, UploadFile

PART_BYTES = 4 * 2**20
LOOSE = "files"
"""The source folder of the files that are in no archive."""
WRAPPER = "upload"
"""The folder for files that came in none. Its name means nothing in any layout."""


class OfferedFile(TypedDict):
    path: str
    size: Annotated[int, Field(ge=0)]
    modified: NotRequired[
        Annotated[float, Field(description="Lets a later offer resume this one.")]
    ]
    link: NotRequired[Annotated[bool, Field(description="A link in an archive. It is left out.")]]


def begin(upload: Upload, offered: Sequence[OfferedFile], *, keep_destination: bool) -> None:
    """Saves the upload. It replaces an unfinished upload of the same files."""
    if all("modified" in file for file in offered):
        upload.fingerprint = hashlib.sha256(repr(offered).encode()).hexdigest()
    if keep_destination and (earlier := _unfinished_duplicate(upload)):
        upload.name, upload.add_to = earlier.name, earlier.add_to
        upload.agent, upload.new_run = earlier.agent, earlier.new_run
    check_destination(upload)
    try:
        files, left_out = _choose(upload, offered)
        size = sum(file.size for file in files)
        archives.check_size(size)
    except FormatError as error:
        raise UploadError(f"Cannot take this upload: {error}.") from error
    summary = Summary(left_out=by_reason(left_out))
    upload.summary = Masker(()).json(msgspec.to_builtins(summary))
    with transaction.atomic():
        if earlier := _unfinished_duplicate(upload):
            upload.id, upload.created_at = earlier.id, earlier.created_at
            upload.save(force_update=True)
            _recount(upload)
        elif size > shutil.disk_usage(settings.REPLAYER_HOME).free:
            raise UploadError("Cannot take this upload: it is larger than the server's free disk.")
        else:
            upload.save()
            UploadFile.objects.bulk_create(files, batch_size=2000)


def check_destination(upload: Upload) -> None:
    if upload.add_to and not upload.sender.may_manage(upload.add_to):
        raise UploadError(no_longer_yours(upload.add_to.name))


def no_longer_yours(run: str) -> str:
    return f"The run {run} is no longer yours to add to."


def missing(upload: Upload) -> QuerySet[UploadFile]:
    return upload.files.filter(wanted=True, received__lt=F("size")).order_by("number")


def receive(upload: Upload, number: int, offset: int, data: bytes) -> int:
    """Stores a part, which may repeat an earlier one, and returns how much the file now has."""
    file = upload.files.filter(number=number, wanted=True).first()
    if file is None or upload.jobs.exists():
        raise UploadError("The server is not waiting for that file.")
    if len(data) > PART_BYTES:
        raise UploadError(f"A part may hold at most {PART_BYTES >> 20} MiB.")
    if offset > file.bytes_on_disk(upload.folder):
        _recount(upload)
        file.refresh_from_db()
    if offset > file.received or offset + len(data) > file.size:
        raise UploadError(f"The server has {file.received} of that file's {file.size} bytes.")
    _write(upload, file, offset, data)
    upload.files.filter(pk=file.pk).update(received=Greatest("received", offset + len(data)))
    upload.touch()
    return max(file.received, offset + len(data))


@transaction.atomic
def start(upload: Upload) -> None:
    """Queues the import, unless files are missing. The histories may show that more are needed."""
    if not upload.touch() or upload.jobs.exists() or missing(upload).exists():
        return
    check_destination(upload)
    if _recount(upload):
        return
    logs = upload.files.filter(path__iendswith="/workspace.events.jsonl", size__gt=0)
    safe = {blob for log in logs for blob in blobs_of(upload.folder / log.path)}
    blobs = [
        file for file in upload.files.filter(wanted=False) if upload.folder / file.path in safe
    ]
    for blob in blobs:
        blob.wanted = True
    UploadFile.objects.bulk_update(blobs, ["wanted"], batch_size=500)
    if not missing(upload).exists():
        for file in upload.files.filter(wanted=True, size=0):
            _write(upload, file, 0, b"")
        upload.jobs.create(task=PLAN_UPLOAD)


def lost_files(upload: Upload) -> list[UploadFile]:
    files = upload.files.filter(received__gt=0)
    return [file for file in files if file.bytes_on_disk(upload.folder) < file.received]


def _recount(upload: Upload) -> bool:
    """Asks again for the bytes that the disk has lost. Returns whether there were any."""
    lost = lost_files(upload)
    for file in lost:
        file.received = file.bytes_on_disk(upload.folder)
    return bool(UploadFile.objects.bulk_update(lost, ["received"], batch_size=500))


def _unfinished_duplicate(upload: Upload) -> Upload | None:
    unfinished = Upload.objects.filter(owner=upload.owner, jobs=None).exclude(fingerprint="")
    return unfinished.filter(fingerprint=upload.fingerprint).first()


def _choose(
    upload: Upload, offered: Sequence[OfferedFile]
) -> tuple[list[UploadFile], dict[str, str]]:
    """The files to ask for, and the reason for each path that is left out."""
    check_count(len(offered))
    paths = [file["path"] for file in offered]
    title = _folder_name(paths[0]) if paths else ""
    upload.title = Masker(()).text(upload.name or (title if is_safe(title) else WRAPPER))[:200]

    files: list[UploadFile] = []
    left_out = {}
    sources: dict[str, dict[str, UploadFile]] = defaultdict(dict)
    for number, (source, path) in enumerate(_places(paths)):
        file = UploadFile(upload=upload, number=number, size=offered[number]["size"], wanted=True)
        if offered[number].get("link"):
            left_out[path] = "a link, or not a regular file"
        elif "/" in path:
            sources[source][path] = file
        else:
            file.path = f"sources/{source}/{path}"
            files.append(file)
    for source, own in sources.items():
        selection = select(own)
        selection.leave_out_large({path: file.size for path, file in own.items()})
        left_out |= selection.left_out
        for path, taken in selection.taken.items():
            file = own[path]
            file.path, file.wanted = f"sources/{source}/{path}", taken.role != Role.BLOB
            files.append(file)
    if not files:
        raise FormatError("it holds no archive, recording (.clawrec) or transcript (.jsonl)")
    return files, left_out


def _places(paths: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each file's source, and its path there. An archive is a source of its own.

    `run.zip` is an archive that comes whole, and `run.zip/a` a file that the client took from one.
    """
    tops = {path.partition("/")[0] for path in paths}
    opened = {top: number for number, top in enumerate(sorted(tops))}
    for number, path in enumerate(paths):
        top, slash, inner = path.partition("/")
        if not (archives.is_archive(top) and is_safe(top)):
            yield LOOSE, path if slash and len(tops) == 1 else f"{WRAPPER}/{path}"
        elif slash:
            yield f"opened{opened[top]}", f"{archives.stem(top)}/{inner}"
        else:
            yield str(number), path


def _folder_name(path: str) -> str:
    top, slash, _ = path.partition("/")
    return top if slash and not archives.is_archive(top) else archives.stem(top)


def _write(upload: Upload, file: UploadFile, offset: int, data: bytes) -> None:
    path = upload.folder / file.path
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
        with path.open("r+b") as stored:
            stored.seek(offset)
            stored.write(data)
    except OSError as error:
        raise UploadError(f"Cannot store {path.name}: {error.strerror}.") from error
