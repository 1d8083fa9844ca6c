"""What readers are given. Times are seconds on the hour's clock."""

from typing import Any, Literal, NotRequired

# Pydantic, which turns these into the OpenAPI description, refuses Python 3.11's own TypedDict.
from typing_extensions import TypedDict

from replayer.formats.recording.model import Vec3
from replayer.formats.transcripts.model import EntryKind

Span = tuple[float, float]
FileOrigin = Literal["start", "assumed", "edit", "snapshot"]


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
    live: bool
    """Whether `replayer watch` is following it."""


class Quote(TypedDict):
    text: str
    """Long text is cut, and ends in an ellipsis."""
    detail: str
    t: float
    entry: int | None
    """The message, or the call that wrote it."""
    path: NotRequired[str]
    line: NotRequired[int]
    """In that file, as it was at the hour's end."""


class OwnWords(TypedDict):
    source: Literal["diary", "messages", "chat"]
    quotes: list[Quote]
    more: int
    """How many more entries the diary gained."""


class EntityState(TypedDict):
    id: int
    position: list[float]
    quaternion: list[float]


class WorldState(TypedDict):
    t: float
    entities: list[EntityState]


class Track(TypedDict):
    """A sample for each change of pose, which holds until the next."""

    id: int
    t: list[float]
    position: list[Vec3 | None]
    """Null from a moment at which the entity is gone."""
    quaternion: list[tuple[float, float, float, float] | None]


class EditCount(TypedDict):
    path: str
    added: int
    removed: int


class EntryListing(TypedDict):
    kind: EntryKind
    text: str
    """For a tool call, a one-line summary."""
    cut: NotRequired[bool]
    """The text is only the start. The entry's own route has all of it."""
    label: NotRequired[str]
    """A tool's name, or what sort of harness message or error this is."""
    idle: NotRequired[bool]
    """Part of a reply that says next to nothing and calls no tool."""
    failed: NotRequired[bool]
    images: NotRequired[int]
    edits: NotRequired[list[EditCount]]
    subagent: NotRequired[str]
    """The subagent whose entry this is."""
    parent: NotRequired[int]
    """The id of the call that started or resumed that subagent."""
    subagents: NotRequired[int]
    """How many subagents a tool call started or resumed."""
    rewound: NotRequired[bool]
    """The conversation was later taken back to a point before it."""


class EntryRow(EntryListing):
    id: int
    """An id never changes, so it says nothing about order."""
    place: NotRequired[int]
    """The entry's index in the transcript, if that differs from its id."""
    t: float
    """Negative if it was written before the recording began."""
    end: NotRequired[float]
    """When a tool call returned. Absent if it never did."""
    withheld: NotRequired[bool]
    """In a clip: its result or text is left out, since it may tell of what came later."""


class FileEdit(TypedDict):
    """What a tool call did to one file."""

    path: str
    action: Literal["write", "append", "replace", "delete"]
    content: NotRequired[str]
    replacements: NotRequired[list[tuple[str, str, bool, int]]]
    """The old text, the new text, whether it is replaced everywhere, and its line."""
    original: NotRequired[str]
    """The whole file beforehand, where the agent's program logged it."""
    creates: NotRequired[bool]
    moved_to: NotRequired[str]


class EntryDetail(EntryRow):
    input: NotRequired[Any]
    """A tool call's exact arguments: JSON, or the text of a free-form call."""
    input_text: NotRequired[str]
    """The same as text, with every number and key as it was."""
    result: NotRequired[str | None]
    """Null if the call never returned."""
    changes: NotRequired[list[FileEdit]]
    image_urls: NotRequired[list[str]]
    model: NotRequired[str]


class ChatItem(TypedDict):
    t: float
    player: str
    """The speaker's player id."""
    name: str
    text: str


class ActionItem(TypedDict):
    t: float
    player: str
    type: str
    data: Any


class FileItem(TypedDict):
    """A file's content from `t` until its next version."""

    path: str
    size: int
    t: float | None
    """Null for the state in which the hour or the clip starts."""
    blob: str | None
    """The digest of the content. Null once the file is deleted."""
    origin: FileOrigin
    """`start`: known to be what the hour started with.
    `assumed`: the start is unknown, so this is the snapshot from the hour's end.
    `edit`: made at `t`, by the tool call `entry` if that is known. With no `t`, before a clip.
    `snapshot`: found at the hour's end. The time of the change is unknown.
    """
    entry: int | None


class Overview(TypedDict):
    movement: dict[Literal["players", "objects"], list[Span]]
    """When a player's body moved, and when anything else did."""
    idle: list[Span]
    """Spans in which nothing moved and the agent said and did nothing of note."""
    actions: list[ActionItem]
    chat: list[ChatItem]
    files: list[FileItem]
    players: NotRequired[dict[str, str]]
    """Each player's name, by its id."""


class AgentLink(TypedDict):
    name: str
    title: NotRequired[str]
    """The name as the agent's files spell it."""
    url: str


class AgentHours(AgentLink):
    hours: list[int]


class OtherAgent(TypedDict):
    name: str
    hour: int
    """That agent's number for this hour."""
    url: str
    player: str | None
    """The name of its player, where that is known."""


class WorldSummary(TypedDict):
    name: str
    chunks: list[float]
    """When each chunk starts."""
    player: str | None
    """Which player this agent is, where that is known."""


class TranscriptSummary(TypedDict):
    program: str
    version: str
    models: list[str]
    entries: int
    pages: list[float]
    """The time of each page's first entry."""


class CarriedNote(TypedDict):
    """A note as a clip or an export shows it."""

    t: float | None
    """Null for a note on the whole hour."""
    end: float | None
    entry: int | None
    file: str | None
    line: int | None
    text: str
    tags: list[str]
    author: str
    model: str | None
    """The model that wrote it."""
    model_labelled: bool


class LiveState(TypedDict):
    followed: bool
    """False once its watcher has stopped without finishing it."""
    edge: float
    """The last moment of the recording so far."""
    quiet: float
    """Seconds since it last grew."""
    cursor: str
    """The websocket's `follow` parameter, which asks for all that comes after this."""


class Manifest(TypedDict):
    run: RunItem
    agent: AgentLink
    hour: int
    url: str
    """The replay page."""
    api: str
    """The root of its routes in this API."""
    socket: str
    revision: str
    """Changes whenever an import changes the hour."""
    start: NotRequired[float]
    """Where a clip's timeline begins. `duration` is always where it ends."""
    duration: float
    live: NotRequired[LiveState]
    """Present until a watcher has finished the hour."""
    live_hour: NotRequired[int]
    """The agent's hour that is being followed, if there is one."""
    world: WorldSummary | None
    transcript: TranscriptSummary | None
    snapshot: bool
    """Whether the hour came with a snapshot of its workspace."""
    notes: list[str]
    """What a viewer should know about this hour's data, a sentence each."""
    note_panels: NotRequired[dict[str, str]]
    """In a clip, the panel that each note is about."""
    carried_notes: NotRequired[list[CarriedNote]]
    """People's notes, in a clip or an export that was asked to carry them."""
    carried_title: NotRequired[str]
    """The hour's title, in such an export."""
    agents: list[AgentHours]
    company: NotRequired[list[OtherAgent]]
    """The agents on this recording, this one too. Empty if it was alone, absent in a clip."""
