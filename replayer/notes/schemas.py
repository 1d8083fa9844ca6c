"""Notes as the API takes and gives them."""

from typing import Annotated

from ninja import Field, Schema
from pydantic import StringConstraints
from typing_extensions import TypedDict

from replayer.library.schemas import CarriedNote
from replayer.server.fields import Line

MAX_NOTE_LENGTH = 10_000
MAX_TAG_LENGTH = 60
MAX_TAGS = 20
MAX_TAGGED_AT_ONCE = 1000

Seconds = Annotated[float, Field(ge=0, le=1e9)]
Whole = Annotated[int, Field(ge=0, lt=2**31)]
Name = Annotated[str, StringConstraints(max_length=1000, pattern=r"^[^\x00]*$")]
Text = Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_NOTE_LENGTH)]
Tag = Annotated[
    str,
    StringConstraints(
        strip_whitespace=True, min_length=1, max_length=MAX_TAG_LENGTH, pattern=r"^[^\x00-\x1f,]*$"
    ),
]
Tags = Annotated[list[Tag], Field(max_length=MAX_TAGS, description="A tag has no comma.")]


class NotePlace(Schema):
    """Where in an hour a note is. With none of these, it is on the whole hour."""

    t: Seconds | None = Field(None, description="By default, the moment of `entry`.")
    end: Seconds | None = Field(None, description="A time past the hour's end means that end.")
    entry: Whole | None = None
    file: Name | None = None
    line: Annotated[Whole, Field(ge=1)] | None = None


class NoteContent(Schema):
    text: Text = ""
    tags: Tags = []
    model: Line = Field("", description="The model that wrote it. Marks it as model-labelled.")
    shared: bool = Field(False, description="On a shared server, shows it to the run's viewers.")


class NewNote(NotePlace, NoteContent):
    pass


class LibraryPlace(NotePlace):
    run: Name
    agent: Name
    hour: Whole


class NewNotes(NoteContent):
    places: list[LibraryPlace] = Field(min_length=1, max_length=MAX_TAGGED_AT_ONCE)


class NoteChanges(Schema):
    """What is left out stays as it is."""

    text: Text | None = None
    tags: Tags | None = None
    shared: bool | None = None


class NewTitle(Schema):
    title: Line = Field("", description="An empty one removes the title.")


class Title(TypedDict):
    title: str
    """Empty if the hour has none."""


class NoteItem(CarriedNote):
    id: int
    run: str
    agent: str
    hour: int
    url: str
    shared: bool
    may_edit: bool
    may_share: bool
    may_delete: bool
    may_clip: bool


class TagCount(TypedDict):
    tag: str
    agent: str
    hour: int
    count: int
