"""A table's description, and the SQL that follows from it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import orjson

Batch = dict[str, Any]
"""Some rows of one hour: one value for each of the `SHARED` fields, and a list for the others."""

SHARED = frozenset({"run", "agent", "hour", "island", "page"})
"""`page` is the address of the hour's replay. Links are made from it when they are read."""


@dataclass(frozen=True)
class Column:
    name: str
    type: str
    description: str
    formula: str = ""  # SQL over the stored fields, if the column is not stored as it is.


@dataclass(frozen=True)
class Table:
    name: str
    description: str
    columns: tuple[Column, ...]
    hidden: tuple[tuple[str, str], ...] = ()  # The name and type of fields for formulas alone.

    @property
    def fields(self) -> dict[str, str]:
        """The type of everything that is stored."""
        plain = {column.name: column.type for column in self.columns if not column.formula}
        return plain | dict(self.hidden)

    def unpacking(self, batches: str) -> str:
        """Selects the stored fields, given SQL for a JSON list of batches."""
        types = {
            name: type if name in SHARED else f"{type}[]" for name, type in self.fields.items()
        }
        fields = ", ".join(
            f'b."{name}"' if name in SHARED else f'unnest(b."{name}") AS "{name}"' for name in types
        )
        structure = literal(orjson.dumps([types]).decode())
        return f"SELECT {fields} FROM (SELECT unnest(from_json({batches}, {structure})) AS b)"

    def selecting(self, source: str) -> str:
        """Selects the table's columns, given SQL for its stored fields."""
        columns = ", ".join(f'{each.formula} "{each.name}"' for each in self.columns)
        return f"SELECT {columns} FROM {source}"


def literal(text: str) -> str:
    """Text as SQL, for the places that take no parameter."""
    return "'{}'".format(text.replace("'", "''"))


def parquet_files(paths: Iterable[str]) -> str:
    # A folder named like `a=b` anywhere in the path would otherwise become a column.
    return f"read_parquet([{', '.join(map(literal, paths))}], hive_partitioning = false)"
