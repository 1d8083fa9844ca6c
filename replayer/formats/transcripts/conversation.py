"""Builds a `Transcript` from what a program's reader finds, row by row."""

import string
from collections import defaultdict
from typing import Any

from msgspec.structs import replace

from replayer.formats.errors import FormatError
from replayer.formats.transcripts.content import Content
from replayer.formats.transcripts.edits import relative_path
from replayer.formats.transcripts.harness import harness_label
from replayer.formats.transcripts.model import Entry, Kind, Program, Response, ToolCall, Transcript
from replayer.formats.transcripts.summaries import summarise

IDLE_CHARACTERS = 20
MAX_RESULT_CHARACTERS = 20_000_000
_DOUBTFUL_LEAP_MS = 300 * 86_400_000
_USUAL_DISORDER_MS = 60_000
_LONGEST_SECRET = 8192
_KEY_CHARACTERS = string.ascii_letters + string.digits + "-_.+/="


class Conversation:
    """Entries are only ever appended, so more rows never change an entry's id."""

    def __init__(self) -> None:
        self.version = ""
        self.session_id = ""
        self.prompt = ""
        self.folder = ""
        self.responses: list[Response] = []
        self.entries: list[Entry] = []
        self._started_at: int | None = None
        self._first_times: list[int] = []
        self._now = 0
        self._doubted = False
        self._unanswered: defaultdict[str, list[Entry]] = defaultdict(list)

    def advance(self, at: int | None) -> None:
        """Moves the clock to a row's time. It never goes back, and untimed rows leave it."""
        if at is None:
            return
        if len(self._first_times) < 3:
            self._first_times.append(at)
            self._start_at(_credible_start(self._first_times))
        if at > self._now + _DOUBTFUL_LEAP_MS and not self._doubted:
            self._doubted = True  # One wrong date must not hold the clock for all later rows.
        else:
            self._now, self._doubted = max(self._now, at), False

    def _start_at(self, at: int) -> None:
        if at != self._started_at:
            self._started_at = self._now = at
            for entry in self.entries:
                entry.at = at
                if entry.call and entry.call.ended_at:
                    entry.call.ended_at = at

    def respond(self, response: Response) -> int:
        self.responses.append(response)
        return len(self.responses) - 1

    def add(self, kind: Kind, text: str, label: str = "", response: int | None = None) -> Entry:
        self.entries.append(Entry(kind, self._now, text, label, response))
        return self.entries[-1]

    def say(self, kind: Kind, text: str, response: int) -> None:
        """Adds the model's words or thoughts, unless they are blank."""
        if text.strip():
            self.add(kind, text, response=response)

    def hear(self, content: Content, label: str = "") -> None:
        """Adds a message in the user's role: a person's, unless its text or `label` says not."""
        if content.text.strip() or content.images:
            label = harness_label(content.text) or label
            entry = self.add("harness" if label else "user", content.text, label)
            entry.images.extend(content.images)

    def call(self, call_id: str, name: str, arguments: Any, response: int | None) -> Entry:
        entry = self.add("tool", "", name, response)
        entry.call = ToolCall(name, arguments)
        self._unanswered[call_id].append(entry)
        return entry

    def answer(self, call_id: str, content: Content, failed: bool) -> Entry:
        """Gives a result to the latest unanswered call with this id, since ids can repeat.

        If there is none, the result gets an entry of its own, whose call has no name.
        """
        if not self._unanswered[call_id]:
            self.call(call_id, "", None, None)
        entry = self._unanswered[call_id].pop()
        entry.images.extend(content.images)
        assert entry.call
        entry.call.result = _capped(content.text)
        entry.call.failed = failed
        entry.call.ended_at = self._now
        return entry

    def _mark_idle_replies(self) -> None:
        """Applies the rule for programs that have no published one: a few words, and no tool."""
        visible = [0] * len(self.responses)
        busy = {entry.response for entry in self.entries if entry.kind == "tool"}
        for entry in self.entries:
            if entry.kind == "assistant" and entry.response is not None:
                visible[entry.response] += len(entry.text.strip())
        for index, response in enumerate(self.responses):
            response.idle = index not in busy and 1 <= visible[index] <= IDLE_CHARACTERS

    def finish(self, program: Program, warnings: list[str]) -> Transcript:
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
        return Transcript(
            program,
            self._started_at,
            self.entries,
            self.responses,
            version=self.version,
            session_id=self.session_id,
            prompt=self.prompt,
            folder=self.folder,
            warnings=warnings,
        )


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
