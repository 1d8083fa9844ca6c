"""The tools that read or annotate one hour. Their docstrings are what the model reads."""

from bisect import bisect_left
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from replayer.library.errors import NotFoundError
from replayer.library.schemas import EntryDetail
from replayer.mcp_server.answers import Answer, fitting, link, listing, shortened, text_part
from replayer.mcp_server.caller import Caller
from replayer.mcp_server.library_tools import Offset
from replayer.notes.queries import note_item
from replayer.notes.schemas import Name, NewNote, Seconds, Tags, Text, Whole
from replayer.notes.writing import add_note
from replayer.replay.data import HourData
from replayer.replay.routes import Moment
from replayer.server.fields import Line
from replayer.server.links import replay_url

_ENTRY_FIELDS = "id", "t", "kind", "label", "idle", "failed", "subagent", "text", "input", "result"
_MOST_IN_ENTRY_FIELD = 1000
_UNNAMED_MODEL = "an agent using MCP"


@dataclass(frozen=True)
class HourTools:
    caller: Caller

    def read_transcript(
        self,
        run: Name,
        agent: Name,
        hour: Whole,
        t: float | None = None,
        entry: Whole | None = None,
        count: Annotated[int, Field(ge=1, le=200)] = 40,
    ) -> Answer:
        """Reads a stretch of an hour's transcript: from `entry`, from the moment `t`, or its start.

        Go on from `next_entry`, which is null at the end. read_entry gives a cut entry whole.
        """
        data = self._data(run, agent, hour)

        def row_at(place: int) -> Answer:
            return {**data.rows(range(place, place + 1))[0]}

        first = 0
        if entry is not None:
            if (first := data.place_of(entry)) not in data.entries:
                raise NotFoundError("There is no such entry.")
        elif t is not None:
            first = bisect_left(data.entries, t, key=lambda place: row_at(place)["t"])
        wanted = data.entries[first:][:count]
        items = fitting(_entry_item(data, detail) for detail in data.details(wanted))
        following = first + len(items)
        return {
            "items": items,
            "truncated": len(items) < len(wanted),
            "next_entry": row_at(following)["id"] if following in data.entries else None,
        }

    def read_entry(
        self, run: Name, agent: Name, hour: Whole, entry: Whole, offset: Offset = 0
    ) -> Answer:
        """Reads one entry whole: a message, or a tool call's input and result."""
        data = self._data(run, agent, hour)
        detail = data.detail(entry)
        text = detail["text"]
        if "input_text" in detail:
            text = f"Input:\n{detail['input_text']}\n\nResult:\n{detail['result'] or ''}"
        return {
            "url": _link(data, round(detail["t"] * 1000), entry=entry),
            **text_part(text, offset),
        }

    def list_files(
        self, run: Name, agent: Name, hour: Whole, t: Seconds | None = None, offset: Offset = 0
    ) -> Answer:
        """Lists the agent's workspace at the moment `t`, or else at the end of the hour."""
        data = self._data(run, agent, hour)
        ms = Moment(t=t).ms(data)
        items = [
            {"path": path, "size": file["size"], "url": _link(data, ms, file=path)}
            for path, file in data.files(ms).items()
        ]
        return listing(items, offset)

    def read_file(
        self,
        run: Name,
        agent: Name,
        hour: Whole,
        path: Name,
        t: Seconds | None = None,
        offset: Offset = 0,
    ) -> Answer:
        """Reads a workspace file as it was at the moment `t`, or else at the end of the hour."""
        data = self._data(run, agent, hour)
        ms = Moment(t=t).ms(data)
        content = data.file(path, ms)
        about = {"url": _link(data, ms, file=path), "size": len(content)}
        if b"\0" in content:
            return {**about, "binary": True}
        return {**about, **text_part(content.decode(errors="replace"), offset)}

    def world_state(
        self, run: Name, agent: Name, hour: Whole, t: Seconds | None = None, offset: Offset = 0
    ) -> Answer:
        """Gives each entity's position (y is up) and rotation at `t`, or else at the hour's end."""
        data = self._data(run, agent, hour)
        state = data.state(ms := Moment(t=t).ms(data))
        names = {each["id"]: each["name"] for each in data.explanation()["entities"]}
        items = [{"name": names.get(each["id"]), **each} for each in state["entities"]]
        return {"t": state["t"], "url": _link(data, ms), **listing(items, offset)}

    def add_note(
        self,
        run: Name,
        agent: Name,
        hour: Whole,
        t: Seconds | None = None,
        text: Text = "",
        tags: Tags | None = None,
        end: Seconds | None = None,
        entry: Whole | None = None,
        model: Annotated[Line, Field(description="The name of your model.")] = "",
    ) -> Answer:
        """Puts a note or tags on the moment `t`, a range to `end`, an entry, or the whole hour.

        It is stored as model-labelled. Only the user can change or delete it.
        """
        visitor = self.caller.visitor()
        model = model or _UNNAMED_MODEL
        new = NewNote(
            t=t, end=end, entry=entry, text=text, tags=tags or [], model=model, shared=False
        )
        item = note_item(visitor, add_note(visitor, visitor.hour(run, agent, hour), new))
        return {**item, "text": shortened(item["text"]), "url": link(item["url"])}

    def _data(self, run: str, agent: str, hour: int) -> HourData:
        return HourData(self.caller.visitor().hour(run, agent, hour))


def _entry_item(data: HourData, detail: EntryDetail) -> Answer:
    shown = {
        name: shortened(value, _MOST_IN_ENTRY_FIELD)
        for name, value in detail.items()
        if name in _ENTRY_FIELDS
    }
    return {**shown, "url": _link(data, round(detail["t"] * 1000), entry=detail["id"])}


def _link(data: HourData, ms: int, **target: object) -> str:
    agent = data.hour.agent
    return link(replay_url(agent.run.name, agent.name, data.hour.number, max(ms, 0), target))
