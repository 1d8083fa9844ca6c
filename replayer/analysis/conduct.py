"""How an agent behaved in an hour: which tools it tried, and when it idled or kept failing."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Literal

from msgspec import Struct

from replayer.analysis.activity import Span
from replayer.analysis.clock import Clock
from replayer.analysis.commands import Command
from replayer.formats.transcripts.model import Entry, entries_with_ids

IDLE_MS = 600_000
FAILURES_IN_A_ROW = 5


class FirstCall(Struct, array_like=True):
    tool: str
    ms: int
    entry: int


class Failures(Struct, array_like=True):
    of: Literal["tool calls", "requests to the model"]
    count: int
    ms: int
    entry: int


class Conduct(Struct):
    first_calls: list[FirstCall] = []
    idle: list[Span] = []
    failures: list[Failures] = []


def conduct_of(
    entries: Sequence[Entry], action_moments: Iterable[int], clock: Clock, duration: int
) -> Conduct:
    first_calls: dict[str, FirstCall] = {}
    busy = [(ms, ms) for ms in action_moments]
    calls, requests = [], []
    for id, entry in entries_with_ids(entries):
        if entry.response is not None or entry.kind == "error":
            requests.append((entry.kind == "error", id, entry))
        if not (call := entry.call) or not call.name:
            continue
        ms = clock.moment(entry.at)
        first_calls.setdefault(call.name, FirstCall(call.name, max(ms, 0), id))
        if not Command(call).only_waits:
            busy.append((ms, clock.moment(call.ended_at or entry.at)))
        if call.result is not None:
            calls.append((call.failed, id, entry))
    failures = _streaks("tool calls", calls, clock)
    failures += _streaks("requests to the model", requests, clock)
    return Conduct(list(first_calls.values()), _long_gaps(busy, duration), failures)


def _long_gaps(busy: list[Span], duration: int) -> list[Span]:
    gaps, since = [], 0
    for start, end in sorted([*busy, (duration, duration)]):
        if start - since >= IDLE_MS:
            gaps.append((since, start))
        since = max(since, end)
    return gaps


def _streaks(
    of: Literal["tool calls", "requests to the model"],
    attempts: list[tuple[bool, int, Entry]],
    clock: Clock,
) -> list[Failures]:
    streaks = (list(each) for failed, each in groupby(attempts, lambda a: a[0]) if failed)
    return [
        Failures(of, len(streak), max(clock.moment(streak[0][2].at), 0), streak[0][1])
        for streak in streaks
        if len(streak) >= FAILURES_IN_A_ROW
    ]
