from msgspec.structs import replace

from replayer.analysis.cost import cost, describe_unpriced
from replayer.analysis.measures import MEASURES, HourFacts, MeasureValues
from replayer.analysis.stats import api_stats, hour_stats

BY_KEY = {measure.key: measure for measure in MEASURES}
EMPTY = HourFacts("a", 1, None, None, 0, hour_stats(None), None, 0, {}, "")


def hour(recording=None, responses=0, tower=0, **stats):
    counts = {"stats": EMPTY.stats | stats | {"responses": responses}}
    return replace(EMPTY, program="claude", recording=recording, tower=tower, **counts)


def combined(key, hours):
    figures = MeasureValues(BY_KEY[key], hours).combine()
    return figures["value"], figures["median"]


def test_every_stat_is_a_measure():
    assert api_stats(EMPTY.stats).keys() <= BY_KEY.keys()


def test_what_was_not_recorded_is_unknown_and_not_zero():
    assert [measure.key for measure in MEASURES if measure.read(EMPTY) is not None] == ["duration"]
    hours = [hour(tool_calls=10), EMPTY, hour(tool_calls=20)]
    assert combined("tool_calls", hours) == (30, 15)


def test_an_overall_share_weighs_each_hour_by_its_size():
    hours = [hour(responses=90, idle_replies=90), hour(responses=10), hour(responses=0)]
    assert combined("idle_share", hours) == (0.9, 0.5)


def test_a_shared_island_counts_once():
    hours = [hour(island, chat_messages=4, actions=1, tower=island) for island in (7, 7, 9)]
    assert combined("chat_messages", hours) == (8, 4)
    assert combined("tallest_tower", hours) == (9, 7)
    assert combined("actions", hours) == (3, 1)


def test_cost_takes_in_whatever_has_a_price_and_names_the_rest():
    tokens = {"big": {"input": 2_000_000, "output": 500_000}, "small": {"input": 9, "output": 9}}
    prices = {"big": {"input": 3}}
    assert (cost(tokens, prices), describe_unpriced(tokens, prices)) == (6, "big (output); small")
    assert cost(tokens, {}) is None


def spender(tokens, by_subagents, prices):
    stats = EMPTY.stats | {"tokens": tokens, "subagent_tokens": by_subagents}
    return replace(EMPTY, program="claude", stats=stats, prices=prices)


def test_cost_comes_with_the_agents_part_and_its_subagents():
    prices = {model: {"output": 1000} for model in ("big", "small")}
    delegated = {"small": {"output": 5000}}
    hours = [
        spender({"big": {"output": 20}, **delegated}, delegated, prices),
        spender({"big": {"output": 1000}}, {}, prices),
    ]
    keys = "cost", "own_cost", "subagent_cost", "subagent_output_tokens"
    assert [MeasureValues(BY_KEY[key], hours).values for key in keys] == [
        [5.02, 1],
        [0.02, 1],
        [5, 0],
        [5000, 0],
    ]


def test_a_total_is_partial_if_one_of_its_hours_has_no_price():
    prices = {"big": {"output": 1}}
    hours = [spender({model: {"output": 10**6}}, {}, prices) for model in ("big", "small")]
    readings = MeasureValues(BY_KEY["cost"], hours)
    assert readings.combine() == {"value": 1, "median": 1, "mean": 1, "partial": True}
    assert readings.combine([0]) == {"value": 1, "median": 1, "mean": 1}
