"""What tokens cost at the user's prices. No price is ever assumed."""

from collections.abc import Iterable

from replayer.analysis.stats import TOKEN_KINDS, Tokens

Prices = dict[str, dict[str, float]]
"""Dollars for a million tokens, by model and then by kind of token."""

TOKEN_NAMES = {
    "input": "input",
    "output": "output",
    "cache_read": "cache reads",
    "cache_write": "cache writes",
    "cache_write_1h": "one-hour cache writes",
}


def cost(tokens: Tokens, prices: Prices) -> float | None:
    """The cost of the tokens that have a price, or None if none has."""
    parts = [
        count * prices[model][kind]
        for model, used in sorted(tokens.items())
        for kind, count in used.items()
        if kind in prices.get(model, {})
    ]
    return sum(parts) / 1e6 if parts else None


def unpriced(tokens: Tokens, prices: Prices) -> dict[str, list[str]]:
    """For each model, the kinds of token that it used and that have no price."""
    lacking = (
        (model, [kind for kind in TOKEN_KINDS if kind in used.keys() - prices.get(model, {})])
        for model, used in sorted(tokens.items())
    )
    return {model: kinds for model, kinds in lacking if kinds}


def describe_unpriced(tokens: Tokens, prices: Prices) -> str:
    """Such as `large (output, cache reads); small`, where `small` has no price at all."""
    return "; ".join(
        (model or "an unnamed model")
        + (f" ({', '.join(TOKEN_NAMES[kind] for kind in kinds)})" if prices.get(model) else "")
        for model, kinds in unpriced(tokens, prices).items()
    )


def added_up(each: Iterable[Tokens]) -> Tokens:
    total: Tokens = {}
    for tokens in each:
        for model, used in tokens.items():
            own = total.setdefault(model, {})
            own.update({kind: own.get(kind, 0) + count for kind, count in used.items()})
    return total


def without(tokens: Tokens, part: Tokens) -> Tokens:
    return {
        model: {
            kind: rest
            for kind, count in used.items()
            if (rest := count - part.get(model, {}).get(kind, 0))
        }
        for model, used in tokens.items()
    }
