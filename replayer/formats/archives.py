"""Unpacks what a replay needs from a zip or tar archive, and nothing else."""

import lzma
import os
import re
import shutil
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from replayer.formats.errors import FormatError
from replayer.formats.layouts.allowlist import check_count, select

MAX_BUNDLE_BYTES = 50 * 2**30
MAX_UNPACKED_BYTES = 100 * 2**30
MAX_HEADER_BYTES = 2**20

_SUFFIX = re.compile(r"\.(zip|tar|tgz|tar\.(gz|bz2|xz))\Z", re.IGNORECASE)
_UTF_8 = 0x800  # The flag by which a zip says how a name is encoded.
_DAMAGE = (
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, EOFError),
    *(UnicodeDecodeError, RuntimeError),  # An encrypted zip raises the last.
)


class _Member(NamedTuple):
    name: str
    size: int
    open: Callable[[], IO[bytes] | None] | None  # None for a link or a device.


class _BoundedTarInfo(tarfile.TarInfo):
    """Limits a header's size. `tarfile` reads it into memory whole, whatever size it claims."""

    def _proc_member(self, archive: tarfile.TarFile) -> tarfile.TarInfo:  # The hook for subclasses.
        if not self.isreg() and self.size > MAX_HEADER_BYTES:
            raise FormatError(f"a header is larger than {MAX_HEADER_BYTES >> 20} MiB, the limit")
        return super()._proc_member(archive)  # type: ignore[misc, no-any-return]


def is_archive(name: str) -> bool:
    return _SUFFIX.search(name) is not None


def stem(name: str) -> str:
    """A file's name without its suffix, which for an archive may be double."""
    return (_SUFFIX.sub("", name) if is_archive(name) else Path(name).stem).strip(". ") or "run"


def check_size(size: int) -> None:
    if size > MAX_BUNDLE_BYTES:
        raise FormatError(f"it is larger than {MAX_BUNDLE_BYTES >> 30} GiB, the limit")


def unpack(archive: Path, folder: Path) -> dict[str, str]:
    """Fills `folder`, and returns the paths that were left out, each with its reason."""
    check_size(archive.stat().st_size)
    try:
        if archive.suffix.lower() == ".zip":
            with zipfile.ZipFile(archive, metadata_encoding="latin-1") as zipped:
                return _unpack(_zip_members(zipped), folder)
        _refuse_zeros(archive)
        with tarfile.open(archive, tarinfo=_BoundedTarInfo) as tarred:
            return _unpack(_tar_members(tarred), folder)
    except _DAMAGE as error:
        cause = str(error).partition("\n")[0].rstrip(":") or "it is cut short"
        raise FormatError(f"not a readable archive: {cause}") from error


def _refuse_zeros(archive: Path) -> None:
    """`tarfile` takes zeros for empty LZMA streams, and spends minutes on each gigabyte."""
    with archive.open("rb") as file:
        if not any(file.read(tarfile.BLOCKSIZE)):
            raise FormatError("not a readable archive: it is empty, or its download is unfinished")


def _unpack(members: Iterator[_Member], folder: Path) -> dict[str, str]:
    files: dict[str, _Member] = {}
    left_out = {}
    size = 0
    for count, member in enumerate(members, 1):
        check_count(count)
        size += member.size
        if size > MAX_UNPACKED_BYTES:
            raise FormatError(f"it unpacks to over {MAX_UNPACKED_BYTES >> 30} GiB, the limit")
        name = member.name.replace("\\", "/").removeprefix("./")
        if member.open:
            files[f"{folder.name}/{name}"] = member
        elif not name.endswith("/"):
            left_out[f"{folder.name}/{name}"] = "a link, or not a regular file"

    selection = select(files)
    selection.leave_out_large({path: member.size for path, member in files.items()})
    folder.mkdir(parents=True, exist_ok=True)
    if sum(files[path].size for path in selection.taken) > shutil.disk_usage(folder).free:
        raise FormatError("it unpacks to more than the disk has free")
    for path, member in files.items():  # In the archive's order, in which a tar is read fastest.
        if path in selection.taken and member.open and (content := member.open()):
            (folder.parent / path).parent.mkdir(parents=True, exist_ok=True)
            with content, (folder.parent / path).open("wb") as file:
                shutil.copyfileobj(content, file, 2**20)
    return left_out | selection.left_out


def _zip_members(archive: zipfile.ZipFile) -> Iterator[_Member]:
    for info in archive.infolist():
        # Latin-1 has kept the bytes of a name whose encoding the archive does not state.
        name = _name(info.orig_filename.encode("utf-8" if info.flag_bits & _UTF_8 else "latin-1"))
        regular = not (name.endswith(("/", "\\")) or stat.S_ISLNK(info.external_attr >> 16))
        yield _Member(name, info.file_size, partial(archive.open, info) if regular else None)


def _tar_members(archive: tarfile.TarFile) -> Iterator[_Member]:
    for info in archive:
        reader = partial(archive.extractfile, info) if info.isreg() else None
        yield _Member(_name(os.fsencode(info.name)) + "/" * info.isdir(), info.size, reader)


def _name(raw: bytes) -> str:
    """Decodes a name as UTF-8, which macOS writes without saying so. Other bytes are escaped."""
    # In Shift-JIS, a backslash may be half of a character.
    separator = b"/" if b"/" in raw else b"\\"
    return "/".join(map(_text_or_escapes, raw.split(separator)))


def _text_or_escapes(name: bytes) -> str:
    try:
        return name.decode()
    except UnicodeDecodeError:
        return re.sub(rb"[\x80-\xff\\]", lambda byte: b"%%%X" % byte[0][0], name).decode()
