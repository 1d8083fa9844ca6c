from typing import Literal

from typing_extensions import TypedDict

AlertKind = Literal["tool", "idle", "failing", "soul", "record", "budget"]


class Alert(TypedDict):
    id: str
    """Stays the same while a live hour grows."""
    kind: AlertKind
    text: str
    """A sentence that begins with the agent's name."""
    agent: str
    hour: int
    t: float
    url: str
    """The path of the replay, at that moment."""


class BudgetItem(TypedDict):
    """For each agent, over all its hours."""

    tokens: int | None
    dollars: float | None
    unpriced: str
    """The run's tokens that have no price, and so do not count towards `dollars`."""


class RunAlerts(TypedDict):
    shortlist: list[Alert]
    """The few that the run page shows, in the order of the run."""
    items: list[Alert]
    """Every alert: those of live hours first, and then from the last hour to the first."""
    next: str | None
    total: int
    live: bool
    budget: BudgetItem | None
    """The visitor's own. Null for a visitor who is not signed in."""
