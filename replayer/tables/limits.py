"""What one query may use."""

from msgspec import Struct

SECONDS = 10
MEGABYTES = 1000
THREADS = 4
QUERY_CHARACTERS = 20_000

AT_ONCE = 6
AT_ONCE_FOR_AN_ACCOUNT = 3


class Size(Struct, frozen=True):
    """The most that an answer may hold."""

    rows: int
    megabytes: int


ANSWER = Size(rows=10_000, megabytes=16)
DOWNLOAD = Size(rows=1_000_000, megabytes=200)
