"""An hour's explanation, as it is stored and served. Times are seconds, and lists are by time."""

from typing import Literal, NotRequired

# Pydantic, which turns these into the OpenAPI description, refuses Python 3.11's own TypedDict.
from typing_extensions import TypedDict

from replayer.analysis.events.model import EventKind
from replayer.formats.recording.model import Vec3

UncertainReason = Literal["background", "overlap", "no_call", "clock", "player"]


class Cause(TypedDict):
    entry: int | None
    """The tool call behind it, only where that is certain."""
    doubt: NotRequired[UncertainReason]
    """Why no call is named. Another player's actions have neither `entry` nor `doubt`.
    `background`: a script that an earlier call left running may have sent it.
    `overlap`: several calls were running.
    `no_call`: no call was running.
    `clock`: the two clocks disagree, and too little ties them together here.
    `player`: it is not known which player this agent is.
    """
    candidates: NotRequired[list[int]]
    """The calls that it may have been."""


class StruckPiece(TypedDict):
    entity: int
    distance: float
    """Over the ground, from where it lay to where it stopped or met the sea."""


class WorldEvent(Cause):
    id: int
    kind: EventKind
    t: float
    end: float
    """A tower's end is when it stopped standing whole. A throw's, when all it moved is still."""
    text: str
    """Such as "Threw Block_4, 19.6 m high and 3.1 m far". It leaves out who did it."""
    entities: list[int]
    """What it is about. For a jump, the body. For a summit, the part and then the body."""
    player: str | None
    action: int | None
    """The `id` of the action behind it."""
    box: tuple[Vec3, Vec3]
    """The lowest and highest corners of what a camera should show."""
    apex: NotRequired[float]
    """Throw: the greatest y of the object's centre."""
    distance: NotRequired[float]
    """Throw, jump: how far it went over the ground."""
    height: NotRequired[float]
    """Tower, collapse: from base to top. Jump: the rise. Summit: the y of the part's top."""
    blocks: NotRequired[int]
    """Tower: how many blocks high. Collapse: how many fell. Spawn: how many appeared."""
    on: NotRequired[int]
    """Place, throw: the entity that it came to rest on. Of several, the one most beneath it."""
    on_ground: NotRequired[bool]
    """Set if `on` is the ground, and not a mesa or a loose thing."""
    struck: NotRequired[list[StruckPiece]]
    """Throw: what it set moving, directly or through other pieces. The farthest is first."""


class ExplainedAction(Cause):
    id: int
    """The action's index in the overview's `actions`."""
    t: float
    end: float
    """When its effect was over, such as a MoveTo's arrival."""
    player: str
    type: str
    failed: NotRequired[str]
    """Set if it had no effect: the world's reason, or blank if it gave none."""
    target: NotRequired[Vec3]
    """The point given to MoveTo, Pickup or Place."""
    direction: NotRequired[Vec3]
    """The direction given to Throw."""


class CallEffect(TypedDict):
    """What one tool call certainly did, from its first action until all effects were over."""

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
    """`observed`: printed in some hour of the run. `player`: a player's own. `role`: made up."""
    t: float
    """When it first exists."""
    mentions: list[Mention]
    """The entries that use its name, leaving out listings of the whole world."""
    landmark: NotRequired[str]
    """Identifies a fixed part. It is the same in every hour."""


class Arrangement(TypedDict):
    """Blocks that were put together, and stood from `t` to `end`."""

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
    """Towers and blocks are the island's. The rest leaves out what other players did."""

    text: str
    tower: Tower | None
    highest: HighPoint | None
    """The highest surface that the agent stood on."""
    most_blocks: int
    """The most blocks that existed at once."""
    distance: float
    counts: dict[EventKind, int]
    failed_actions: int
    picture: Arrangement | None
    """The largest arrangement."""


class Milestone(TypedDict):
    """An hour's first or best event of one sort, to compare with other hours."""

    key: str
    text: str
    t: float
    event: int | None
    score: NotRequired[float]  # Only a record has one.
    landmark: NotRequired[str]  # What was climbed, if the hour has no name for it.


class First(TypedDict):
    """Something done for the first time, or better than ever before."""

    kind: Literal["first", "record"]
    scope: Literal["agent", "run"]
    """Among this agent's hours, or among those of all the run's agents too."""
    text: str
    t: float
    event: int | None
    """Null for an agent's best tower that was not the island's tallest."""


class HourEvents(TypedDict):
    """The part of an explanation that depends on no other hour."""

    events: list[WorldEvent]
    actions: list[ExplainedAction]
    calls: list[CallEffect]
    holds: list[Hold]
    entities: list[NamedEntity]
    """In order of id."""
    arrangements: list[Arrangement]
    highlights: list[Highlight]


class Explanation(HourEvents):
    summary: HourSummary | None
    """Null without a recording."""
    firsts: list[First]
