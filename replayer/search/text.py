"""Matching without regard to case, spacing or the form of a character, and showing what matched.

The frontend follows the same rules when it highlights a hit in a panel.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from unicodedata import normalize

from replayer.search.words import is_whole

_BEFORE, _LENGTH = 60, 180

Range = tuple[int, int]

_PLAIN = {
    **dict.fromkeys("\u2018\u2019\u201a\u201b\u02bc\u2032", "'"),
    **dict.fromkeys("\u201c\u201d\u201e\u201f", '"'),
    **dict.fromkeys("\u2010\u2012\u2013\u2014\u2015\u2212", "-"),
    **dict.fromkeys("\u00ad\u200b\u2060\ufe0e\ufe0f\ufeff", ""),
    "ı": "i",
}
_VARIANT = re.compile(f"[{''.join(_PLAIN)}]")
_ACCENTS = "\u0300-\u036f\u3099\u309a"
# Chinese and Japanese put no spaces between words, so a line break there stands for none.
_UNSPACED = re.compile("[\u3001-\u30ff\u3400-\u9fff]")
_NEEDLESS_SPACE = re.compile(f" (?:(?<={_UNSPACED.pattern} )|(?={_UNSPACED.pattern}))")


def fold(text: str) -> str:
    """The form of a text that is compared. It never holds bytes 0 to 2, which blocks reserve."""
    folded = " ".join(_plain_form(text).split())
    return folded if folded.isascii() else _NEEDLESS_SPACE.sub("", normalize("NFC", folded))


def fold_query(query: str) -> str:
    """Folds a query, but keeps a space at either end, which tells a word from part of one."""
    return fold(f"|{query}|")[1:-1]


def snippet(text: str, query: str, *, whole_words: bool = False) -> tuple[str, list[Range]]:
    """The text around the first match, and where the matches are in it, in code points."""
    pattern = _pattern(query) if fold_query(query) else None

    def matches(since: int, until: int) -> Iterator[Range]:
        # The characters on either side tell whether a word goes on.
        start = max(since - 1, 0)
        own, place = text[start : until + 1], 0
        plain = _plain_form(own)
        while pattern and (match := pattern.search(plain, place)):
            place = match.start() + 1
            if not whole_words or is_whole(plain, *match.span()):
                place = match.end()
                first, last = (edge + start for edge in _range_of(match, own))
                if since <= first and last <= until:
                    yield first - since, last - since

    return excerpt(text, next(matches(0, len(text)), (0, 0)), matches)


def excerpt(
    text: str, around: Range, marks_between: Callable[[int, int], Iterable[Range]]
) -> tuple[str, list[Range]]:
    """The text around a range, and its marks, which the function counts from its first argument."""
    first, last = around
    start = max(min(first - _BEFORE, len(text) - _LENGTH), 0)
    if start:
        start = text.find(" ", start, start + _BEFORE // 3) + 1 or start
    end = min(start + _LENGTH + last - first, len(text))

    shown = f"{'…' if start else ''}{text[start:end]}{'…' if end < len(text) else ''}"
    ranges: list[Range] = []
    for mark in marks_between(start, end):
        since, until = (edge + bool(start) for edge in mark)
        if ranges and since < ranges[-1][1]:
            since = ranges.pop()[0]
        if since < until:
            ranges.append((since, until))
    return shown, ranges


def _plain_form(text: str) -> str:
    """Each character in its plainest form. All four Turkish i's become one."""
    text = text.replace("\0", " ").replace("\1", " ").replace("\2", " ")
    if text.isascii():
        return text.lower()
    plain = normalize("NFKD", text).casefold().replace("i\u0307", "i")
    return _VARIANT.sub(lambda match: _PLAIN[match[0]], plain)


def _pattern(query: str) -> re.Pattern[str]:
    """A pattern that finds the query in the output of `_plain_form`, whatever its spacing."""
    needle = _plain_form(fold_query(query))
    gap = r"\s*" if _UNSPACED.search(needle) else ""
    letters = (r"\s+" if letter == " " else re.escape(letter) for letter in needle)
    return re.compile(f"{gap.join(letters)}(?![{_ACCENTS}])")


def _range_of(match: re.Match[str], text: str) -> Range:
    return _source_of(match.start(), text), _source_of(match.end() - 1, text) + 1


def _source_of(place: int, text: str) -> int:
    """Maps an index in the output of `_plain_form` back to an index in the text."""
    start = 0
    while len(text) > 1 and not text.isascii():
        half = len(text) // 2
        length = len(_plain_form(text[:half]))
        if place < length:
            text = text[:half]
        else:
            text, place, start = text[half:], place - length, start + half
    return start + min(place, len(text) - 1)
