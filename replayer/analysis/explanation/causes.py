"""Which tool call sent an action. Where that cannot be known, it says why instead."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from replayer.analysis.clock import Clock
from replayer.analysis.explanation.shapes import Cause
from replayer.formats.transcripts.model import Entry, ToolCall

_SLACK_MS = 250
_SIGN_OF_LIFE_MS = 10_000
_FOREVER = 2**62

_FILE_TOOL = re.compile(
    r"(read|write|(multi)?edit|strreplace)(file|mediafile)?|glob|grep|todo\w*"
    r"|apply_patch|view_image|update_plan"
)
_POLLING_TOOLS = frozenset(["write_stdin", "bashoutput", "taskoutput"])
_DETACHES = re.compile(r"&(?<![&>|]&)[ \t]*+(?:$|\)|echo\b|disown\b|sleep\b)", re.MULTILINE)
_WAITS = re.compile(r"\bwait\s*+\Z")
_STILL_RUNNING = re.compile(r"^Process running with session ID (\d+)", re.MULTILINE)


@dataclass(frozen=True)
class _Call:
    entry: int
    start: int
    end: int
    call: ToolCall

    @cached_property
    def polls(self) -> bool:
        return self.call.name.lower() in _POLLING_TOOLS

    @property
    def command(self) -> str:
        return str(self.argument("command") or self.argument("cmd") or "")

    def argument(self, name: str) -> Any:
        return self.call.input.get(name) if isinstance(self.call.input, dict) else None

    @property
    def session(self) -> str | None:
        """Codex's name for a command that outlives its call."""
        found = _STILL_RUNNING.search((self.call.result or "")[:300])
        return found[1] if found else None

    @property
    def detaches(self) -> bool:
        return bool(
            self.argument("run_in_background")
            or "running in background" in (self.call.result or "")[:200]
            or (self.session and not self.polls)
            or (_DETACHES.search(self.command) and not _WAITS.search(self.command[-100:]))
        )


@dataclass
class _Script:
    """Something left running. It is taken to live while there are signs of it."""

    entry: int
    start: int
    end: int


def find_causes(moments: Sequence[int], entries: Sequence[Entry], clock: Clock) -> list[Cause]:
    """A cause for each moment at which the agent acted. The moments are in order."""
    calls = list(_calls(entries, clock))
    running = _running(moments, calls)
    strays = [ms for ms, during in zip(moments, running, strict=True) if _is_stray(during)]
    suspects: list[list[int]] = [[] for _ in moments]
    for script in _scripts(calls, strays):
        for index in _between(moments, script.start, script.end):
            suspects[index].append(script.entry)
    return list(map(_cause, running, suspects))


def _cause(running: Sequence[_Call], scripts: Sequence[int]) -> Cause:
    candidates = sorted({*scripts, *(call.entry for call in running)})
    if not candidates:
        return Cause(entry=None, doubt="no_call")
    if _is_stray(running) or any(entry != running[0].entry for entry in scripts):
        return Cause(entry=None, doubt="background", candidates=candidates)
    if len(running) > 1:
        return Cause(entry=None, doubt="overlap", candidates=candidates)
    return Cause(entry=running[0].entry)


def _is_stray(running: Sequence[_Call]) -> bool:
    return all(call.polls for call in running)


def _calls(entries: Sequence[Entry], clock: Clock) -> Iterator[_Call]:
    """Those that could act. One that never returned ran until the model next answered."""
    for number, entry in enumerate(entries):
        if (call := entry.call) and not _FILE_TOOL.fullmatch(call.name.lower()):
            later = (entries[after] for after in range(number + 1, len(entries)))
            answers = (each.at for each in later if each.response not in (None, entry.response))
            end = call.ended_at or next(answers, _FOREVER)
            yield _Call(number, clock.moment(entry.at), clock.moment(end), call)


def _running(moments: Sequence[int], calls: Sequence[_Call]) -> list[list[_Call]]:
    """The calls under way at each moment, or failing that, those that just missed it."""
    exactly: list[list[_Call]] = [[] for _ in moments]
    nearly: list[list[_Call]] = [[] for _ in moments]
    for call in calls:
        for index in _between(moments, call.start - _SLACK_MS, call.end + _SLACK_MS):
            (exactly if call.start <= moments[index] <= call.end else nearly)[index].append(call)
    return [sure or near for sure, near in zip(exactly, nearly, strict=True)]


def _scripts(calls: Sequence[_Call], strays: Sequence[int]) -> list[_Script]:
    """The signs are a poll, a call that only waits, and an action when no call was running."""
    scripts: list[_Script] = []
    sessions: dict[str, _Script] = {}
    exited: set[int] = set()
    for call in calls:
        if polled := sessions.get(str(call.argument("session_id"))):
            polled.end = call.end + (_SIGN_OF_LIFE_MS if call.session else 0)
            if not call.session:
                exited.add(polled.entry)
        elif call.detaches:
            scripts.append(_Script(call.entry, call.start, call.end + _SIGN_OF_LIFE_MS))
            if call.session:
                sessions[call.session] = scripts[-1]
        elif scripts and scripts[-1].entry not in exited and _only_waits(call):
            scripts[-1].end = max(scripts[-1].end, call.end)

    unfinished = [script for script in scripts if script.entry not in exited]
    explained = {
        index
        for script in scripts
        if script.entry in exited
        for index in _between(strays, script.start, script.end)
    }
    for index, ms in enumerate(strays):
        started = bisect_right(unfinished, ms, key=lambda script: script.start)
        if started and index not in explained:
            latest = unfinished[started - 1]
            latest.end = max(latest.end, ms + _SIGN_OF_LIFE_MS)
    return scripts


def _only_waits(call: _Call) -> bool:
    command = call.command
    return call.polls or (command.startswith("sleep ") and not re.search("curl|python", command))


def _between(moments: Sequence[int], start: int, end: int) -> range:
    return range(bisect_left(moments, start), bisect_right(moments, end))
