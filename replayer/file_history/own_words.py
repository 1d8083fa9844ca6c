"""Chooses what an agent wrote about an hour: its diary's new entries, or else its messages."""

from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest

from replayer.analysis.clock import Clock
from replayer.file_history.diaries import diary_entries, is_diary
from replayer.file_history.line_writers import LineWriters
from replayer.file_history.versions import GAP, Version
from replayer.formats.transcripts.model import Entry, entries_with_ids
from replayer.library.models import Hour
from replayer.library.schemas import OwnWords, Quote

_MOST_FROM_DIARY = 4
_MOST_MESSAGES = 2
_MOST_LINES = 500  # The last ones that a diary gained.
_LONGEST_TEXT = 400
_LONGEST_LINE = 20_000


def own_words(hour: Hour, versions: Sequence[Version], entries: Sequence[Entry]) -> OwnWords | None:
    if added := list(_diary_quotes(hour, versions, entries)):
        quotes = _longest(added, _MOST_FROM_DIARY)
        return OwnWords(source="diary", quotes=quotes, more=len(added) - len(quotes))
    if quotes := _longest(_messages(entries, hour.clock), _MOST_MESSAGES):
        return OwnWords(source="messages", quotes=quotes, more=0)
    if quotes := _longest(_chat(hour), _MOST_MESSAGES):
        return OwnWords(source="chat", quotes=quotes, more=0)
    return None


def _longest(quotes: Iterable[Quote], count: int) -> list[Quote]:
    """The longest few that differ, in their first order, and cut to length."""
    distinct: dict[tuple[str, str], Quote] = {}
    for quote in quotes:
        distinct.setdefault((quote["text"], quote["detail"]), quote)
    kept = nlargest(count, distinct, lambda texts: len("".join(texts).encode(errors="replace")))
    return [
        {**quote, "text": _cut(quote["text"]), "detail": _cut(quote["detail"])}
        for texts, quote in distinct.items()
        if texts in kept
    ]


def _cut(text: str) -> str:
    # Postgres stores neither a NUL nor half of a surrogate pair.
    text = " ".join(text.replace("\0", " ").encode(errors="replace").decode().split())
    return text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT].rstrip()}…"


def _diary_quotes(
    hour: Hour, versions: Sequence[Version], entries: Sequence[Entry]
) -> Iterator[Quote]:
    starts = {version.path: version for version in versions if version.ms is None}
    ends = {version.path: version for version in versions}
    diaries = [end for end in ends.values() if end.content and is_diary(end.path, end.content)]
    writers = LineWriters(entries if diaries else [], hour.clock)
    for end in diaries:
        start, lines = starts.get(end.path), _lines(end)
        is_start_known = start is None or start.origin != "assumed"
        old = {GAP, *(_lines(start) if start and is_start_known else ())}
        new = [(n, line) for n, line in enumerate(lines, 1) if line not in old][-_MOST_LINES:]
        written = writers.of(end.path, [line for _, line in new], hour.duration)
        # Without the hour before, only a call shows that a line is new. A first hour has no before.
        if not is_start_known and (written or hour.number > 1):
            new = [(number, line) for number, line in new if line in written]
        for found in diary_entries(end.path, new):
            writer = written.get(lines[found.line - 1])
            ms = writer.ended if writer else hour.duration if end.ms is None else end.ms
            yield Quote(
                text=found.text,
                detail=found.detail,
                t=max(ms, 0) / 1000,
                entry=writer.entry if writer else None,
                path=end.path,
                line=found.line,
            )


def _lines(version: Version) -> list[str]:
    text = (version.content or b"").decode("utf-8-sig", errors="replace")
    return [line[:_LONGEST_LINE].removesuffix("\r") for line in text.split("\n")]


def _messages(entries: Sequence[Entry], clock: Clock) -> Iterator[Quote]:
    for id, entry in entries_with_ids(entries):
        if (
            entry.kind == "assistant"
            and entry.text.strip()
            and not (entry.subagent or entry.rewound)
        ):
            yield Quote(
                text=entry.text, detail="", t=max(clock.moment(entry.at), 0) / 1000, entry=id
            )


def _chat(hour: Hour) -> Iterator[Quote]:
    for message in hour.recording.log.chat if hour.recording and hour.messages_sent else ():
        if message.name == hour.player_name:
            yield Quote(text=message.text, detail="", t=message.ms / 1000, entry=None)
