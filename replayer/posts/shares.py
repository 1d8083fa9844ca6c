"""Says exactly what each block gives a post's readers."""

from django.template.defaultfilters import pluralize
from typing_extensions import TypedDict

from replayer.analysis.clock import clock_time
from replayer.posts import blocks
from replayer.posts.document import Block
from replayer.sharing.access import default_title
from replayer.sharing.clip_data import ClipData
from replayer.sharing.models import Clip


class Share(TypedDict):
    block: str
    kind: str
    line: int
    """In the Markdown, from 0."""
    inline: bool
    """It is a link in a sentence."""
    title: str
    """For the kind `unavailable`, the reason."""
    link: str
    gives: list[str]


def share_of(block: Block) -> Share:
    return Share(
        block=block.id,
        kind=block.kind,
        line=block.line,
        inline=block.inline,
        title=block.content.title,
        link=block.link.address,
        gives=[*_frozen(block.content), *map(_of_clip, block.clips)],
    )


def _frozen(content: blocks.AnyContent) -> list[str]:
    match content:
        case blocks.Quotation(said=[blocks.Said(kind="tool") as call]):
            return [f"One {call.tool} call, with its whole input and result."]
        case blocks.Quotation(said=said):
            what = "chat message" if said[0].kind == "chat" else "transcript item"
            speakers = ", ".join(dict.fromkeys(each.speaker for each in said))
            return [f"{_count(len(said), what)} by {speakers}."]
        case blocks.File(lines=lines):
            when = ", and when each first appeared" * (content.view == "blame")
            count = sum(line.change != "gap" for line in lines)
            return [f"{_count(count, 'line')} of {content.path}{when}."]
        case blocks.HeatMap(rows=rows):
            agents = _count(len(rows), "agent")
            return [f"This measure's definition, and its figure for each hour of {agents}."]
        case blocks.Query(rows=rows):
            return [f"The query, and {_count(len(rows), 'row')} of {', '.join(content.columns)}."]
        case blocks.Search(hits=hits):
            names = ", ".join(row.label for row in content.rows) or "no agent"
            return [
                f"The search, and its number of hits in each hour of {names}.",
                f"The text around {_count(len(hits), 'hit')}.",
            ]
        case blocks.Grid(tiles=tiles):
            return [f"The titles and captions of {_count(len(tiles), 'tile')}."]
    return []


def _of_clip(clip: Clip) -> str:
    data = ClipData(clip)
    manifest, (start, end) = data.manifest(), clip.span
    paths = sorted({version["path"] for version in data.versions()})
    parts = {
        "the island": manifest["world"],
        _count(len(data.overview()["actions"]), "action"): data.overview()["actions"],
        _count(len(data.chat()), "chat message"): data.chat(),
        _count(len(data.entries), "transcript item"): data.entries,
        _count(len(manifest["carried_notes"]), "note"): manifest["carried_notes"],
        f"{_count(len(paths), 'whole file')} ({', '.join(paths)})": paths,
    }
    when = (
        f"{clock_time(start)} to {clock_time(end)}" if end - start > 1 else f"at {clock_time(end)}"
    )
    given = ", ".join(text for text, present in parts.items() if present) or "nothing"
    return f"{default_title(clip.hour)}, {when}: {given}."


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{pluralize(number)}"
