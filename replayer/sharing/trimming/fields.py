from collections.abc import Iterable, Mapping
from typing import Any


def pick(record: Mapping[str, Any], fields: Iterable[str]) -> dict[str, Any]:
    """Only what is named, so that a field which is added later is withheld."""
    return {name: record[name] for name in fields if name in record}
