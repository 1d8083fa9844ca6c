"""Text that a run's owner has chosen to mask. It is stored in a form that does not spell it out."""

import hashlib
import json
import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import quote

from replayer.formats.secrets.words import MASK, Secret

SHORTEST_TEXT, LONGEST_TEXT = 4, 2000
MOST_TEXTS = 200  # For a run. Each is one more pass over all of its text.


class Spelling(NamedTuple):
    """A text's digest. Its ends and length find the few places that are worth hashing."""

    first: str
    last: str
    length: int
    digest: str

    @classmethod
    def of(cls, text: str) -> "Spelling":
        return cls(text[0].lower()[0], text[-1].lower()[0], len(text), _digest(text))

    def starts_in(self, text: str) -> Iterator[int]:
        ends = f"(?is){re.escape(self.first)}(?=.{{{self.length - 2}}}{re.escape(self.last)})"
        for start in map(re.Match.start, re.finditer(ends, text)):
            if _digest(text[start : start + self.length]) == self.digest:
                yield start


class ChosenText(NamedTuple):
    spellings: tuple[Spelling, ...]  # As typed, and as JSON and URLs escape it.

    @classmethod
    def of(cls, text: str) -> "ChosenText":
        in_json = (json.dumps(text, ensure_ascii=escaped)[1:-1] for escaped in (False, True))
        return cls(tuple(map(Spelling.of, dict.fromkeys([text, *in_json, quote(text, safe="")]))))

    def found_in(self, text: str) -> Iterator[Secret]:
        """Finds the text in any letter case, but never within a mask."""
        found = [(at, at + each.length) for each in self.spellings for at in each.starts_in(text)]
        masks = [mask.span() for mask in MASK.finditer(text)] if found else []
        for start, end in found:
            following = bisect_right(masks, start, key=lambda mask: mask[1])
            if following == len(masks) or masks[following][0] >= end:
                yield Secret(start, end, "text")


def _digest(text: str) -> str:
    return hashlib.sha256(text.casefold().encode(errors="replace")).hexdigest()
