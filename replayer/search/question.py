"""A search as an address holds it."""

from ninja import Field, Schema

from replayer.library.access import Visitor
from replayer.library.hour_range import hour_range
from replayer.search.matchers import MatchMode
from replayer.search.passages import HitKind
from replayer.search.query import Search

MAX_QUERY_LENGTH = 1000


class Question(Schema):
    q: str = Field("", max_length=MAX_QUERY_LENGTH, description="What to find, in any case.")
    match: MatchMode = Field(
        "text", description="`q` is any part of the text, whole words, or an RE2 pattern."
    )
    run: str = ""
    agent: str = ""
    hour: int | None = Field(None, ge=0, le=2**30)
    hours: str = Field("", description="A range with both ends included: `11-30`, `11-` or `-30`.")
    kind: HitKind | None = None
    tool: str = Field("", description="Only this tool's calls and results. With no `q`, its calls.")
    speaker: str = Field("", description="Only chat under this name. With no `q`, all of it.")
    file: str = Field(
        "",
        max_length=MAX_QUERY_LENGTH,
        description="Only lines of files with this path or name, in which `*` is any text.",
    )
    heard: bool | None = Field(None, description="Only others' chat and events, or all but those.")

    def search(self, visitor: Visitor) -> Search:
        filters = self.model_dump(exclude={"q", "hours"})
        return Search(visitor, self.q, hours=hour_range(self.hours), **filters)
