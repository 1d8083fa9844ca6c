"""An hour's cost: in all, by who spent it, and by kind of token."""

from collections.abc import Callable

from replayer.analysis.cost import TOKEN_NAMES, cost, unpriced
from replayer.analysis.measures.model import HourFacts, Measure
from replayer.analysis.stats import Tokens


def _is_priced(hour: HourFacts) -> bool:
    return bool(hour.prices) and cost(hour.stats["tokens"], hour.prices) is not None


def _is_split(hour: HourFacts) -> bool:
    return hour.has_subagents and _is_priced(hour)


def _cost(
    key: str,
    label: str,
    what: str,
    tokens: Callable[[HourFacts], Tokens],
    applies: Callable[[HourFacts], bool] = _is_priced,
    *,
    with_subagents: bool = True,
) -> Measure:
    def is_partial(hour: HourFacts) -> bool:
        lacks_logs = with_subagents and hour.stats["missing_subagents"]
        return bool(lacks_logs or unpriced(tokens(hour), hour.prices))

    def read(hour: HourFacts) -> float | None:
        if not _is_priced(hour):
            return None
        used = tokens(hour)
        return cost(used, hour.prices) if any(used.values()) else 0

    definition = f"The {what}, at the saved prices."
    return Measure(
        key, label, "Cost", definition, read, "dollars", applies=applies, is_partial=is_partial
    )


def _cost_of_kind(kind: str) -> Measure:
    def tokens(hour: HourFacts) -> Tokens:
        return {
            model: {each: used[each] for each in (kind, f"{kind}_1h") if each in used}
            for model, used in hour.stats["tokens"].items()
        }

    name = TOKEN_NAMES[kind]
    what = f"{name} of the agent and any subagents"
    return _cost(f"{kind}_cost", f"Cost of {name}", what, tokens)


COSTS = (
    _cost("cost", "Cost", "tokens of the agent and any subagents", lambda h: h.stats["tokens"]),
    *map(_cost_of_kind, ("input", "output", "cache_read", "cache_write")),
    _cost(
        "own_cost",
        "Agent's own cost",
        "tokens of the agent itself",
        lambda hour: hour.own_tokens,
        _is_split,
        with_subagents=False,
    ),
    _cost(
        "subagent_cost",
        "Subagents' cost",
        "tokens of the agent's subagents and advisors",
        lambda hour: hour.stats["subagent_tokens"],
        _is_split,
    ),
)
