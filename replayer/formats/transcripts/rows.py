"""Splits a JSON Lines file into rows, keeping whatever can be read."""

import json
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import Any, TextIO, TypeVar

import msgspec

Row = dict[str, Any]
T = TypeVar("T")

MAX_WARNINGS = 20
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)

_decode_whole_line = msgspec.json.Decoder(Row).decode
# Slower, but it takes the lone surrogates that real transcripts hold. No database stores NaN.
_decoder = json.JSONDecoder(parse_constant=str)


class SkippedLines:
    def __init__(self) -> None:
        self._first: list[str] = []
        self._more = 0

    def add(self, line: int, reason: str) -> None:
        if len(self._first) < MAX_WARNINGS:
            self._first.append(f"Skipped line {line}: {reason}")
        else:
            self._more += 1

    def warnings(self) -> list[str]:
        return [*self._first, f"Skipped {self._more} more lines"] if self._more else self._first


def read_rows(lines: TextIO, skipped: SkippedLines) -> Iterator[tuple[int, Row]]:
    """Yields each JSON object with its line number, from the top. A line may hold several."""
    lines.seek(0)
    for number, line in enumerate(lines, start=1):
        try:
            yield number, _decode_whole_line(line)
        except (msgspec.DecodeError, RecursionError):
            yield from _salvage(line, number, skipped)


def _salvage(line: str, number: int, skipped: SkippedLines) -> Iterator[tuple[int, Row]]:
    position, end = 0, len(line.rstrip())
    while position < end:
        if line[position].isspace():
            position += 1
            continue
        try:
            row, position = _decoder.raw_decode(line, position)
        except (ValueError, RecursionError):
            skipped.add(number, "not valid JSON, or cut short")
            break
        if not isinstance(row, dict):
            skipped.add(number, "not a JSON object")
            break
        yield number, row


def convert(value: object, shape: type[T]) -> T:
    """Checks part of a row. `12.0` and `"12"` pass for 12, as in files that a script rewrote."""
    return msgspec.convert(value, shape, strict=False)


def epoch_ms(timestamp: object) -> int | None:
    """Reads an ISO 8601 time, which is in UTC unless it says otherwise."""
    if not timestamp:
        return None
    moment = datetime.fromisoformat(str(timestamp))
    if moment.tzinfo is None:
        moment = moment.replace(tzinfo=UTC)
    return (moment - _EPOCH) // _MILLISECOND


def parse_json(value: Any) -> Any:
    """Decodes JSON that a row holds as a string. Anything else comes back as it is."""
    try:
        return _decoder.decode(value)
    except (ValueError, TypeError, RecursionError):
        return value
