"""The ways of matching: any part of the text, whole words, or a regular expression."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple, Protocol

import re2

from replayer.search.blocks import REST_OF_PASSAGE, OpenedBlock, pattern_for
from replayer.search.errors import SearchError
from replayer.search.passages import HitKind, Passage
from replayer.search.required_text import Required, required_by, tokens_of
from replayer.search.text import Range, excerpt, fold_query, snippet
from replayer.search.vocabulary import Word, is_one_word
from replayer.search.words import is_whole, is_whole_in_utf8

MatchMode = Literal["text", "word", "regex"]

MAX_PROGRAM_SIZE = 20_000
_LONGEST_MARK = 200
# No pattern matches a byte that UTF-8 lacks, so no match runs from one passage into the next.
_WALL = b"\xff"


class Found(NamedTuple):
    snippet: str
    highlights: list[Range]
    find: str
    """What the replay marks in the entry."""
    whole_words: bool


class Matcher(Protocol):
    required: Required
    word: Word | None

    def matching(self, block: OpenedBlock) -> Iterator[int]:
        """The numbers of the passages that match, in order."""

    def count(self, block: OpenedBlock) -> int: ...

    def show(self, block: OpenedBlock, kind: HitKind, number: int) -> Found: ...


def matcher_for(query: str, mode: MatchMode) -> Matcher:
    if mode == "regex" and query:
        return _Regex(query)
    return _Phrase(query.strip(), whole_words=True) if mode == "word" else _Phrase(query)


class _Phrase:
    """Scans the folded text."""

    def __init__(self, query: str, *, whole_words: bool = False) -> None:
        self._query, needle = query, fold_query(query).encode()
        self._whole_words = whole_words and bool(needle)
        self.required = [[needle]]
        self.word = Word(needle, whole_words) if is_one_word(needle) else None
        self._words = pattern_for(needle)
        self._once_a_passage = re.compile(self._words.pattern + REST_OF_PASSAGE.pattern)

    def matching(self, block: OpenedBlock) -> Iterator[int]:
        return block.numbers_at(self._starts(block.folded))

    def count(self, block: OpenedBlock) -> int:
        if self._whole_words:
            return sum(1 for _ in self._starts(block.folded))
        return len(self._once_a_passage.findall(block.folded))

    def show(self, block: OpenedBlock, kind: HitKind, number: int) -> Found:
        """Shows the first form of the passage that holds the query, even across lines."""
        query, whole_words = self._query, self._whole_words
        for lines in 1, len(query.split()):
            passage = Passage(kind, block.text(number, lines), block.places[number])
            if (found := snippet(passage.text, query, whole_words=whole_words))[1]:
                return Found(*found, query, whole_words)
            if (found := snippet(passage.shown(), query, whole_words=whole_words))[1]:
                return Found(*found, query, whole_words)
        return Found(*snippet(block.text(number), ""), query, whole_words)

    def _starts(self, folded: bytes) -> Iterator[int]:
        place = 0
        while match := self._words.search(folded, place):
            if self._whole_words and not is_whole_in_utf8(folded, *match.span()):
                place = match.start() + 1
            elif rest := REST_OF_PASSAGE.match(folded, match.end()):
                yield match.start()
                place = rest.end()
            else:
                return  # Empty text also matches after the last passage.


class _Regex:
    """Scans the text as it was written, a passage at a time, in time linear in its length."""

    def __init__(self, pattern: str) -> None:
        _compile(pattern)  # Alone first, so that an error quotes only what was typed.
        self._regex = _compile(f"(?m){pattern}")
        self.required = required_by(pattern)
        self.word: Word | None = None
        tokens = tokens_of(pattern)
        if ("other", "\\C") in tokens:
            raise SearchError("\\C is not supported, since it can match part of a character.")
        # These can tell a passage's ends from a line's, so they must see each passage alone.
        self._sees_ends = any(
            text in ("\\A", "\\z") or (kind in ("flags", "open") and "m" in text.partition("-")[2])
            for kind, text in tokens
        )

    def matching(self, block: OpenedBlock) -> Iterator[int]:
        if self._sees_ends:
            return (n for n, text in enumerate(block.originals) if self._regex.search(text))
        return self._matching_in_one_pass(block.original)

    def count(self, block: OpenedBlock) -> int:
        return sum(1 for _ in self.matching(block))

    def show(self, block: OpenedBlock, kind: HitKind, number: int) -> Found:
        text = block.text(number)
        start, end = self._regex.search(text).span()
        end = min(end, start + _LONGEST_MARK)

        def later_marks(since: int, until: int) -> Iterator[Range]:
            # One character more is read, so that the cut is not taken for the end of a line.
            for match in self._regex.finditer(text, end, until + 1):
                if match.end() <= until:
                    yield match.start() - since, match.end() - since

        shown = excerpt(text, (start, end), lambda s, u: [(start - s, end - s), *later_marks(s, u)])
        return Found(*shown, text[start:end], is_whole(text, start, end))

    def _matching_in_one_pass(self, original: bytes) -> Iterator[int]:
        """Most passages do not match, and one call of RE2 passes over all of those in a row."""
        text = b"\n" + original.replace(b"\0", b"\n" + _WALL + b"\n")
        number = place = 0
        while match := self._regex.search(text, place):
            start, end = match.span()
            if (wall := text.find(_WALL, start)) < 0:
                return
            number += text.count(_WALL, place, start)
            first, last = text.rfind(_WALL, 0, start) + 2, wall - 1
            # A match that took in an added line break proves nothing.
            if (first <= start and end <= last) or self._regex.search(text[first:last]):
                yield number
            number, place = number + 1, wall + 1


def _compile(pattern: str) -> re2._Regexp:
    options = re2.Options()
    options.case_sensitive, options.never_capture, options.log_errors = False, True, False
    try:
        regex = re2.compile(pattern.encode(errors="replace").decode(), options)
    except re2.error as error:
        raise SearchError(_explain(error.args[0].decode(errors="replace"))) from error
    if regex.programsize > MAX_PROGRAM_SIZE:
        raise SearchError("The regular expression is too large. Use smaller repeat counts.")
    return regex


def _explain(message: str) -> str:
    cause, _, place = message.partition(": ")
    where = f" in “{place}”" if place else ""
    is_unsupported = re.match(r"\(\?<?[=!]|\\[1-9]", place)
    advice = " Lookarounds and backreferences are not supported." if is_unsupported else ""
    return f"The regular expression has a mistake: {cause}{where}.{advice}"
