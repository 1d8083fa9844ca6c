"""Builds a `Transcript` from what a program's reader finds, row by row."""

import string
from collections import defaultdict
from typing import Any

from msgspec.structs import replace

from replayer.formats.errors import FormatError
from replayer.formats.transcripts.content import Content
from replayer.formats.transcripts.copies import with_copies
from replayer.formats.transcripts.edits import relative_path
from replayer.formats.transcripts.harness import split_injected
from replayer.formats.transcripts.model import (
    Entry,
    EntryKind,
    Lineage,
    Point,
    Response,
    ToolCall,
    Transcript,
)
from replayer.formats.transcripts.summaries import summarise
from replayer.formats.transcripts.unknown_rows import UnknownRows

IDLE_CHARACTERS = 20
MAX_RESULT_CHARACTERS = 20_000_000
_DOUBTFUL_LEAP_MS = 300 * 86_400_000
_USUAL_DISORDER_MS = 60_000
_SLIGHT_DISORDER_MS = 100
_LONGEST_SECRET = 8192
_KEY_CHARACTERS = string.ascii_letters + string.digits + "-_.+/="


class Conversation:
    """Builds one agent's entries. They are only appended, so later rows never move one."""

    def __init__(self, unknown: UnknownRows) -> None:
        self.unknown = unknown
        self.lineage = Lineage()
        self.copied: Point | None = None  # A fork's own conversation starts here.
        self.version = ""
        self.session_id = ""
        self.prompt = ""
        self.folder = ""
        self.responses: list[Response] = []
        self.entries: list[Entry] = []
        self._started_at: int | None = None
        self._first_times: list[int] = []
        self._now = 0
        self._stamp: int | None = None  # The current row's own time.
        self._doubted = False
        self._unanswered: defaultdict[str, list[Entry]] = defaultdict(list)
        self._calls: dict[str, ToolCall] = {}
        self._turns: list[int] = []

    @property
    def point(self) -> Point:
        return Point(len(self.entries), len(self.responses), self._now)

    def advance(self, at: int | None) -> None:
        """Moves the clock to a row's time. It never goes back, and untimed rows leave it."""
        self._stamp = at
        if at is None:
            return
        if len(self._first_times) < 3:
            self._first_times.append(at)
            self._start_at(_credible_start(self._first_times))
        if at <= self._now:
            self._doubted = False
        elif at > self._now + _DOUBTFUL_LEAP_MS and not self._doubted:
            self._doubted = True  # One wrong date must not hold the clock for all later rows.
        else:
            self._now, self._doubted = at, False

    def _start_at(self, at: int) -> None:
        if at != self._started_at:
            self._started_at = self._now = at
            for entry in self.entries:
                entry.at, entry.behind = at, 0
                if entry.call and entry.call.ended_at:
                    entry.call.ended_at, entry.call.ended_behind = at, 0
            for response in self.responses:
                response.at = at

    def _behind(self) -> int:
        """How far the row's own time lags the clock. Advances the clock, so that no rows tie."""
        if self._stamp is None or self._now - self._stamp <= _SLIGHT_DISORDER_MS:
            return 0
        self._now += 1
        return self._now - self._stamp

    def add_response(self, response: Response) -> int:
        response.at = self._now
        self.responses.append(response)
        return len(self.responses) - 1

    def add(
        self, kind: EntryKind, text: str, label: str = "", response: int | None = None
    ) -> Entry:
        self.entries.append(Entry(kind, self._now, text, label, response))
        return self.entries[-1]

    def add_model_text(self, kind: EntryKind, text: str, response: int) -> None:
        if text.strip():
            self.add(kind, text, response=response)

    def add_user_message(self, content: Content, label: str = "") -> None:
        """Adds a message in the user's role. With a label, it is the harness's."""
        if content.text.strip() or content.images:
            for own_label, text in split_injected(content.text):
                self.add("harness" if own_label or label else "user", text, own_label or label)
            self.entries[-1].images.extend(content.images)

    def begin_turn(self) -> None:
        self._turns.append(len(self.entries))

    def rewind(self, turns: int) -> None:
        """Marks the last turns as rewound. They stay, since their effects and cost are real."""
        if turns > 0 and self._turns:
            for entry in self.entries[self._turns[-turns:][0] :]:
                entry.rewound = True
            del self._turns[-turns:]

    def add_call(self, call_id: str, name: str, arguments: Any, response: int | None) -> Entry:
        behind = self._behind()
        entry = self.add("tool", "", name, response)
        entry.behind = behind
        entry.call = self._calls[call_id] = ToolCall(name, arguments)
        self._unanswered[call_id].append(entry)
        return entry

    def latest_call(self, call_id: str) -> ToolCall | None:
        return self._calls.get(call_id)

    def start_subagent(self, call_id: str, subagent: str) -> None:
        if (call := self._calls.get(call_id)) and subagent not in call.subagents:
            call.subagents.append(subagent)

    def add_result(self, call_id: str, content: Content, failed: bool) -> Entry:
        """Gives a result to the latest unanswered call with this id, since ids can repeat.

        If there is none, the result gets an entry of its own, whose call has no name.
        """
        if not self._unanswered[call_id]:
            self.add_call(call_id, "", None, None)
        entry = self._unanswered[call_id].pop()
        entry.images.extend(content.images)
        assert entry.call
        entry.call.result = _capped(content.text)
        entry.call.failed = failed
        entry.call.ended_behind = self._behind()
        entry.call.ended_at = self._now
        return entry

    def _mark_idle_replies(self) -> None:
        """The idle rule for programs that have no published one: a few words, and no tool call."""
        visible = [0] * len(self.responses)
        busy = {entry.response for entry in self.entries if entry.kind == "tool"}
        for entry in self.entries:
            if entry.kind == "assistant" and entry.response is not None:
                visible[entry.response] += len(entry.text.strip())
        for index, response in enumerate(self.responses):
            response.idle = index not in busy and 1 <= visible[index] <= IDLE_CHARACTERS

    def finish(self, program: str, warnings: list[str]) -> Transcript:
        if self._started_at is None:
            raise FormatError("; ".join(["no row has a readable time", *warnings[:1]]))
        if program != "claude":  # Its reader applies the published rule.
            self._mark_idle_replies()
        # Left until now because the working folder may be learned late.
        for entry in self.entries:
            if call := entry.call:
                call.edits = [
                    replace(
                        edit,
                        path=relative_path(edit.path, self.folder),
                        moved_to=edit.moved_to and relative_path(edit.moved_to, self.folder),
                    )
                    for edit in call.edits
                ]
                entry.text = summarise(call, self.folder)
        transcript = Transcript(
            program,
            self._started_at,
            self.entries,
            self.responses,
            version=self.version,
            session_id=self.session_id,
            prompt=self.prompt,
            folder=self.folder,
            warnings=warnings,
            lineage=self.lineage,
        )
        return with_copies(transcript, self.copied) if self.copied else transcript


def _credible_start(times: list[int]) -> int:
    """The first row's time, unless the next two rows both contradict it."""
    first, *rest = times
    if len(rest) < 2 or min(rest) - _DOUBTFUL_LEAP_MS <= first <= max(rest) + _USUAL_DISORDER_MS:
        return first
    return rest[0]


def _capped(result: str) -> str:
    if len(result) <= MAX_RESULT_CHARACTERS:
        return result
    # Half a secret would not be recognised when masking, so the cut falls between words.
    safe = MAX_RESULT_CHARACTERS - _LONGEST_SECRET
    kept = result[:safe] + result[safe:MAX_RESULT_CHARACTERS].rstrip(_KEY_CHARACTERS)
    return (
        f"{kept}\n[Cut: this result has {len(result):,} characters, "
        f"and the limit is {MAX_RESULT_CHARACTERS:,}.]"
    )
