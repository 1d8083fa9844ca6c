"""A table's description, and the SQL that follows from it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import orjson

Batch = dict[str, Any]
"""Some rows of one hour: one value for each of the `SHARED` fields, and a list for the others."""

SHARED = frozenset({"run", "agent", "hour", "island", "page"})
"""`page` is the address of the hour's replay. Links are made from it when they are read."""

# A folder named like `a=b` anywhere in a path would otherwise become a column.
_NO_PARTITIONS = "hive_partitioning = false"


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

    def from_list(self, batches: str) -> str:
        """Selects the stored fields, given SQL for a JSON list of batches."""
        structure = literal(orjson.dumps([self._batch_types]).decode())
        each = f"unnest(from_json({batches}, {structure}), max_depth := 2)"
        return self._unpacking(f"(SELECT {each})")

    def from_lines(self, path: str, longest: int) -> str:
        """Selects the stored fields from a file with a batch on each line."""
        types = ", ".join(f"{literal(name)}: '{type}'" for name, type in self._batch_types.items())
        options = f"columns = {{{types}}}, maximum_object_size = {longest}, {_NO_PARTITIONS}"
        return self._unpacking(f"read_ndjson({literal(path)}, {options})")

    def selecting(self, source: str) -> str:
        """Selects the table's columns, given SQL for its stored fields."""
        columns = ", ".join(f'{each.formula} "{each.name}"' for each in self.columns)
        return f"SELECT {columns} FROM {source}"

    @property
    def _batch_types(self) -> dict[str, str]:
        return {name: type if name in SHARED else f"{type}[]" for name, type in self.fields.items()}

    def _unpacking(self, batches: str) -> str:
        fields = ", ".join(
            f'b."{name}"' if name in SHARED else f'unnest(b."{name}") AS "{name}"'
            for name in self.fields
        )
        return f"SELECT {fields} FROM {batches} AS b"


def literal(text: str) -> str:
    """Text as SQL, for the places that take no parameter."""
    return "'{}'".format(text.replace("'", "''"))


def parquet_files(paths: Iterable[str]) -> str:
    return f"read_parquet([{', '.join(map(literal, paths))}], {_NO_PARTITIONS})"
