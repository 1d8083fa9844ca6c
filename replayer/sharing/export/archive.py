import time
from collections.abc import Iterable, Iterator
from io import RawIOBase
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from replayer.sharing.export.data import File


class _WriteBuffer(RawIOBase):
    """A stream that cannot seek, so that `ZipFile` never goes back to bytes already sent."""

    def __init__(self) -> None:
        self._written = bytearray()

    def write(self, data: Any) -> int:
        self._written += data
        return len(data)

    def drain(self) -> bytes:
        data, self._written = bytes(self._written), bytearray()
        return data


def zipped(files: Iterable[File], folder: str) -> Iterator[bytes]:
    buffer = _WriteBuffer()
    with ZipFile(buffer, "w") as archive:
        for name, content in files:
            member = ZipInfo(f"{folder}/{name}", time.gmtime()[:6])
            member.external_attr = 0o100644 << 16  # A web server must be able to read it.
            archive.writestr(member, content, ZIP_DEFLATED)
            yield buffer.drain()
    yield buffer.drain()
