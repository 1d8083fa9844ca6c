"""A transcript entry, or chat messages."""

from replayer.library.models import Hour
from replayer.posts.blocks import Quotation, Said, Source
from replayer.posts.sources.reading import LinkError, first_of
from replayer.replay.data import HourData
from replayer.sharing.access import default_title

MOST_MESSAGES = 100

_SPEAKERS = {"user": "User", "harness": "Harness", "compaction": "Compaction", "error": "Error"}


def entry(hour: Hour, entry_id: int) -> Source:
    found = HourData(hour).detail(entry_id)
    speaker = _SPEAKERS.get(found["kind"], hour.agent.label)
    said = Said(
        speaker + " (subagent)" * ("subagent" in found), found["t"], found["kind"], found["text"]
    )
    if found["kind"] == "tool":
        said.tool, said.input = found.get("label", ""), found.get("input_text", "")
        said.result, said.failed = found.get("result"), found.get("failed", False)
    return _quotation(hour, [said])


def chat(hour: Hour, start: int, end: int | None) -> Source:
    """The messages in a range, or else the last one by that moment."""
    until = [each for each in HourData(hour).chat() if each["t"] <= (end or start) / 1000]
    chosen = [each for each in until if each["t"] >= start / 1000] if end else until[-1:]
    if not chosen:
        raise LinkError("Nobody had said anything then. Add &as=player to the link for a player.")
    return _quotation(hour, [Said(m["name"], m["t"], "chat", m["text"]) for m in chosen])


def _quotation(hour: Hour, said: list[Said]) -> Source:
    title, scripted = default_title(hour), hour.agent.run.scripted
    shown, left_out = first_of(said, MOST_MESSAGES)
    content = Quotation(
        hour.agent.label, hour.number, shown, left_out, title=title, scripted=scripted
    )
    return Source(content, [hour.pk])
