"""What the finders of secrets have in common."""

import re
import string
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import re2

UUID = r"[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
# A UUID from its first dash, eight characters in.
UUID_TAIL = re.compile(r"-[0-9a-fA-F]{4}-[0-9a-fA-F]{4}-[0-9a-fA-F]{4}-[0-9a-fA-F]{12}")
HASH_OR_UUID = re.compile(rf"{UUID}|[0-9a-fA-F]+")
MASK = re.compile(r"\[(?:masked:[a-z-]+|user)\]")

_KEY_BYTES = f"{string.ascii_letters}{string.digits}_-.+/=".encode()
_AS_W = bytes(ord("w" if byte in _KEY_BYTES else " ") for byte in range(256))
_LONG_WORD = b"w" * 20
# An escaped newline, a URL's escape or a colour code ends in letters, which are no part of a word.
_END_OF_ESCAPE = re.compile(r"(?<=\\)[nrt]|(?<=%)[23][0-9A-F]|(?<=[\[;])\d\d?m")
_SWITCH = re.compile(r"(?<=[a-z])[A-Z0-9]|(?<=[A-Z])[0-9]|(?<=[0-9])[A-Za-z]")
_PLACEHOLDER = re.compile(
    r"""\A(?:[$%](?:[({]|[A-Za-z_]\w*+(?![^\s/:%."'])|\d\Z)|[{<\[(]|\\[($]|\.\.\.|…)"""
    r"|\$[({]|\{[\w.]*\}|\{\{|\*\*\*|\[masked:text\]|\.\.\.\Z|…\Z"
    r"|(?i:\A(?:your(?![a-z])|yourpass|x{3,}\Z|(?:redacted|placeholder|example|todo)\Z)|[_-]here\Z)"
)


class Secret(NamedTuple):
    start: int
    end: int
    kind: str


class Literals:
    """Finds which of several short ASCII texts occur, in one pass."""

    def __init__(self, literals: Iterable[str]) -> None:
        self._set = re2.Set.SearchSet()
        for literal in literals:
            self._set.Add(re2.escape(literal))
        self._set.Compile()

    def found_in(self, text: bytes) -> list[int]:
        """Their indexes, in no order."""
        return self._set.Match(text) or []


def as_ascii(text: str) -> bytes:
    """One byte for each character, so that offsets hold for the text too."""
    return text.encode("ascii", errors="replace")


def long_words(text: str) -> Iterator[tuple[int, int]]:
    """The spans of 20 or more of the characters that keys are made of."""
    classes, end = as_ascii(text).translate(_AS_W) + b" ", 0
    while (start := classes.find(_LONG_WORD, end)) >= 0:
        end = classes.index(b" ", start)
        escape = _END_OF_ESCAPE.match(text, start)
        yield escape.end() if escape else start, end


def looks_random(word: str) -> bool:
    """Random text keeps switching between digits and cases. Names and numbers seldom do."""
    start = word[:200]
    return len(start) >= 12 and len(_SWITCH.findall(start)) >= max(4, len(start) / 4.5)


def is_placeholder(value: str) -> bool:
    return bool(_PLACEHOLDER.search(value))
