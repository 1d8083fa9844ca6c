"""What the overview of an exported run shows."""

from math import ceil
from typing import Any, NamedTuple

from replayer.analysis.measures import Combined
from replayer.library.access import Visitor
from replayer.library.models import Run
from replayer.measures.facts import facts_of
from replayer.posts.drawing import written
from replayer.runs.cards import run_card
from replayer.runs.figures import Breakdown, RunFigures, run_figures
from replayer.runs.saved_measures import tag_measures
from replayer.server.links import hour_url

_SHADES = 5


class Cell(NamedTuple):
    text: str
    shade: int = 0
    url: str = ""


def overview(run: Run, visitor: Visitor, notes: bool) -> dict[str, Any]:
    """Tags are counted only if the notes are exported too."""
    figures = run_figures(facts_of(visitor, run), tag_measures(visitor, [run]) if notes else [])
    return {
        "card": run_card(run),
        "hours": figures["columns"],
        "measures": [
            (measure, _total(measure, measure), _rows(run, figures, measure))
            for measure in figures["measures"]
            if measure["value"]
        ],
    }


def _rows(run: Run, figures: RunFigures, measure: Breakdown) -> list[tuple[str, list[Cell], str]]:
    largest = max(abs(value or 0) for value in measure["hours"]) or 1
    cells = {}
    for place, (hour, value) in enumerate(zip(figures["hours"], measure["hours"], strict=True)):
        text = "≥ " * (place in measure["partial_hours"]) + written(value, measure["unit"])
        shade, where = ceil(_SHADES * abs(value or 0) / largest), (hour["agent"], hour["hour"])
        if value is not None:
            cells[where] = Cell(text, shade, hour_url(run.name, *where))
    return [
        (
            figures["names"][agent]["title"],
            [cells.get((agent, number), Cell("")) for number in figures["columns"]],
            _total(measure, total),
        )
        for agent, total in zip(figures["agents"], measure["agents"], strict=True)
    ]


def _total(measure: Breakdown, total: Combined) -> str:
    return "≥ " * total.get("partial", False) + written(total["value"], measure["unit"])
