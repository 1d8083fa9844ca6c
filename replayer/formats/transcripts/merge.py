"""Compares a newly read session with the stored one, and merges them. Nothing stored is lost."""

from collections import Counter
from collections.abc import Iterator

from replayer.formats.transcripts.copies import with_copies
from replayer.formats.transcripts.entry_ids import agree, content, pair, repeats, with_ids_of
from replayer.formats.transcripts.excerpts import concatenate
from replayer.formats.transcripts.model import Entry, Point, Transcript, thread_of
from replayer.formats.transcripts.selection import interleave
from replayer.formats.transcripts.subagents import nest, only_threads, thread_names

_FROM_THE_MODEL = "assistant", "thinking", "tool"


class DifferentTranscriptError(Exception):
    """Neither transcript is an earlier state of the other."""


class TranscriptMerge:
    """Compares two masked transcripts. The agent and each subagent are compared separately."""

    def __init__(self, stored: Transcript, new: Transcript, *, came_alone: bool) -> None:
        """`came_alone` is true if no subagent's file or fork's parent came with the new one."""
        self._stored, self._new = stored, new
        self._reread = stored.reader_version < new.reader_version
        self._pairs = pair(stored.entries, new.entries)
        if came_alone:
            self._apply_earlier_import()
        self._gains: set[str] = set()  # The threads in which the new transcript has more.
        self._lacks: set[str] = set()
        self._compare_entries()
        self._compare_tokens()

    @property
    def adds(self) -> bool:
        return bool(self._gains) or (self._reread and not self._lacks)

    @property
    def is_shorter(self) -> bool:
        return bool(self._lacks) and not self._gains

    def result(self) -> Transcript:
        stored, new = self._stored, self._new
        if not self._lacks:
            return with_ids_of(stored, new, self._pairs)
        own = only_threads(stored if "" in self._lacks else new, [""])
        if "" in self._lacks & self._gains:
            own = concatenate([own, only_threads(new, [""])])
        kept = self._lacks - self._gains - {""}
        others = only_threads(stored, kept), only_threads(new, thread_names(new) - kept - {""})
        return with_ids_of(stored, interleave([own, *others]))

    def _apply_earlier_import(self) -> None:
        """Applies what an earlier import showed: the file is a subagent's, or opens with a copy."""
        stored, new = self._stored, self._new
        partners = [(stored.entries[old], place) for old, place in self._pairs.items()]
        copies = [
            place for old, place in partners if old.is_copy and not new.entries[place].is_copy
        ]
        is_own = any(not old.subagent for old, _ in partners)
        if new.lineage.subagent and new.lineage.parent == stored.session_id and not is_own:
            self._new = nest(stored, {new.lineage.subagent: new})
        elif copies:
            used = [each.response for each in new.entries[: max(copies) + 1] if not each.subagent]
            responses = max((index + 1 for index in used if index is not None), default=0)
            self._new = with_copies(new, Point(len(used), responses, 0))
        else:
            return
        self._pairs = pair(stored.entries, self._new.entries)

    def _compare_entries(self) -> None:
        old, new = self._stored.entries, self._new.entries
        paired = set(self._pairs.values())
        added = {entry.subagent for place, entry in enumerate(new) if place not in paired}
        missing = {entry.subagent for entry in self._missing()}
        if "" in added & missing and not self._is_fork():
            raise DifferentTranscriptError
        self._gains, self._lacks = set(added), set(missing)
        for before, after in ((old[one], new[other]) for one, other in self._pairs.items()):
            if self._contradicts(before, after):
                raise DifferentTranscriptError
            if _is_ahead(after, before):
                self._gains.add(after.subagent)
            elif _is_ahead(before, after):
                self._lacks.add(after.subagent)
        # With more entries it is the later state, even if it undoes a rewind, say.
        self._lacks -= added - missing
        self._gains -= missing - added

    def _missing(self) -> Iterator[Entry]:
        repeated = repeats(self._stored, self._new, self._pairs)
        end = self._new.entries[-1].at if self._new.entries else 0
        for place, entry in enumerate(self._stored.entries):
            # Past the end of a shorter copy, the same words may well have been said again.
            is_past = entry.at > end and entry.kind in (*_FROM_THE_MODEL, "keep_going")
            if place not in self._pairs and (place not in repeated or is_past):
                yield entry

    def _is_fork(self) -> bool:
        """Whether the new one is another session that has replies in common with the stored one."""
        shared = (self._stored.entries[place] for place in self._pairs)
        is_other = self._stored.session_id != self._new.session_id
        return is_other and any(entry.kind in _FROM_THE_MODEL for entry in shared)

    def _contradicts(self, old: Entry, new: Entry) -> bool:
        if old.is_copy or new.is_copy or (self._reread and old.kind not in _FROM_THE_MODEL):
            return False
        if not (old.call and new.call):
            return bool(old.text and new.text) and not agree(old.text, new.text)
        if old.call.name and new.call.name and not agree(content(old), content(new)):
            return True
        if self._reread or old.call.result is None or new.call.result is None:
            return False
        return not agree(old.call.result, new.call.result)

    def _compare_tokens(self) -> None:
        """A last row may add only the tokens that a response used."""
        old, new = _tokens(self._stored), _tokens(self._new)
        for name in thread_names(self._new) - self._gains - self._lacks:
            thread = thread_of(name)
            if new[thread] > old[thread]:
                self._gains.add(name)
            elif new[thread] < old[thread] and not self._reread:
                self._lacks.add(name)


def _is_ahead(one: Entry, other: Entry) -> bool:
    """Whether `one` is a later, more complete state of the entry than `other`."""
    if one.is_copy or other.is_copy:
        return not other.is_copy
    if not (one.call and other.call):
        return (bool(one.text), one.rewound) > (bool(other.text), other.rewound)
    mine, theirs = (
        (bool(call.name), call.result is not None, len(call.edits) + len(call.subagents))
        for call in (one.call, other.call)
    )
    return mine > theirs


def _tokens(transcript: Transcript) -> Counter[int]:
    """Tokens by thread. Each response adds one more, to count before its usage is known."""
    tokens: Counter[int] = Counter()
    for response in transcript.responses:
        tokens[response.thread] += 1 + response.usage.output + response.usage.input
    return tokens
