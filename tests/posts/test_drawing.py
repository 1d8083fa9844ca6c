import pytest
from django.template.loader import render_to_string

from replayer.posts.blocks import HeatRow, Query
from replayer.posts.drawing import answer, heat_map, written

COLUMNS = ["agent", "hour", "height"]
ROWS = [["a", 1, 0], ["a", 3, 20], ["b", 1, 10], ["b", 3, None]]


def query(view, rows=ROWS, columns=COLUMNS, x=None, y=None, by=None):
    return Query("SELECT", columns, [], rows, False, view, x, y, by, title="Query")


@pytest.mark.parametrize(
    ("value", "unit", "text"),
    [(1200, "", "1,200"), (100.0, "metres", "100 m"), (0.947, "share", "95%"), (None, "", "")],
)
def test_figures_are_written_with_their_unit(value, unit, text):
    assert written(value, unit) == text


def test_each_agent_gets_a_line_of_its_own():
    chart = answer(query("lines"))
    assert chart["lines"] == [(0, "M0,1000 0,1000 1000,0"), (1, "M0,500 0,500")]
    assert chart["legend"] == [(0, "a"), (1, "b")]
    assert (chart["up"][0], chart["up"][-1]) == (("0", "100.0%"), ("20", "0.0%"))


def test_bars_grow_both_ways_from_zero():
    bars = answer(query("bars", [["up", 3], ["down", -1]], ["name", "change"]))["bars"]
    assert [(bar["label"], bar["start"], bar["width"]) for bar in bars] == [
        ("up", "25.0%", "75.0%"),
        ("down", "0.0%", "25.0%"),
    ]


def test_a_heat_map_tells_zero_from_no_figure():
    assert answer(query("heatmap"))["rows"] == [
        ("a", [("0", 0), ("20", 4)], ""),
        ("b", [("10", 2), ("", 0)], ""),
    ]
    assert heat_map([1], [HeatRow("a", [0], 0)])["rows"] == [("a", [("0", 0)], "0")]


@pytest.mark.parametrize("view", ["table", "bars", "lines", "heatmap"])
@pytest.mark.parametrize("odd", ["<i>", None, True, 0, 1e300, [1], {"<i>": 1}, float("nan")])
def test_any_answer_is_drawn_and_stays_text(view, odd):
    for rows in [], [[odd] * 3], [*ROWS, [odd] * 3]:
        content = query(view, rows, x="missing", by="agent")
        page = render_to_string("posts/blocks/query.html", {"content": content})
        assert "The query" in page
        assert "<i>" not in page
