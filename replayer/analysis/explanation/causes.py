"""Which tool call sent an action. Where that cannot be known, it says why instead."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

from replayer.analysis.alignment import Alignment
from replayer.analysis.clock import Clock
from replayer.analysis.commands import Command, commands_in
from replayer.analysis.explanation.schemas import Cause, UncertainReason
from replayer.formats.transcripts.model import Entry, entries_with_ids

_SLACK_MS = 250
_SIGN_OF_LIFE_MS = 10_000
_FOREVER = 2**62


@dataclass(frozen=True)
class _Call:
    entry: int
    start: int
    end: int
    command: Command


@dataclass
class _Script:
    """A process that a call left running. It is assumed to run while there are signs of it."""

    entry: int
    start: int
    end: int


def find_causes(
    moments: Sequence[int], entries: Sequence[Entry], alignment: Alignment
) -> list[Cause]:
    """A cause for each moment at which the agent acted. The moments are in order."""
    calls = list(_calls(entries, alignment.clock))
    windows = [alignment.window(ms) for ms in moments]
    # Scripts are detected from the clock's best guess. Only the whole window rules a call out.
    guesses = [min(max(ms, start), end) for ms, (start, end) in zip(moments, windows, strict=True)]
    likeliest = _running([(ms, ms) for ms in guesses], calls)
    possible = _running(windows, calls) if alignment.sync_points else likeliest
    uncalled = {
        ms: _is_uncalled(maybe)
        for ms, likely, maybe in zip(moments, likeliest, possible, strict=True)
        if _is_uncalled(likely)
    }
    running_scripts: list[list[int]] = [[] for _ in moments]
    for script in _scripts(calls, uncalled):
        for index in _between(moments, script.start, script.end):
            running_scripts[index].append(script.entry)
    return list(map(_cause, possible, likeliest, running_scripts))


def _cause(possible: Sequence[_Call], likeliest: Sequence[_Call], scripts: Sequence[int]) -> Cause:
    candidates = list(dict.fromkeys([*scripts, *(call.entry for call in possible)]))
    if not candidates:
        return Cause(entry=None, doubt="no_call")
    senders = [call.entry for call in possible if call.command.reaches_world]
    if not senders or any(entry != senders[0] for entry in scripts):
        return Cause(entry=None, doubt="background", candidates=candidates)
    if len(senders) > 1:
        doubt: UncertainReason = "overlap" if len(possible) == len(likeliest) else "clock"
        return Cause(entry=None, doubt=doubt, candidates=candidates)
    return Cause(entry=senders[0])


def _is_uncalled(running: Sequence[_Call]) -> bool:
    return not any(call.command.reaches_world for call in running)


def _calls(entries: Sequence[Entry], clock: Clock) -> Iterator[_Call]:
    """The calls that could act. One that never returned ran until the model next answered."""
    ids = [id for id, _ in entries_with_ids(entries)]
    for place, entry, command in commands_in(entries):
        later = (entries[after] for after in range(place + 1, len(entries)))
        answers = (
            each.at
            for each in later
            if each.response not in (None, entry.response) and each.subagent == entry.subagent
        )
        end = command.call.ended_at or next(answers, _FOREVER)
        yield _Call(ids[place], clock.moment(entry.at), clock.moment(end), command)


def _running(windows: Sequence[tuple[int, int]], calls: Sequence[_Call]) -> list[list[_Call]]:
    """The calls under way in each window, or failing that, those that just missed it."""
    latest_ends = list(accumulate((call.end for call in calls), max))
    starts = [call.start for call in calls]

    def during(start: int, end: int) -> list[_Call]:
        near = calls[bisect_left(latest_ends, start) : bisect_right(starts, end)]
        return [call for call in near if call.end >= start]

    return [during(*each) or during(each[0] - _SLACK_MS, each[1] + _SLACK_MS) for each in windows]


def _scripts(calls: Sequence[_Call], uncalled: Mapping[int, bool]) -> list[_Script]:
    """The background scripts, and how long each ran.

    Signs of a script are a poll, a call that only waits, and an action while no call was running.
    `uncalled` maps the moment of each such action to whether that is certain. An uncertain one can
    extend a script's run, but cannot revive a script that has ended.
    """
    scripts: list[_Script] = []
    sessions: dict[str, _Script] = {}
    exited: set[int] = set()
    for call in calls:
        if polled := sessions.get(str(call.command.argument("session_id"))):
            polled.end = call.end + (_SIGN_OF_LIFE_MS if call.command.session else 0)
            if not call.command.session:
                exited.add(polled.entry)
        elif call.command.detaches:
            scripts.append(_Script(call.entry, call.start, call.end + _SIGN_OF_LIFE_MS))
            if call.command.session:
                sessions[call.command.session] = scripts[-1]
        elif scripts and scripts[-1].entry not in exited and call.command.only_waits:
            scripts[-1].end = max(scripts[-1].end, call.end)

    unfinished = [script for script in scripts if script.entry not in exited]
    moments = list(uncalled)
    explained = {
        index
        for script in scripts
        if script.entry in exited
        for index in _between(moments, script.start, script.end)
    }
    for index, ms in enumerate(moments):
        started = bisect_right(unfinished, ms, key=lambda script: script.start)
        if started and index not in explained:
            latest = unfinished[started - 1]
            if uncalled[ms] or ms <= latest.end:
                latest.end = max(latest.end, ms + _SIGN_OF_LIFE_MS)
    return scripts


def _between(moments: Sequence[int], start: int, end: int) -> range:
    return range(bisect_left(moments, start), bisect_right(moments, end))
