"""Lets through one SELECT that reads nothing but the tables.

DuckDB's own settings keep a query from other files. They would still let it overwrite the files
that it may read, and list settings and paths, so its syntax tree is checked first.
"""

from collections.abc import Collection, Iterator
from typing import Any, NoReturn

import orjson
from duckdb import DuckDBPyConnection

from replayer.tables.engine.mistakes import explained
from replayer.tables.errors import QueryError

Node = dict[str, Any]

_QUERY_NODES = {"SELECT_NODE", "SET_OPERATION_NODE", "RECURSIVE_CTE_NODE", "CTE_NODE"}
_TABLE_FUNCTIONS = "unnest", "range", "generate_series", "json_each", "json_tree"
# These read settings or the catalog, plan other SQL, or leave something behind.
_REFUSED_FUNCTIONS = (
    *("current_setting", "getvariable", "format_type", "get_block_size"),
    *("json_serialize_plan", "write_log", "setseed"),
)
# The names of DuckDB's own views and catalog functions start like this.
_BUILT_IN = "duckdb_", "pg_", "pragma_", "sqlite_"
_ONE_SELECT = "Only one SELECT can be run."


def tables_named(database: DuckDBPyConnection, query: str, tables: Collection[str]) -> list[str]:
    """Raises QueryError unless the query may be run."""
    nodes = list(_nodes(_parse(database, query)))
    defined = {each["key"].lower() for n in nodes for each in n.get("cte_map", {}).get("map", ())}
    named = set()
    for node in nodes:
        kind = str(node.get("type"))
        if kind.endswith("_NODE") and kind not in _QUERY_NODES:
            raise QueryError(_ONE_SELECT)
        if kind == "SHOW_REF" and "query" not in node:
            raise QueryError(f"SHOW is not available. {_listing(tables)}")
        if kind == "VALUE_PARAMETER":  # It would read a value of the statement around the query.
            _refuse(query, node, "A query takes no parameters. Write the value itself.")
        if kind == "BASE_TABLE":
            named.add(_table_name(query, node, tables, defined))
        if kind == "TABLE_FUNCTION":
            _check_table_function(query, node)
        name = node.get("function_name", "").lower()
        if name in _REFUSED_FUNCTIONS or name.startswith(_BUILT_IN):
            _refuse(query, node, f"{name}() is not available. A query reads only the tables.")
    return [table for table in tables if table in named]


def _parse(database: DuckDBPyConnection, query: str) -> Node:
    sql = "SELECT json_serialize_sql($1::VARCHAR, skip_empty := true, skip_null := true)"
    [(text,)] = database.execute(sql, [query]).fetchall()
    try:
        parsed: Node = orjson.loads(text)
    except orjson.JSONDecodeError:
        raise QueryError("The query is nested too deeply.") from None
    if parsed["error"] and parsed["error_type"] == "parser":
        raise explained(query, parsed["error_message"], parsed.get("location"))
    if not (parsed["error"] or parsed.get("statements")):
        raise QueryError("The query is empty.")
    if parsed["error"] or len(parsed.get("statements", ())) != 1:
        pivot = " A PIVOT must list its values: ON agent IN ('a', 'b')."
        raise QueryError(_ONE_SELECT + pivot * ("pivot" in query.lower()))
    return parsed


def _nodes(tree: Node) -> Iterator[Node]:
    waiting: list[object] = [tree]
    while waiting:
        if isinstance(value := waiting.pop(), dict):
            yield value
            waiting += value.values()
        elif isinstance(value, list):
            waiting += value


def _table_name(query: str, node: Node, tables: Collection[str], defined: set[str]) -> str:
    written = ".".join(node["qualified_name"]["path"])
    name = written.lower()
    # Outside its WITH, a name that was defined there could still mean a file or a built-in view.
    is_own = name in defined and "." not in name and not name.startswith(_BUILT_IN)
    if not (name in tables or is_own):
        _refuse(query, node, f"There is no table named {written}. {_listing(tables)}")
    return name


def _check_table_function(query: str, node: Node) -> None:
    name = node["function"].get("function_name", "").lower()
    if name not in _TABLE_FUNCTIONS:
        allowed = ", ".join(_TABLE_FUNCTIONS)
        cause = f"{name}() is not available. A query reads only the tables, and {allowed}."
        _refuse(query, node, cause)


def _listing(tables: Collection[str]) -> str:
    return f"The tables are {', '.join(tables)}."


def _refuse(query: str, node: Node, cause: str) -> NoReturn:
    start = node.get("query_location", 0)
    start = start if start < len(query.encode()) else 0  # An unknown place is a huge number.
    raise QueryError.at_bytes(query, cause, start, node.get("query_location_length", 0))
