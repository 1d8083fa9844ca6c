from collections.abc import Iterable, Mapping
from typing import Any


def pick(record: Mapping[str, Any], fields: Iterable[str]) -> dict[str, Any]:
    """Copies only the named fields, so that a field that is added later is withheld."""
    return {name: record[name] for name in fields if name in record}
