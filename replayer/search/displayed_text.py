"""Text as a page shows it, where that differs from how it was written."""

import html
import json
import re

_LINE_SYNTAX = re.compile(r"^[ \t>]*(?:#{1,6} |[-*+] |\d{1,9}[.)] |```.*|[-|: ]{3,}$|>)", re.M)
_INLINE_SYNTAX = re.compile(
    r"""(?=[\\`\[*_~|&])(?:
        \\(?P<escaped>[!-/:-@\[-`{-~])
      | `+(?P<code>[^`\n]+)`+
      | \[(?P<link>[^\[\]\n]+)\]\([^()\n]*\)
      | (?P<entity>&\#?\w{1,31};)
      | (?P<cell>\|)
      | (?P<inner>(?<=[^\W_])_++(?=[^\W_])|(?<!\S)\*++(?!\S))
      | \*+ | _+ | ~~
    )""",
    re.VERBOSE,
)
_ESCAPES = re.compile(r'(?:\\u[0-9a-fA-F]{4})+|\\["\\/nrt]')


def without_markdown(text: str) -> str:
    """Strips Markdown roughly, and much faster than a parser would."""
    return _INLINE_SYNTAX.sub(_without_syntax, _LINE_SYNTAX.sub("", text))


def without_escapes(text: str) -> str:
    """Decodes JSON's escapes, wherever the JSON is in the text."""
    if "\\" not in text or not ("\\u" in text or text.lstrip().startswith(("{", "["))):
        return text
    decoded = _ESCAPES.sub(lambda match: json.loads(f'"{match[0]}"'), text)
    return decoded.encode(errors="replace").decode()  # Half a surrogate pair cannot be stored.


def _without_syntax(match: re.Match[str]) -> str:
    match match.lastgroup:
        case None:
            return ""
        case "link":
            return _INLINE_SYNTAX.sub(_without_syntax, match["link"])
        case "entity":
            return html.unescape(match[0])
        case "cell":
            return " "
        case kept:
            return match[kept]
