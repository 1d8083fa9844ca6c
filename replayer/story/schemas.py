"""What the API gives, and the pages show. Times are seconds on the hour's clock."""

from typing import Literal

from ninja import Field, Schema
from typing_extensions import TypedDict

from replayer.analysis.events.model import EventKind
from replayer.analysis.explanation.schemas import Arrangement, First
from replayer.library.schemas import OwnWords


class StoryFilter(Schema):
    agent: str = ""
    hour: str = Field("", description="An hour's number.")


class EventFilter(StoryFilter):
    kind: str = ""
    object: str = Field("", description="The name of a block or a part of the island.")


class ChatFilter(StoryFilter):
    agent: str = Field("", description="Keeps what was said on this agent's islands.")
    speaker: str = Field("", description="An agent's name in addresses, or a person's name.")


class BuildFilter(StoryFilter):
    order: Literal["time", "size"] = "time"


class Fact(TypedDict):
    text: str
    url: str | None
    """The moment that shows it."""


class StoryHour(TypedDict):
    agent: str
    hour: int
    url: str
    title: str
    words: OwnWords | None
    facts: list[Fact]
    firsts: list[First]
    shared_with: list[str]
    """The other agents on its island."""


class RunEvent(TypedDict):
    agent: str | None
    """Who did it, if an agent did."""
    hour: int
    t: float
    kind: EventKind
    text: str
    objects: list[str]
    entry: int | None
    url: str


class RunMessage(TypedDict):
    agent: str | None
    """The speaker, or null for a person."""
    hour: int
    t: float
    name: str
    text: str
    url: str


class RunBuild(TypedDict):
    agents: list[str]
    """Those who were on the island."""
    hour: int
    blocks: int
    arrangement: Arrangement
    url: str


class SpeakerCount(TypedDict):
    speaker: str
    messages: int
