"""Reads the session logs of Claude Code, Codex and Kimi Code into one model."""

from collections.abc import Iterable
from io import TextIOWrapper
from itertools import islice
from typing import BinaryIO, TextIO

from replayer.formats.errors import FormatError, refuse_lfs_pointer
from replayer.formats.transcripts.claude import ClaudeReader
from replayer.formats.transcripts.codex import CodexReader
from replayer.formats.transcripts.conversation import Conversation
from replayer.formats.transcripts.kimi import KimiReader, is_from_old_cli
from replayer.formats.transcripts.model import Transcript
from replayer.formats.transcripts.reader import Reader
from replayer.formats.transcripts.rows import Row, SkippedLines, read_rows
from replayer.formats.transcripts.unknown_rows import UnknownRows

__all__ = ["PROGRAM_TITLES", "read_transcript"]


READERS: tuple[type[Reader], ...] = (ClaudeReader, CodexReader, KimiReader)
PROGRAM_TITLES = {reader.program: reader.title for reader in READERS}


def read_transcript(file: BinaryIO, limit: int | None = None) -> Transcript:
    """Reads a transcript of any known program, or `limit` rows. Raises FormatError otherwise."""
    skipped, unknown = SkippedLines(), UnknownRows()
    with as_text(file) as text:
        reader = choose_reader(text)(Conversation(unknown))
        feed(reader, islice(read_rows(text, skipped), limit), skipped, unknown)
    return reader.finish(skipped.warnings() + unknown.warnings())


def as_text(file: BinaryIO) -> TextIO:
    return TextIOWrapper(file, "utf-8-sig", errors="replace", newline="\n")


def feed(
    reader: Reader, rows: Iterable[tuple[int, Row]], skipped: SkippedLines, unknown: UnknownRows
) -> None:
    for line, row in rows:
        unknown.line = line
        try:
            reader.read(row)
        except ValueError as error:
            skipped.add(line, f"unexpected content ({error})")


def choose_reader(text: TextIO) -> type[Reader]:
    first_row = None
    for _, row in read_rows(text, SkippedLines()):
        for reader in READERS:
            if reader.recognises(row):
                return reader
        if is_from_old_cli(row):
            raise FormatError("it is a log of the older kimi-cli; only Kimi Code is supported")
        first_row = first_row or row
    text.seek(0)
    raise FormatError(_why_unreadable(text.read(1024).strip(), first_row))


def _why_unreadable(opening: str, first_row: Row | None) -> str:
    if not opening:
        return "the file is empty"
    refuse_lfs_pointer(opening)
    if opening.startswith("<") or (first_row and "error" in first_row):
        return "it is an error page, not a transcript; download the file again"
    if first_row is None:
        return "it is not UTF-8 text with one JSON object on each line"
    *others, last = PROGRAM_TITLES.values()
    return f"it holds no conversation of {', '.join(others)} or {last}"
