from typing import Any

import msgspec

from replayer.tables.queries import Answer


def flat_rows(answer: Answer) -> list[list[Any]]:
    """The header and the rows, with lists, records and booleans spelled as JSON."""
    return [answer["columns"], *([_flat(cell) for cell in row] for row in answer["rows"])]


def _flat(cell: object) -> object:
    return msgspec.json.encode(cell).decode() if isinstance(cell, list | dict | bool) else cell
