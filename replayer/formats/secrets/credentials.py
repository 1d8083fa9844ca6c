"""Judges whether a name is that of a credential, and whether its value is one."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import Literal, NamedTuple

from replayer.formats.secrets.words import HASH_OR_UUID, UUID, is_placeholder, looks_random

Form = Literal[
    "literal",  # In quotes, or in a syntax that has no variables, such as a flag or a URL.
    "setting",  # Bare, and the last of a line or a header. It may yet be a type or a variable.
    "bare",  # Anywhere in code or prose.
    "beside",  # Only a space or a comma joins it to the name.
    "cookies",  # A header's `name=value; name=value`.
]

KINDS = {
    **dict.fromkeys(["password", "passwd", "passphrase", "passcode", "pass", "pwd"], "password"),
    **dict.fromkeys(["token", "auth", "authorization", "cookie", "jwt", "pat"], "token"),
    **dict.fromkeys(["secret", "credential", "credentials", "creds"], "secret"),
    "key": "key",
}
"""The mask for each word that may end a credential's name."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_PASSWORDS = _words("password passwd passphrase passcode")
# Before an ending such as `key` or `token`, these say that it is a credential, or that it is not.
_SECRET_QUALIFIERS = _words(
    "access account admin api app auth bearer bot client consumer db deploy encryption github "
    "gitlab jwt license master oauth operator private refresh secret security service shared "
    "signing smtp spectator subscription user webhook"
)
_PLAIN_QUALIFIERS = _words(
    "bos cache cancellation continuation dedupe end eos first foreign group has hash hot id "
    "idempotency is last lookup mask max min next num object pad page partition per prev primary "
    "pub public publishable render row s3 second sep sort start stop storage total unique unk"
)
# After the ending, these leave the meaning as it is, or make it something about the credential.
_VARIANTS = _words(
    "b64 backup base base64 confirmation dev hex live new old prod production staging str string "
    "test value"
)
_PROPERTIES = _words("arn digest dir file fingerprint hash id ids name path sha type uri url")
_NO_VALUES = _words(
    "any auto basic bearer bool boolean bytes default disabled empty enabled error false hidden "
    "incorrect invalid missing null nil none number object optional present required same-origin "
    "set str string text true undefined unknown unset value"
)

_NAME_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+[0-9]*|[0-9]+")
_RUN_TOGETHER = re.compile(
    rf"({'|'.join(sorted(_SECRET_QUALIFIERS))}|.+(?=passw))({'|'.join(KINDS)})"
)
_SAYS_CREDENTIAL = re.compile(r"pass|pwd|token|secret|key|auth|cred|cookie", re.IGNORECASE)
_IDENTIFIER = re.compile(r"[A-Za-z_]+\d?(?:(?:\??\.|::|->|_)[A-Za-z_]+\d?)*+[!?]?")
_MEMBER = re.compile(r"[A-Za-z_]\w*+(?:\??\.[A-Za-z_]\w*+)++!?")
_CONSTANT = re.compile(r"[A-Z][A-Z0-9]*+(?:_[A-Z0-9]++)++")
_LOCATION = re.compile(r"(?:~|\.{1,2})?/|[A-Za-z]:[\\/]|\w{2,10}://")
_NUMBER = re.compile(r"[-+]?[\d.,_]++(?:e-?\d++|[A-Za-z%]{0,2})")
_LETTER, _DIGIT_OR_SIGN = re.compile(r"[^\W\d_]"), re.compile(r"[\d!@#^&*+]")


class Certainty(Enum):
    """How surely a name is a credential's. If less sure, its value must look more secret."""

    CERTAIN = auto()  # `DB_PASSWORD`, `apiKey`
    LIKELY = auto()  # `token`, which may be a lexer's
    POSSIBLE = auto()  # `key`, which is mostly an id


class Credential(NamedTuple):
    kind: str
    certainty: Certainty


