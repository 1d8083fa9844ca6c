"""Values that are given to a credential's name: in code, settings, headers, flags and URLs."""

import re
from collections.abc import Iterator

from replayer.formats.secrets.credentials import (
    Certainty,
    Credential,
    Form,
    credential_named,
    kind_of_secret,
)
from replayer.formats.secrets.words import Literals, Secret, as_ascii

_QUOTE = r"""(?:\\{0,7}["'`])"""
_SIGN = r"(?:=>|[:?]?=(?![=~])|:(?![:?+])-?)"
_JOINS = {
    # A pair such as `{"name": "DB_PASSWORD", "value": "…"}`, in JSON or YAML.
    "pair": rf"{_QUOTE}?,?(?:\s|\\n){{1,40}}+{_QUOTE}?value{_QUOTE}?: *+",
    "typed": r": ?&?(?:str|[Ss]tring) ?= *+",
    "sign": rf"(?:{_QUOTE}?\]?|\*\*)[ \t]{{0,40}}+{_SIGN}(?:\*\* )?[ \t]*+",
    "comma": rf"{_QUOTE}, ?(?={_QUOTE})",
    "tag": r">(?=[^<>\s]{4,200}+</)",
    "space": r"(?: is)? ++",
}
_JOIN = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _JOINS.items()))
# One of these is in every name that `credential_named` accepts.
_STEMS = "key", "token", "secret", "pass", "pwd", "auth", "cred", "cookie", "jwt", "_pat"
_ANY_STEM = Literals(_STEMS)
_NAME_ENDS = [re.compile(stem.encode() + rb"[\w-]{0,40}+") for stem in _STEMS]
_NAME_REVERSED = re.compile(r"[\w-]*?(?=[nrt]\\|m\d\d?[\[;]|[^\w-]|\Z)", re.ASCII)
_LONGEST_NAME = 80

_SCHEME = re.compile(rf"{_QUOTE}?(?:bearer|basic|token|bot|api-?key) ++", re.IGNORECASE)
_QUOTED = re.compile(
    rf"""[bfr]?(?P<quote>{_QUOTE})(?P<value>(?:[^\\\n"'`]++|(?!(?P=quote))\\?.)*+)(?P=quote)"""
)
_BARE = re.compile(rf"""{_QUOTE}?(?P<value>[^\s"'`\\,;&|<>(){{}}\[\]]++)(?P<call>[(\[{{])?""")
_CLOSING_QUOTE = re.compile(_QUOTE)
_LINE_END = re.compile(r"""[ \t]*+(?:[\r\n]|\\[nr]|\Z)| ++#""")
_LINE_START = re.compile(r"(?:\n|\\n|\A|\d\t)[ \t]*+(?:export |[-+] ?)?\Z")
_WHOLE_LINE = re.compile(r"""(?![\w.]++[(\[<])[^\s"'`\\]++(?<![,;)])""")
_COOKIES = re.compile(rf"""{_QUOTE}?(?P<value>[\w.-]{{1,80}}+=[^\s"'`\\]{{8}}[^\r\n"'`\\]*+)""")


def named_secrets_in(text: str) -> Iterator[Secret]:
    lowered, read_to = as_ascii(text).lower(), 0
    patterns = [_NAME_ENDS[index] for index in _ANY_STEM.found_in(lowered)]
    ends = {name.end() for pattern in patterns for name in pattern.finditer(lowered)}
    for end in sorted(ends):
        if end < read_to or not (join := _JOIN.match(text, end)):
            continue
        name = _name_before(text, end)
        if not (credential := credential_named(name)) or text.endswith(f"[masked:{name}", 0, end):
            continue
        start, stop, form = _value_after(join, name, credential)
        if kind := kind_of_secret(credential, text[start:stop], form):
            yield Secret(start, stop, kind)
        # Reading a long word again for each name within it would take quadratic time.
        if kind or (stop - start > 200 and " " not in text[start:stop]):
            read_to = stop


def named_secret(name: str, value: str) -> Secret | None:
    """Finds a secret in decoded JSON, where a name and its value are separate strings."""
    if len(name) > _LONGEST_NAME or " " in name or not (credential := credential_named(name)):
        return None
    start = scheme.end() if (scheme := _SCHEME.match(value)) else 0
    if name.lower().endswith("cookie") and _COOKIES.match(value):
        return Secret(0, len(value), "token")
    kind = kind_of_secret(credential, value[start:].replace("\n", " ").rstrip(), "literal")
    return Secret(start, len(value), kind) if kind else None


def _name_before(text: str, end: int) -> str:
    """The name that ends at `end`, without any escaped newline or colour code before it."""
    name = _NAME_REVERSED.match(text[max(0, end - _LONGEST_NAME) : end][::-1])
    return name[0][::-1] if name else ""


def _value_after(join: re.Match[str], name: str, credential: Credential) -> tuple[int, int, Form]:
    text, start, name_start = join.string, join.end(), join.start() - len(name)
    is_flag = name.startswith("-")
    is_beside = join.lastgroup in ("space", "comma") and not is_flag
    if (
        not is_beside
        and name.lower().endswith("cookie")
        and (cookies := _COOKIES.match(text, start))
    ):
        return *cookies.span("value"), "cookies"
    if not is_beside and (scheme := _SCHEME.match(text, start)):
        start = scheme.end()
    elif quoted := _QUOTED.match(text, start):
        is_sql = name == "PASSWORD" and join[0] == " "
        return *quoted.span("value"), "beside" if is_beside and not is_sql else "literal"
    if not (bare := _BARE.match(text, start)):
        return start, start, "bare"
    start, end = bare.span("value")
    before = text[max(0, name_start - 40) : name_start]
    # In a file of settings, a password may hold any punctuation.
    if (
        join.lastgroup == "sign"
        and credential.certainty is Certainty.CERTAIN
        and _LINE_START.search(before)
    ):
        line = _WHOLE_LINE.match(text, start)
        if line and line.end() > end and _LINE_END.match(text, line.end()):
            return start, line.end(), "setting"
    if bare["call"]:
        return start, start, "bare"
    if is_beside:
        return start, start + len(bare["value"].rstrip(".:?!")), "beside"
    is_in_url = before.endswith(("?", "&", ";"))
    if join.lastgroup in ("tag", "pair") or (join[0] == "=" and (name.isupper() or is_in_url)):
        return start, end, "literal"
    if is_flag:  # In a program's help, a flag is followed by words.
        is_given = join.lastgroup != "space" or (join[0] == " " and not bare["value"].isupper())
        return start, end, ("setting" if join[0] == " " else "literal") if is_given else "beside"
    is_setting = join[0] == "=" or (join[0][0] == ":" and _LINE_START.search(before))
    ends = _LINE_END.match(text, end) or (join[0] == "=" and text[end] in " ;&\"'\\")
    is_header = (
        join[0][0] == ":" and before.endswith(('"', "'")) and _CLOSING_QUOTE.match(text, end)
    )
    if (is_setting and ends) or is_header:
        return start, end, "setting"
    return start, start + len(bare["value"].rstrip(".:")), "bare"
