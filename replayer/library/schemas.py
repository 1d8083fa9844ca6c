"""What readers are given. Times are seconds. `frontend/src/playback/types.ts` explains each key."""

from typing import Any, NotRequired

# Pydantic, which turns these into the OpenAPI description, refuses Python 3.11's own TypedDict.
from typing_extensions import TypedDict

Span = tuple[float, float]


class RunItem(TypedDict):
    name: str
    title: str
    url: str
    scripted: bool


class HourItem(TypedDict):
    agent: str
    hour: int
    duration: float
    stats: dict[str, int]
    url: str


class EntityState(TypedDict):
    id: int
    position: list[float]
    quaternion: list[float]


class WorldState(TypedDict):
    t: float
    entities: list[EntityState]


class Track(TypedDict):
    id: int
    t: list[float]
    position: list[list[float] | None]
    quaternion: list[list[float] | None]


class EditCount(TypedDict):
    path: str
    added: int
    removed: int


class EntryListing(TypedDict):
    kind: str
    text: str
    cut: NotRequired[bool]
    label: NotRequired[str]
    idle: NotRequired[bool]
    failed: NotRequired[bool]
    images: NotRequired[int]
    edits: NotRequired[list[EditCount]]
    subagent: NotRequired[str]
    parent: NotRequired[int]
    subagents: NotRequired[int]
    rewound: NotRequired[bool]


class EntryRow(EntryListing):
    id: int
    place: NotRequired[int]
    t: float
    end: NotRequired[float]
    withheld: NotRequired[bool]


class EntryDetail(EntryRow):
    input: NotRequired[Any]
    input_text: NotRequired[str]
    result: NotRequired[str | None]
    changes: NotRequired[list[dict[str, Any]]]
    image_urls: NotRequired[list[str]]
    model: NotRequired[str]


class ChatItem(TypedDict):
    t: float
    player: str
    name: str
    text: str


class ActionItem(TypedDict):
    t: float
    player: str
    type: str
    data: Any


class FileItem(TypedDict):
    path: str
    size: int
    t: float | None
    blob: str | None
    origin: str
    entry: int | None


class Overview(TypedDict):
    movement: dict[str, list[Span]]
    idle: list[Span]
    actions: list[ActionItem]
    chat: list[ChatItem]
    files: list[FileItem]
    players: NotRequired[dict[str, str]]


class AgentLink(TypedDict):
    name: str
    title: NotRequired[str]
    url: str


class AgentHours(AgentLink):
    hours: list[int]


class Companion(TypedDict):
    name: str
    hour: int
    url: str
    player: str | None


class WorldSummary(TypedDict):
    name: str
    chunks: list[float]
    player: str | None


class TranscriptSummary(TypedDict):
    program: str
    version: str
    models: list[str]
    entries: int
    pages: list[float]


class Manifest(TypedDict):
    run: RunItem
    agent: AgentLink
    hour: int
    url: str
    api: str
    socket: str
    revision: str
    start: NotRequired[float]
    duration: float
    world: WorldSummary | None
    transcript: TranscriptSummary | None
    snapshot: bool
    notes: list[str]
    note_panels: NotRequired[dict[str, str]]
    agents: list[AgentHours]
    company: NotRequired[list[Companion]]
