"""Lays out a block's figures as a table, bars, lines or a heat map, which need no script."""

import json
import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeGuard

from replayer.posts.blocks import HeatRow, Query

MOST_SERIES = 8  # As many as `charts.css` has colours.

_PLACES = "run", "agent", "hour", "island", "t", "end", "entry", "entity", "url"
_ALL_FIGURES, _ROW_COUNT = "*", "count(*)"
_UNITS = {"bytes": "{} B", "seconds": "{} s", "metres": "{} m", "dollars": "${}"}
_LEVELS = 4

Drawing = dict[str, Any]
"""The context of the template `posts/charts/KIND.html`, with its `kind`."""


class Point(NamedTuple):
    x: Any
    y: float
    series: str
    owner: str  # One agent's line never runs into another's.


def is_number(value: object) -> TypeGuard[float]:
    return isinstance(value, int | float) and not isinstance(value, bool) and math.isfinite(value)


def written(value: object, unit: str = "") -> str:
    if value is None:
        return ""
    if not is_number(value):
        return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    if unit == "share":
        return f"{value:.0%}"
    text = f"{value:.3g}" if abs(value) < 1 else f"{value:,.2f}".rstrip("0").rstrip(".")
    return _UNITS.get(unit, "{}").format(f"{value:,}" if isinstance(value, int) else text)


def heat_map(hours: Sequence[Any], rows: list[HeatRow], unit: str = "", total: str = "") -> Drawing:
    top = max((abs(value or 0) for row in rows for value in row.values), default=0) or 1

    def cell(value: float | None) -> tuple[str, int]:
        return written(value, unit), math.ceil(abs(value or 0) / top * _LEVELS)

    shown = [(row.label, list(map(cell, row.values)), written(row.total, unit)) for row in rows]
    return {"kind": "heat", "hours": hours, "rows": shown, "total": total}


def table(query: Query) -> Drawing:
    """Without `url`, which a reader may have no right to open."""
    kept = [i for i, name in enumerate(query.columns) if name != "url"] or [0]
    numeric = _numeric_columns(query)
    return {
        "kind": "table",
        "columns": [(query.columns[i], query.columns[i] in numeric) for i in kept],
        "rows": [[(written(row[i]), is_number(row[i])) for i in kept] for row in query.rows],
    }


def answer(query: Query) -> Drawing:
    """The chart that the query's link asks for, or a table if its rows make none."""
    if query.view == "table" or not query.rows:
        return table(query)
    x, ys, by = _chosen_columns(query)
    points = _points(query, x, ys, by)
    series = _distinct(point.series for point in points)
    is_along_numbers = all(is_number(point.x) for point in points)
    if not points:
        return table(query)
    if query.view == "heatmap" and x == "hour" and is_along_numbers:
        drawing = _heat_of(points)
    elif query.view == "lines" and is_along_numbers:
        drawing = _lines(points, series)
    elif query.view != "heatmap":
        drawing = _bars(points, series, "Hour " * (x == "hour"))
    else:
        return table(query)
    title = f"{', '.join(ys)} by {x}" + f" and {by}" * bool(by)
    return drawing | {"title": title}


def _distinct(values: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(values))


def _numeric_columns(query: Query) -> list[str]:
    return [
        name
        for index, name in enumerate(query.columns)
        if all(row[index] is None or is_number(row[index]) for row in query.rows)
    ]


def _chosen_columns(query: Query) -> tuple[str, list[str], str]:
    """Those that the link names, or else the likeliest."""
    names, numeric = query.columns, _numeric_columns(query)
    spread = {name: len({repr(row[i]) for row in query.rows}) for i, name in enumerate(names)}
    varying = [name for name in names if spread[name] > 1 and name != "url"]
    labels = [name for name in varying if name not in numeric]
    times = [name for name in ("hour", "t") if name in varying]
    own_labels = [name for name in labels if name not in _PLACES and query.view == "bars"]
    likely = [*own_labels, *times, *labels * (query.view == "bars"), *names]
    x = query.x if query.x in names else likely[0]
    if query.view == "heatmap" and "hour" in names:
        x = "hour"
    is_one_row = len(query.rows) == 1 and query.view == "bars"
    figures = [name for name in numeric if name not in _PLACES and (is_one_row or name != x)]
    if query.y and query.y in (*numeric, _ROW_COUNT):
        ys = [query.y]
    else:
        ys = (figures if query.y == _ALL_FIGURES or is_one_row else figures[:1]) or [_ROW_COUNT]
    groups = [name for name in labels if name != x and spread[x] < len(query.rows)]
    groups = [name for name in groups if name in _PLACES or ys != [_ROW_COUNT]]
    by = query.by if query.by in (*names, "") else next(iter(groups), "")
    return x or "", ys, "" if ys[1:] or query.view == "heatmap" else by or ""


