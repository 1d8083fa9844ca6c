"""What tokens cost at the user's prices. No price is ever assumed."""

from replayer.analysis.tallies import Tokens

Prices = dict[str, dict[str, float]]
"""Dollars for a million tokens, by model and then by kind of token."""


def unpriced(tokens: Tokens, prices: Prices) -> set[str]:
    """The models that lack a price for a kind of token that they used."""
    return {model for model, used in tokens.items() if used.keys() - prices.get(model, {}).keys()}


def cost(tokens: Tokens, prices: Prices) -> float | None:
    """Of the priced models alone, or None if there is none."""
    priced = sorted(tokens.keys() - unpriced(tokens, prices))
    parts = [count * prices[m][kind] for m in priced for kind, count in tokens[m].items()]
    return sum(parts) / 1e6 if parts else None
