"""What a clip draws over its island, kept as part of a replay page's query string."""

import re
from urllib.parse import parse_qsl, urlencode

# A ghost is not among them, since it would show another hour.
_VALUES = {
    "entity": r"\d{1,10}",
    "trail": "[01]",
    "aims": "[01]",
    "ruler": r"[-\d., ]{1,100}",
    "diagram": r"[\d.:hms]{1,20},[\d.:hms]{1,20}",
    "show": r"[a-z ]{0,60}",
}


def clip_marks(query: str) -> str:
    """The marks of a query string that a clip can show. Anything else is left out."""
    given = dict(parse_qsl(query, keep_blank_values=True))
    return urlencode(
        {
            name: given[name]
            for name, pattern in _VALUES.items()
            if name in given and re.fullmatch(pattern, given[name], re.ASCII)
        },
        safe=",:",
    )