@lru_cache(maxsize=4096)
def credential_named(name: str) -> Credential | None:
    words = [word for part in _NAME_PART.findall(name) for word in _split(part.lower())]
    endings = [place for place, word in enumerate(words) if word in KINDS]
    if not endings:
        return None
    *before, ending = words[: endings[-1] + 1]
    after = {word for word in words[endings[-1] + 1 :] if not word.isdigit()} - _VARIANTS
    qualifier = before[-1] if before else ""
    if after & _PROPERTIES or qualifier in _PLAIN_QUALIFIERS:
        return None
    kind = KINDS[ending]
    if after or (ending in ("key", "pat", "pass") and not before):
        return Credential(kind, Certainty.POSSIBLE)
    is_variable = bool(before) and name.isupper() and ending not in ("key", "auth", "pat")
    is_certain = ending in _PASSWORDS or qualifier in _SECRET_QUALIFIERS or is_variable
    is_certain |= ending == "authorization"
    return Credential(kind, Certainty.CERTAIN if is_certain else Certainty.LIKELY)


def _split(part: str) -> tuple[str, ...]:
    """Splits `apikey` and `pgpassword`, but not `monkey` or `bypass`."""
    word = part if part in _PLAIN_QUALIFIERS | _VARIANTS else part.rstrip("0123456789") or part
    together = _RUN_TOGETHER.fullmatch(word)
    return together.groups() if together else (word,)


def kind_of_secret(credential: Credential, value: str, form: Form) -> str | None:
    if len(value) < 4 or is_placeholder(value) or not _is_secret(credential, value, form):
        return None
    # A later import may show that it is a session token, and the order must not matter.
    return (
        "session" if credential.kind == "token" and re.fullmatch(UUID, value) else credential.kind
    )


def _is_secret(credential: Credential, value: str, form: Form) -> bool:
    if form == "cookies":
        return "=$" not in value
    is_password = credential == ("password", Certainty.CERTAIN)
    if " " in value:  # A phrase that speaks of passwords is a label or a message.
        is_phrase = is_password and form == "literal" and value[0].isalnum()
        return is_phrase and not (_SAYS_CREDENTIAL.search(value) or value.endswith((".", ":", " ")))
    if looks_random(value):
        is_id = credential.certainty is Certainty.POSSIBLE and HASH_OR_UUID.fullmatch(value)
        return not (is_id or (_LOCATION.match(value) and "." in value))
    if credential.certainty is Certainty.POSSIBLE or _is_reference(value, form):
        return False
    if _NUMBER.fullmatch(value):
        return (
            form in ("literal", "setting")
            and credential.certainty is Certainty.CERTAIN
            and (is_password or len(value) >= 10)
        )
    is_mixed = bool(_LETTER.search(value) and _DIGIT_OR_SIGN.search(value))
    if credential.certainty is Certainty.LIKELY:
        is_short = len(value) < (20 if credential.kind == "key" else 8)
        if value.isalpha() and len(value) >= 20 and credential.kind != "key":
            return form in ("literal", "setting") and not _SAYS_CREDENTIAL.search(value)
        return is_mixed and form != "beside" and not is_short and not _IDENTIFIER.fullmatch(value)
    if form == "literal":
        return True
    if _IDENTIFIER.fullmatch(value) and (_SAYS_CREDENTIAL.search(value) or "_" in value):
        return False
    if form == "beside":
        return is_mixed and len(value) >= 12 and "=" not in value
    return is_mixed or (form == "setting" and (value.islower() or len(value) >= 20))


def _is_reference(value: str, form: Form) -> bool:
    """Whether a value only says where the secret is, or that there is none."""
    if value.lower() in _NO_VALUES or _LOCATION.match(value) or not any(map(str.isalnum, value)):
        return True
    if value[0] in ",)+-" or re.match(r"\w{1,20}\.env|env[.:]", value):
        return True
    if _CONSTANT.fullmatch(value) or (value.isupper() and value.lower() in KINDS):
        return bool(_SAYS_CREDENTIAL.search(value)) or form != "literal"
    return bool(_MEMBER.fullmatch(value) and (form != "literal" or _SAYS_CREDENTIAL.search(value)))
