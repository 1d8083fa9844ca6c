"""The text that every match of a regular expression holds, so that the index can rule blocks out.

It may ask for less than the pattern does, but never for more.
"""

import re
from collections import deque
from typing import NamedTuple
from unicodedata import is_normalized

from replayer.search.text import fold

_TOKEN = re.compile(
    r"""(?P<flags>\(\?[a-zA-Z-]*\))
      | (?P<open>\((?:\?[^:>]*[:>])?)
      | (?P<close>\))
      | (?P<either>\|)
      | (?P<repeat>(?:[*+?]|\{\d+(?:,\d*)?\})\??)
      | (?P<other>
            \[\^?+\]?+(?:\\.|[^\]\\])*+\]
          | \\[pPx]\{[^}]*\} | \\[pP]. | \\x.. | \\[0-7]{1,3} | \\[a-zA-Z0-9]
          | [.^$]
        )
      | (?P<character>\\?.)""",
    re.VERBOSE | re.DOTALL | re.ASCII,
)
_QUOTED = re.compile(r"\\Q.*?(?:\\E|\Z)|(\\.)", re.DOTALL)


class Token(NamedTuple):
    kind: str
    text: str


Required = list[list[bytes]]
"""A match holds every text of at least one of these choices."""

ANYTHING: Required = [[]]
_MOST_CHOICES = 32


def tokens_of(pattern: str) -> list[Token]:
    """Splits a pattern that RE2 has accepted. Text quoted with `\\Q` is left out."""
    unquoted = _QUOTED.sub(lambda match: match[1] or "", pattern)
    return [Token(str(match.lastgroup), match[0]) for match in _TOKEN.finditer(unquoted)]


def required_by(pattern: str) -> Required:
    """The texts are folded, as those of the index are."""
    # Quoting, named classes and deep nesting are rare, and are not worth reading exactly.
    if "\\Q" in pattern or "[:" in pattern or pattern.count("(") > 100:
        return ANYTHING
    return _read_group(deque(token for token in tokens_of(pattern) if token.kind != "flags"))


def _read_group(tokens: deque[Token]) -> Required:
    earlier: Required = []  # The choices before the last `|`.
    choices, text = ANYTHING, ""

    def require(more: Required) -> None:
        nonlocal choices
        if len(choices) * len(more) <= _MOST_CHOICES:
            choices = [[*own, *other] for own in choices for other in more]

    def end_text() -> None:
        nonlocal text
        # The last character is dropped, since an accent after it would fold into it.
        require([[fold(text[:-1]).encode()]])
        text = ""

    while tokens and (token := tokens.popleft()).kind != "close":
        group = _read_group(tokens) if token.kind == "open" else None
        repeats = []
        while tokens and tokens[0].kind == "repeat":
            repeats.append(tokens.popleft().text)
        is_needed = all(repeat.startswith("+") for repeat in repeats)
        is_plain = token.kind == "character" and _folds_alone(token.text[-1])
        if is_plain and is_needed:
            text += token.text[-1]
        if repeats or not is_plain:
            end_text()
        if group and is_needed:
            require(group)
        if token.kind == "either":
            earlier, choices = earlier + choices, ANYTHING
    end_text()
    return earlier + choices if len(earlier + choices) <= _MOST_CHOICES else ANYTHING


def _folds_alone(character: str) -> bool:
    """Whether a character folds the same whatever comes before it. Marks and Hangul jamo do not."""
    is_letter = character.isalpha() and is_normalized("NFKC", character)
    return character.isascii() or (is_letter and not "\u1100" <= character <= "\u11ff")
