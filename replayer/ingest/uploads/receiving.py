"""The client lists what it has, and sends only what the server then asks for."""

import hashlib
import shutil
from collections.abc import Sequence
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
from replayer.formats.layouts.allowlist import Role, Selection, check_count, is_safe, select
from replayer.formats.masking import Masker
from replayer.ingest.models import Job, Upload, UploadFile
from replayer.ingest.summary import Summary, by_reason
from replayer.ingest.uploads import UploadError

PART_BYTES = 4 * 2**20
WRAPPER = "upload"
"""The folder for things that came in none. Its name means nothing in any layout."""


class OfferedFile(TypedDict):
    path: str
    size: Annotated[int, Field(ge=0)]
    modified: NotRequired[
        Annotated[float, Field(description="Lets a later offer resume this one.")]
    ]


def begin(upload: Upload, offered: Sequence[OfferedFile]) -> None:
    """Saves the upload. It takes the place of an unfinished one of the very same files."""
    try:
        files, selection = _choose(upload, [(file["path"], file["size"]) for file in offered])
        size = sum(file.size for file in files)
        archives.check_size(size)
    except FormatError as error:
        raise UploadError(f"Cannot take this upload: {error}.") from error
    summary = Summary(left_out=by_reason(selection.left_out))
    upload.summary = Masker(()).json(msgspec.to_builtins(summary))
    if all("modified" in file for file in offered):
        upload.fingerprint = hashlib.sha256(repr(offered).encode()).hexdigest()
    with transaction.atomic():
        if earlier := _unfinished_twin(upload):
            upload.id, upload.created_at = earlier.id, earlier.created_at
            upload.save(force_update=True)
        elif size > shutil.disk_usage(settings.REPLAYER_HOME).free:
            raise UploadError("Cannot take this upload: it is larger than the server's free disk.")
        else:
            upload.save()
            UploadFile.objects.bulk_create(files, batch_size=2000)


def missing(upload: Upload) -> QuerySet[UploadFile]:
    return upload.files.filter(wanted=True, received__lt=F("size")).order_by("number")


def receive(upload: Upload, number: int, offset: int, data: bytes) -> int:
    """Stores a part, which may repeat an earlier one, and returns how much the file now has."""
    file = upload.files.filter(number=number, wanted=True).first()
    if file is None or upload.jobs.exists():
        raise UploadError("The server is not waiting for that file.")
    if len(data) > PART_BYTES:
        raise UploadError(f"A part may hold at most {PART_BYTES >> 20} MiB.")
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
        Job.objects.create(upload=upload)


def _unfinished_twin(upload: Upload) -> Upload | None:
    unfinished = Upload.objects.filter(owner=upload.owner, jobs=None).exclude(fingerprint="")
    return unfinished.filter(fingerprint=upload.fingerprint).first()


def _choose(
    upload: Upload, offered: Sequence[tuple[str, int]]
) -> tuple[list[UploadFile], Selection]:
    check_count(len(offered))
    tops = [path.partition("/")[0] for path, _ in offered]
    one_folder = len(set(tops)) == 1 and all("/" in path for path, _ in offered)
    title = next((top if one_folder else archives.stem(top) for top in tops), "")
    upload.title = Masker(()).text(upload.name or (title if is_safe(title) else WRAPPER))[:200]

    files, others = [], {}
    for number, (path, size) in enumerate(offered):
        file = UploadFile(upload=upload, number=number, size=size, wanted=True)
        if "/" not in path and archives.is_archive(path) and is_safe(path):
            file.path = f"sources/{number}/{path}"
            files.append(file)
        else:
            others[path if one_folder else f"{WRAPPER}/{path}"] = file
    selection = select(others)
    selection.leave_out_large({path: file.size for path, file in others.items()})
    for path, (role, _) in selection.taken.items():
        file = others[path]
        file.path, file.wanted = f"sources/files/{path}", role != Role.BLOB
        files.append(file)
    if not files:
        raise FormatError("it holds no archive, recording (.clawrec) or transcript (.jsonl)")
    return files, selection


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
