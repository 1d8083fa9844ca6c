"""Reads the lines that a transcript gains while its agent is still running."""

from bisect import bisect_left
from contextlib import suppress
from io import SEEK_END, BytesIO
from itertools import islice
from typing import BinaryIO

from replayer.formats.errors import FormatError
from replayer.formats.transcripts import as_text, choose_reader, feed, read_transcript
from replayer.formats.transcripts.conversation import Conversation
from replayer.formats.transcripts.model import Transcript
from replayer.formats.transcripts.reader import Reader
from replayer.formats.transcripts.rows import SkippedLines, read_rows
from replayer.formats.transcripts.unknown_rows import UnknownRows

_OPENING_LINES = 50
_BLOCK_BYTES = 2**17


class GrowingTranscript:
    """One session may span thirty hours, so most of what lies before `since` is passed over."""

    def __init__(self, since: int | None = None) -> None:
        self._since = since
        self._offset = 0
        self._reader: Reader | None = None
        self._unknown = UnknownRows()

    def read(self, file: BinaryIO) -> bool:
        """Takes the whole lines that are new, and says whether there were any."""
        opening, offset = b"", self._offset
        if self._reader is None and self._since is not None:
            opening = b"".join(islice(file, _OPENING_LINES))
            if (offset := _line_before(file, self._since)) <= len(opening):
                opening, offset = b"", 0
        file.seek(offset)
        rest = file.read()
        if not (lines := rest[: rest.rfind(b"\n") + 1]):
            return False
        text, skipped = as_text(BytesIO(opening + lines)), SkippedLines()
        try:
            self._reader = self._reader or choose_reader(text)(Conversation(self._unknown))
        except FormatError:
            return False  # No line has shown yet which program this is.
        feed(self._reader, read_rows(text, skipped), skipped, self._unknown)
        self._offset = offset + len(lines)
        return True

    def so_far(self) -> Transcript | None:
        """Later reads change its entries in place. It has no warnings: an import gives those."""
        with suppress(FormatError):
            return self._reader.finish([]) if self._reader else None
        return None


def _line_before(file: BinaryIO, at: int) -> int:
    """The offset of a line that was written a little before an epoch millisecond, or 0."""

    def is_late(offset: int) -> bool:
        file.seek(offset)
        file.readline()
        try:
            return read_transcript(BytesIO(b"".join(islice(file, 20)))).started_at >= at
        except FormatError:
            return True

    blocks = range(0, file.seek(0, SEEK_END), _BLOCK_BYTES)
    if (block := bisect_left(blocks, True, key=is_late) - 2) <= 0:
        return 0
    file.seek(blocks[block])
    file.readline()
    return file.tell()
