from typing import Annotated

from pydantic import StringConstraints

MAX_TITLE_LENGTH = 100

Line = Annotated[
    str,
    StringConstraints(
        strip_whitespace=True, max_length=MAX_TITLE_LENGTH, pattern=r"^[^\x00-\x1f]*$"
    ),
]
"""A name or a title, as a person types it."""
