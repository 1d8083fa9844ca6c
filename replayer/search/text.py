"""Matching without regard to case, and showing what matched."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate

_BEFORE, _LENGTH = 60, 180

Range = tuple[int, int]


def fold(text: str) -> str:
    """Each character folds on its own. Turkish pairs its i's otherwise, so all four are one."""
    return text.replace("İ", "i").replace("ı", "i").casefold()


def snippet(text: str, query: str) -> tuple[str, list[Range]]:
    """The text around the first match, and where the matches are in it, in code points."""
    folded, needle = fold(text), fold(query)
    # A character may fold to several, as ß does.
    offsets: Sequence[int] = range(len(text) + 1)
    if len(folded) != len(text):
        offsets = list(accumulate(map(len, map(fold, text)), initial=0))

    first = bisect_right(offsets, max(folded.find(needle), 0)) - 1
    start = max(min(first - _BEFORE, len(text) - _LENGTH), 0)
    if start:
        start = text.find(" ", start, start + _BEFORE // 3) + 1 or start
    end = min(start + _LENGTH + len(needle), len(text))

    opening, closing = "…" if start else "", "…" if end < len(text) else ""
    shift = len(opening) - start
    matches = re.compile(re.escape(needle)).finditer(folded, offsets[start], offsets[end])
    ranges: list[Range] = []
    for match in matches if needle else ():
        since = bisect_right(offsets, match.start()) - 1 + shift
        if ranges and since < ranges[-1][1]:
            since = ranges.pop()[0]
        ranges.append((since, bisect_left(offsets, match.end()) + shift))
    return f"{opening}{text[start:end]}{closing}", ranges
