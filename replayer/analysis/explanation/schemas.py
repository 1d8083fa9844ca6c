"""An hour's explanation, as it is stored and served. Times are seconds.

`frontend/src/playback/explanation.ts` explains each key.
"""

from typing import Literal, NotRequired

# Pydantic, which turns these into the OpenAPI description, refuses Python 3.11's own TypedDict.
from typing_extensions import TypedDict

from replayer.analysis.events.model import Kind
from replayer.formats.recording.model import Vec3

Doubt = Literal["background", "overlap", "no_call", "clock", "player"]


class Cause(TypedDict):
    entry: int | None
    doubt: NotRequired[Doubt]
    candidates: NotRequired[list[int]]


class WorldEvent(Cause):
    id: int
    kind: Kind
    t: float
    end: float
    text: str
    entities: list[int]
    player: str | None
    action: int | None
    box: tuple[Vec3, Vec3]
    apex: NotRequired[float]
    distance: NotRequired[float]
    height: NotRequired[float]
    blocks: NotRequired[int]


class ExplainedAction(Cause):
    id: int
    t: float
    end: float
    player: str
    type: str
    failed: NotRequired[str]
    target: NotRequired[Vec3]
    direction: NotRequired[Vec3]


class CallEffect(TypedDict):
    entry: int
    t: float
    end: float
    text: str
    actions: list[int]
    events: list[int]
    entities: list[int]


class Hold(TypedDict):
    player: str
    entity: int
    t: float
    end: float


class Mention(TypedDict):
    entry: int
    t: float


class NamedEntity(TypedDict):
    id: int
    name: str
    source: Literal["observed", "player", "role"]
    t: float
    mentions: list[Mention]
    landmark: NotRequired[str]  # Of a fixed part: the same in every hour.


class Arrangement(TypedDict):
    t: float
    end: float
    entities: list[int]
    box: tuple[Vec3, Vec3]
    view: Literal["above", "side"]


class Highlight(TypedDict):
    t: float
    end: float
    text: str
    events: list[int]


class HighPoint(TypedDict):
    height: float
    t: float


class Tower(HighPoint):
    blocks: int


class HourSummary(TypedDict):
    text: str
    tower: Tower | None
    highest: HighPoint | None
    most_blocks: int
    distance: float
    counts: dict[Kind, int]
    failed_actions: int
    picture: Arrangement | None


class Feat(TypedDict):
    """The hour's first or best of one sort, to compare with other hours."""

    key: str
    text: str
    t: float
    event: int | None
    score: NotRequired[float]  # Only a record has one.
    landmark: NotRequired[str]  # What was climbed, if the hour has no name for it.


class First(TypedDict):
    kind: Literal["first", "record"]
    scope: Literal["agent", "run"]
    text: str
    t: float
    event: int | None  # A tower that was not the island's tallest has none.


class Account(TypedDict):
    """The part of an explanation that the hour alone tells."""

    events: list[WorldEvent]
    actions: list[ExplainedAction]
    calls: list[CallEffect]
    holds: list[Hold]
    entities: list[NamedEntity]
    arrangements: list[Arrangement]
    highlights: list[Highlight]


class Explanation(Account):
    summary: HourSummary | None
    firsts: list[First]
