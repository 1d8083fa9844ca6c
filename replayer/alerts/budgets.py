"""Finds the response with which each agent passed a budget."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from replayer.alerts.hours import RunHour
from replayer.alerts.models import Budget
from replayer.alerts.rules import Finding
from replayer.analysis.cost import Prices, cost
from replayer.analysis.stats import Tokens, tokens_of
from replayer.formats.transcripts.model import Response
from replayer.library.models import Hour
from replayer.library.packed_json import unpack


class _Limit(NamedTuple):
    name: str
    amount: float
    spent_on: Callable[[Tokens], float]


def budgets_passed(hours: Sequence[RunHour], budget: Budget, prices: Prices) -> Iterator[Finding]:
    """The first agent to pass a budget weighs most."""
    limits = []
    if budget.tokens:
        limits.append(_Limit(f"{budget.tokens:,} tokens", budget.tokens, _count))
    if budget.dollars:
        name = f"${budget.dollars:,.2f}"
        limits.append(_Limit(name, budget.dollars, lambda tokens: cost(tokens, prices) or 0))
    passings = [(limit, *passing) for limit in limits for passing in _hours_passing(hours, limit)]
    stored = (
        Hour.objects.select_related("transcript")
        .only("origin", "clock_points", "duration", "transcript__packed_responses")
        .in_bulk([hour.pk for _, hour, _ in passings])
    )
    for limit, hour, left in passings:
        if hour.pk in stored:
            ms = _moment_passing(stored[hour.pk], limit, left)
            alert = hour.alert("budget", limit.name, f"passed the budget of {limit.name}", ms)
            yield Finding(alert, -hour.number - ms / 1e9, limit.name)


def _count(tokens: Tokens) -> int:
    return sum(sum(kinds.values()) for kinds in tokens.values())


def _hours_passing(hours: Sequence[RunHour], limit: _Limit) -> Iterator[tuple[RunHour, float]]:
    """The hour in which each agent passed the limit, and what it had left when that began."""
    left: dict[str, float] = {}
    for hour in hours:
        before = left.get(hour.agent, limit.amount)
        left[hour.agent] = before - limit.spent_on(hour.tokens)
        if before >= 0 > left[hour.agent]:
            yield hour, before


def _moment_passing(hour: Hour, limit: _Limit, left: float) -> int:
    responses = unpack(hour.transcript.packed_responses, list[Response]) if hour.transcript else []
    for response in sorted(responses, key=lambda response: response.at):
        left -= limit.spent_on(tokens_of([response]))
        if left < 0:
            return max(hour.clock.moment(response.at), 0)
    return hour.duration
