"""Seeded ways to damage a file. Each takes a `random.Random`."""

import json
import sqlite3
from contextlib import closing

import zstandard

ODD_VALUES = [
    *(None, True, 0, -1, 0.5, 2**31, 2**32, 2**63 - 1, -(2**63), 10**30, 1e308, 1e-320),
    *("", " ", "\0", "\ud800", "\n", "塔🙂", "x" * 5000, "../../etc", "/", "a//b/", "12", "NaN"),
    *("0001-01-01T00:00:00Z", "9999-12-31T23:59:59Z", "1969-01-01T00:00:00+23:59"),
    *([], [None], [[]], [1, 2, 3], [1e308, -1e308, 0], ["a"], [{}], {}, {"": None}, {"type": 1}),
]
ODD_TEXTS = [str(value)[:300] for value in ODD_VALUES] + ["inf", "%", "9" * 30, "٣", "3-", "1,0"]


def damage_text(text, pieces, rng):
    """Cuts out a few stretches, and puts one of the pieces in the place of each."""
    for _ in range(rng.choice([1, 1, 2, 5])):
        start = rng.randrange(len(text) + 1)
        text = text[:start] + rng.choice(pieces) + text[start + rng.choice([0, 0, 1, 8]) :]
    return text


def damage_json(value, rng):
    """Drops, repeats or replaces one member, at any depth."""
    root = [value]
    parent, key = rng.choice(list(_members(root)))
    roll = rng.random()
    if roll < 0.15 and parent is not root:
        del parent[key]
    elif roll < 0.2 and isinstance(parent, list):
        parent.insert(key, parent[key])
    else:
        parent[key] = json.loads(json.dumps(rng.choice(ODD_VALUES)))
    return root[0]


def damage_bytes(path, rng):
    data = bytearray(path.read_bytes())
    for _ in range(rng.choice([1, 3, 20])):
        data[rng.randrange(len(data))] = rng.randrange(256)
    path.write_bytes(data[: rng.choice([None, None, rng.randrange(len(data))])])


def damage_rows(path, rng):
    """For JSON Lines, or a file with one JSON value on one line."""
    rows = [json.loads(line) for line in path.read_text().splitlines()]
    for index in rng.choices(range(len(rows)), k=rng.choice([1, 2, len(rows)])):
        rows[index] = damage_json(rows[index], rng)
    if rng.random() < 0.1:
        rng.shuffle(rows)
    path.write_text("".join(f"{json.dumps(row)}\n" for row in rows))


def damage_recording(path, rng):
    with closing(sqlite3.connect(path)) as database, database:
        table = rng.choice(["meta", "inputs", "chat_messages", *["checkpoints", "deltas"] * 2])
        cursor = database.execute(f"SELECT rowid, * FROM {table}")
        columns = [column[0] for column in cursor.description]
        rows = cursor.fetchall()
        row = rng.choice([rows[0], rows[-1], rng.choice(rows)])
        column = rng.choice(columns[1:] + ["data"] * 3 * ("data" in columns))
        cell = _spoiled_cell(row[columns.index(column, 1)], column, rng)
        if not (table == "checkpoints" and column == "tick" and type(cell) is not int):
            query = f"UPDATE OR IGNORE {table} SET {column} = ? WHERE rowid = ?"
            database.execute(query, (cell, row[0]))


def _spoiled_cell(cell, column, rng):
    if column != "data" or rng.random() < 0.1:
        odd = rng.choice([value for value in ODD_VALUES if isinstance(value, str | int | float)])
        return b"\xff" if odd in ("\ud800", 10**30) else odd
    if isinstance(cell, str):
        return json.dumps(damage_json(json.loads(cell), rng))
    row = json.loads(zstandard.ZstdDecompressor().decompressobj().decompress(cell))
    return zstandard.compress(json.dumps(damage_json(row, rng)).encode())


def _members(value):
    if isinstance(value, list | dict):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _members(value[key])