def _points(query: Query, x: str, ys: list[str], by: str) -> list[Point]:
    points, counts = [], defaultdict[tuple[Any, str, str], int](int)
    owners = ("run", "agent", "hour", "entity") if x == "t" else ("run", "agent")
    rows = [dict(zip(query.columns, row, strict=True)) for row in query.rows]
    apart = [name for name in owners if len({repr(row.get(name)) for row in rows}) > 1]
    for row in rows:
        place = row[x] if is_number(row[x]) else written(row[x])
        owner = " · ".join(written(row[name]) for name in apart if name not in (x, by))
        for y in ys:
            series = y if ys[1:] else written(row.get(by))
            if y == _ROW_COUNT:
                counts[place, series, owner] += 1
            elif is_number(row[y]):
                points.append(Point(place, row[y], series, owner))
    return points + [Point(place, count, *rest) for (place, *rest), count in counts.items()]


def _heat_of(points: list[Point]) -> Drawing:
    cells = defaultdict[tuple[str, float], float](float)
    for point in points:
        cells[point.owner, point.x] += point.y
    hours = sorted({point.x for point in points})
    owners = _distinct(point.owner for point in points)
    rows = [HeatRow(each or "All", [cells.get((each, h)) for h in hours], None) for each in owners]
    return heat_map(hours, rows)


def _bars(points: list[Point], series: list[str], prefix: str) -> Drawing:
    low, high = min(0, *(p.y for p in points)), max(0, *(p.y for p in points))
    span = (high - low) or 1
    bars = [
        {
            "label": prefix
            + " · ".join(filter(None, [written(point.x), point.series, point.owner])),
            "value": written(point.y),
            "start": f"{(min(point.y, 0) - low) / span:.1%}",
            "width": f"{abs(point.y) / span:.1%}",
            "colour": series.index(point.series) % MOST_SERIES,
        }
        for point in points
    ]
    return {"kind": "bars", "bars": bars}


def _lines(points: list[Point], series: list[str]) -> Drawing:
    xs = [point.x for point in points]
    left, width = min(xs), (max(xs) - min(xs)) or 1
    across = [tick for tick in _ticks(left, max(xs)) if left <= tick <= max(xs)]
    up = _ticks(min(0, *(p.y for p in points)), max(0, *(p.y for p in points)))
    height = up[-1] - up[0]
    lines = defaultdict[tuple[str, str], list[str]](list)
    for point in sorted(points, key=lambda point: point.x):
        place = f"{(point.x - left) / width * 1000:.0f},{(up[-1] - point.y) / height * 1000:.0f}"
        lines[point.series, point.owner].append(place)
    return {
        "kind": "lines",
        "across": [(written(tick), f"{(tick - left) / width:.1%}") for tick in across],
        "up": [(written(tick), f"{(up[-1] - tick) / height:.1%}") for tick in up],
        # The first point is repeated, so that a line of one point shows as a dot.
        "lines": [
            (series.index(name) % MOST_SERIES, f"M{own[0]} {' '.join(own)}")
            for (name, _), own in lines.items()
        ],
        "legend": [(index % MOST_SERIES, name) for index, name in enumerate(series) if name],
    }


def _ticks(low: float, high: float) -> list[float]:
    """Two or more round numbers that cover the range."""
    rough = (high - low) / 6 or 1
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * each for each in (1, 2, 5, 10, 20) if power * each >= rough)
    first = math.floor(low / step)
    return [step * index for index in range(first, max(math.ceil(high / step), first + 1) + 1)]
