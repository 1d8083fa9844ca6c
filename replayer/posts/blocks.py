"""Each kind of block, and all that it holds. A reader is given these fields and no others.

A kind's template is `posts/blocks/KIND.html`. Times are seconds on the hour's clock.
"""

from typing import Any

from msgspec import Struct


class Content(Struct, tag=lambda name: name.lower(), kw_only=True):
    title: str  # Says what the block is, where its author gave no caption.
    scripted: bool = False

    @property
    def kind(self) -> str:
        return type(self).__name__.lower()


class Player(Content):
    """A clip, a range or a whole hour."""

    clip: str
    view: str  # As a replay page's query string. `panels` lists the panels to show.


class Moment(Content):
    """The island at one instant: a poster that opens paused, to be orbited."""

    clip: str
    view: str


class WorkspaceFile(Struct):
    path: str
    size: int


class Workspace(Content):
    """An agent's files at one moment. Its clip has those files, and no world or transcript."""

    clip: str
    view: str
    files: list[WorkspaceFile]


class Tile(Struct):
    clip: str
    caption: str


class Grid(Content):
    """A gallery, or a tag's notes."""

    tiles: list[Tile]
    description: str = ""
    left_out: int = 0


class Said(Struct):
    speaker: str
    t: float
    kind: str  # `chat`, or the kind of a transcript entry.
    text: str  # For a tool call, a one-line summary.
    tool: str = ""  # These four are a tool call's.
    input: str = ""
    result: str | None = None
    failed: bool = False


class Quotation(Content):
    """One transcript entry, or chat messages."""

    agent: str
    hour: int
    said: list[Said]
    left_out: int = 0


class Line(Struct):
    number: int | None  # None for a removed line, and for a gap.
    text: str
    change: str = ""  # In a diff: `added`, `removed`, `gap` or blank.
    hour: int | None = None  # In blame: when the line first appeared.
    t: float | None = None  # None when only the hour is known.


class File(Content):
    """Lines of a file."""

    path: str
    view: str  # `lines`, `diff` or `blame`.
    lines: list[Line]
    left_out: int = 0


class HeatRow(Struct):
    label: str
    values: list[float | None]  # One for each of `hours`. None where there is no figure.
    total: float | None


class HeatMap(Content):
    """A measure, by agent and hour."""

    definition: str
    unit: str  # One of `analysis.measures.Unit`.
    combination: str  # The heading of the totals.
    hours: list[int]
    rows: list[HeatRow]


class Query(Content):
    """A query's answer. `view`, `x`, `y` and `by` are as in the query page's address."""

    query: str
    columns: list[str]
    types: list[str]
    rows: list[list[Any]]
    truncated: bool
    view: str  # `table`, `bars`, `lines` or `heatmap`.
    x: str | None
    y: str | None
    by: str | None


class Hit(Struct):
    agent: str
    hour: int
    t: float | None
    kind: str
    label: str
    snippet: str


class Search(Content):
    """The number of hits by agent and hour, and the first of them."""

    query: str
    filters: list[str]  # Such as `speaker: Sora`.
    total: int
    hours: list[int]
    rows: list[HeatRow]
    hits: list[Hit]


class Unavailable(Content):
    """Stands in for a block that cannot be shown. Its title says why."""


GONE = "What this block showed has been deleted."

AnyContent = (
    Player | Moment | Workspace | Grid | Quotation | File | HeatMap | Query | Search | Unavailable
)


class Source(Struct):
    """What a link led to, and what must still exist and be shareable for it to be shown."""

    content: AnyContent
    hours: list[int] = []  # Primary keys, as are the runs.
    runs: list[int] = []  # Those that it read as a whole.
    link: str = ""  # Only given to a reader who may see all of those.


def clip_ids(content: AnyContent) -> list[str]:
    if isinstance(content, Grid):
        return [tile.clip for tile in content.tiles]
    return [content.clip] if isinstance(content, Player | Moment | Workspace) else []
