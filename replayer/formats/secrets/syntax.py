"""Secrets that are known by what surrounds them."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from replayer.formats.secrets.keys import DOTTED_REST
from replayer.formats.secrets.words import Literals, Secret, as_ascii, is_placeholder, looks_random


def _is_literal(value: str) -> bool:
    return not is_placeholder(value)


class _Rule(NamedTuple):
    kind: str
    opening: str  # A literal start, which is quicker to look for than the pattern.
    pattern: re.Pattern[str]  # The secret is its group, or the whole match if it has none.
    is_secret: Callable[[str], bool]


def _rule(kind: str, opening: str, rest: str, check: Callable[[str], bool] = _is_literal) -> _Rule:
    """In `rest`, `~` stands for an optional quote, JSON-escaped or not."""
    pattern = re.escape(opening) + rest.replace("~", r"""(?:\\{0,7}["'])?""")
    return _Rule(kind, opening, re.compile(pattern), check)


_PRIVATE_KEY = (
    r"[A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----"
    r"(?:(?:[^-]++|-(?!----))*+-----END [A-Z ]{0,40}-----"
    r"|(?:(?:\s|\\[nr])*+[A-Za-z0-9+/=]{16,}+)++)"  # A block whose end was cut off.
)
_ASSIGNED = r"~\]?[ \t]*+[:=][ \t]*+~"
_ARGUMENT = r"""([^\s"'`\\;|]{3,}+)"""
_SAME_COMMAND = r"[^\n|;]{0,200}?"
_NOT_CODE = r"(?!\w{1,20}\.env)(\w[\w.-]{3,}+)(?![(\[])"
_WITH_A_DIGIT = r"(?=[\w-]{0,40}\d)(\w[\w-]{11,}+)"
_SIGNATURE = r"=([\w%+/=-]{20,}+)"

_RULES = (
    _rule("private-key", "-----BEGIN ", _PRIVATE_KEY, bool),
    # Earlier releases stored a key that has dots with only its first part masked.
    _rule("key", "[masked:key]", DOTTED_REST, bool),
    _rule("session", "WORLD_SESSION_ID", _ASSIGNED + _NOT_CODE),
    _rule("session", "ession", f"(?<=[Xx]-[Ss]ession){_ASSIGNED}{_WITH_A_DIGIT}"),
    _rule("token", "earer ", r"(?<=[Bb]earer )([\w.+/=-]{12,}+)", looks_random),
    # In URLs.
    _rule("password", "://", r"""[^\s/"'`<>\\:\[]{0,100}+:([^\s/"'`<>\\?]{1,300})@[\w\[$]"""),
    _rule("token", "://", r"(?<!ssh://)([\w-]{16,300}+)@\w", looks_random),
    _rule("token", "ignature", f"(?<=[?&-][Ss]ignature){_SIGNATURE}"),
    _rule("token", "&sig", _SIGNATURE),
    _rule("token", "hooks.slack.com/", r"(?:services|workflows|triggers)/([\w/]{24,}+)"),
    _rule("token", "/api/webhooks/", r"\d{15,22}/([\w-]{40,}+)"),  # Discord
    _rule("token", ":AA", r"(?<=\d{8}:AA)([\w-]{33})(?![\w-])"),  # Telegram
    # In commands.
    _rule("password", "curl ", rf"{_SAME_COMMAND}(?<= )(?:-u ?|--user[ =])~[\w.@$-]*+:{_ARGUMENT}"),
    _rule("password", "mysql", f"{_SAME_COMMAND} -p~{_ARGUMENT}"),
    _rule("password", "sshpass -p", f" ?~{_ARGUMENT}"),
)
_OPENINGS = Literals(rule.opening for rule in _RULES)


def secrets_by_syntax(text: str) -> Iterator[Secret]:
    for index in _OPENINGS.found_in(as_ascii(text)):
        kind, _, pattern, is_secret = _RULES[index]
        for match in pattern.finditer(text):
            if is_secret(match[pattern.groups]):
                yield Secret(*match.span(pattern.groups), kind)
