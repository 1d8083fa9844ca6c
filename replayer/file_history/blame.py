"""Finds the call that wrote a line, where the line's file version names no call."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from typing_extensions import TypedDict

from replayer.file_history.certainty import by_path, moment_of
from replayer.file_history.line_writers import LineWriters
from replayer.file_history.lines import Line, LineHistory
from replayer.file_history.models import WrittenLines
from replayer.file_history.revisions import Revision
from replayer.file_history.versions import Version
from replayer.formats.transcripts.model import Entry
from replayer.library.models import Agent, Hour
from replayer.server.links import replay_url


class Call(TypedDict):
    t: float
    entry: int
    url: str


class LineCalls:
    def __init__(self, agent: Agent, path: str, revisions: Sequence[Revision]) -> None:
        self._agent, self._revisions = agent, revisions
        self._calls = defaultdict[tuple[int, str | None], dict[int, list[int]]](dict)
        rows = WrittenLines.objects.filter(hour__agent=agent, path=path)
        for hour, blob, calls in rows.values_list("hour__number", "blob", "calls"):
            self._calls[hour, blob].update({number: call for number, *call in calls})

    def call_of(self, line: Line) -> Call | None:
        added = self._revisions[line.added]
        if not (call := self._calls[added["hour"], added["blob"]].get(line.number)):
            return None
        (entry, ms), agent = call, self._agent
        url = replay_url(agent.run.name, agent.name, added["hour"], ms, {"entry": entry})
        return Call(t=ms / 1000, entry=entry, url=url)


def store_written_lines(
    hour: Hour, versions: Sequence[Version], entries: Sequence[Entry], digests: Mapping[bytes, str]
) -> None:
    hour.written_lines.all().delete()
    writers = LineWriters(entries, hour.clock)
    before = hour.agent.hours.filter(number=hour.number - 1, snapshot__isnull=False)
    start_is_known = hour.history is not None or before.exists()
    rows = []
    for path, own in by_path(versions).items():
        if not writers.may_have_written(path):
            continue
        for content, lines, until in _unexplained(hour, own, start_is_known):
            found = writers.of(path, [line.text for line in lines], until)
            calls = [
                (line.number, writer.entry, max(writer.ended, 0))
                for line in lines
                if (writer := found.get(line.text))
            ]
            if calls:
                rows.append(WrittenLines(hour=hour, path=path, blob=digests[content], calls=calls))
    WrittenLines.objects.bulk_create(rows, batch_size=100)


def _unexplained(
    hour: Hour, versions: Sequence[Version], start_is_known: bool
) -> Iterator[tuple[bytes, list[Line], int]]:
    """Each version's new lines that lack a call, and the moment by which they were written."""
    history, seen = LineHistory(), Counter[bytes]()
    for version, after in zip(versions, [*versions[1:], None], strict=True):
        lines, until = history.advance(version.content), moment_of(version, hour.duration)
        seen.update(line.content for line in lines)
        if version.origin == "start":
            # The first edit showed this state, which a command may have made in the meantime.
            if start_is_known or after is None:
                continue
            until = moment_of(after, hour.duration) - 1
        elif version.entry is not None:
            if hour.history is None:
                continue
            # The engine's scan merges calls in quick succession into one change.
            lines = [line for line in lines if seen[line.content] == 1]
        if version.content and lines:
            yield version.content, lines, until
