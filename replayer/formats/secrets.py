"""What secrets and home folders look like in text.

Every pattern opens with a literal, and is searched for on its own: `re` skips to a literal at
the speed of a plain search, but tries an alternation at every character.
"""

import re
from typing import NamedTuple

UUID = r"[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
# A UUID from its first dash, eight characters in.
UUID_TAIL = re.compile(r"-[0-9a-fA-F]{4}-[0-9a-fA-F]{4}-[0-9a-fA-F]{4}-[0-9a-fA-F]{12}")


class Rule(NamedTuple):
    kind: str
    pattern: re.Pattern[str]  # The secret is its group, or the whole match if it has none.


_QUOTE = r"""(?:\\{0,7}["'])?"""
_ASSIGNED = rf"{_QUOTE}\]?[ \t]*+[:=][ \t]*+{_QUOTE}"
# A literal value, as opposed to `$NAME`, `os.environ[...]`, `read_key()` or an earlier mask.
_VALUE = r"""(?!\w{1,20}\.env)(\w[^\s"'\\`,;&|<>(){}\[\]]{3,8191}+)(?![(\[])"""
# Names that are common in code need a quoted value, or one with a digit, to count.
_UNLIKE_CODE = r"""(?:(?<=["'])|(?=[\w.-]{0,40}\d))"""


def _key(prefix: str, rest: str) -> Rule:
    """A key that starts a word, which may follow an escaped newline or a colour code."""
    literal = re.escape(prefix)
    start = rf"(?:(?<![A-Za-z0-9]{literal})|(?<=\\[nrt]{literal})|(?<=\dm{literal}))"
    return Rule("key", re.compile(literal + start + rest))


def _named(kind: str, ending: str, names: list[str], value: str = _VALUE) -> Rule:
    """The value given to any of `names`, which all end with `ending`."""
    is_named = "|".join(f"(?<={name})" for name in names)
    return Rule(kind, re.compile(f"{ending}(?:{is_named}){_ASSIGNED}{value}"))


_PRIVATE_KEY = (
    r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----"
    r"(?:(?:[^-]++|-(?!----))*+-----END [A-Z ]{0,40}-----"
    r"|(?:(?:\s|\\[nr])*+[A-Za-z0-9+/=]{16,}+)++)"  # A block whose end was cut off.
)
_TOKEN_NAMES = [
    "AUTH_TOKEN",  # Anthropic's, and OAUTH_TOKEN.
    "WORLD_OPERATOR_TOKEN",
    "WORLD_SPECTATOR_TOKEN",
    "GITHUB_TOKEN",
    "HF_TOKEN",
]

RULES = (
    Rule("private-key", re.compile(_PRIVATE_KEY)),
    _key("sk-", r"[A-Za-z0-9_-]{20,}+"),  # Anthropic, OpenAI, Moonshot and others
    _key("gh", r"[pousr]_[A-Za-z0-9]{36,}+"),
    _key("github_pat_", r"\w{40,}+"),
    _key("hf_", r"[A-Za-z0-9]{34,}+"),
    _key("xox", r"[abprs]-[A-Za-z0-9-]{20,}+"),  # Slack
    _key("AKIA", r"[A-Z0-9]{16}(?![\w+/])"),  # AWS
    _key("AIza", r"[\w-]{35}(?![\w+/-])"),  # Google
    _key("eyJ", r"[\w-]{10,500}+\.eyJ[\w-]{10,8192}+\.[\w-]{10,}+"),  # A JSON Web Token
    _named("key", "_KEY", ["_API_KEY", "AWS_SECRET_ACCESS_KEY"]),
    _named("token", "_TOKEN", _TOKEN_NAMES),
    _named("token", "Token", ["accessToken", "refreshToken"], _UNLIKE_CODE + _VALUE),
    _named(
        "token",
        "_token",
        ["access_token", "refresh_token", "spectator_token", "operator_token"],
        _UNLIKE_CODE + _VALUE,
    ),
    _named("session", "SESSION_ID", ["WORLD_SESSION_ID"]),
    _named(
        "session",
        "ession",
        ["[Xx]-[Ss]ession"],
        r"(?=[\w-]{0,40}\d)(\w[\w-]{11,}+)",  # Not the name of a variable.
    ),
)

_NAME = r"(?!Shared\b|Public\b)\w(?:[\w.@-]{0,62}\w)?"
_FILE_MODE = r"rw(?<=[-dl]rw)[-rwxsStT]{7}[@+.]?"
# Each pattern's group is the user's name.
HOME_FOLDERS = (
    re.compile(rf"/home/({_NAME})"),
    # On Windows a name may hold spaces.
    re.compile(rf"/Users/((?<=:/Users/)\w[\w .-]{{0,40}}(?=/)|{_NAME})"),
    re.compile(rf"\\Users\\{{1,8}}(\w[\w .-]{{0,40}}(?=\\[^\"])|{_NAME})"),
    # Claude Code names a project's folder after its path, with dashes for separators.
    re.compile(r"-home-(?<![\w-]-home-)(?<!\[user\]-home-)(\w+)"),
    re.compile(r"-Users-(?<!\w-Users-)(\w+)"),
    # `ls -l` gives the same name as a file's owner, and often as its group.
    re.compile(rf"{_FILE_MODE} ++\d++ ++(?!root )({_NAME})(?: ++\1\b)?"),
)

# What comes before `/home/` in `src/home/index.ts` or `https://example.org/home/news`.
RELATIVE_PATH_OR_URL = re.compile(
    r"""(?:https?://[^\s"'\\]*|(?:^|[\s"'`(=])(?![ab]$|-)[\w.@-]+(?:/[\w.@-]+)*)\Z"""
)
