"""Each kind of block as Markdown."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from replayer.analysis.clock import clock_time
from replayer.exports.plain.charts import chart_picture
from replayer.exports.plain.text import fenced, one_line, quoted, table
from replayer.posts import blocks, drawing
from replayer.posts.document import Block
from replayer.sharing.models import Clip
from replayer.sharing.posters import chromium, picture_of

_LARGEST_CHART = 60  # A larger one could not be read as a picture.
_SIGNS = {"added": "+", "removed": "-", "gap": "@@", "": " "}


@dataclass
class PlainBlocks:
    warnings: list[str] = field(default_factory=list)
    pictures: dict[str, bytes] = field(default_factory=dict)

    def markdown(self, block: Block) -> str:
        content = block.content
        notes = [block.caption or content.title]
        if left_out := getattr(content, "left_out", 0):
            notes.append(f"{left_out:,} more not shown")
        if content.scripted:
            notes.append("Scripted demo")
        return "\n\n".join(filter(None, [*self._parts(block), f"*{one_line(' · '.join(notes))}*"]))

    def _parts(self, block: Block) -> Iterator[str]:
        match content := block.content:
            case blocks.Player() | blocks.Moment():
                yield self._picture(block, block.clips[0], block.caption or content.title)
            case blocks.Grid():
                yield one_line(content.description)
                for clip, slot in zip(block.clips, block.slots, strict=True):
                    yield self._picture(block, clip, slot.title)
                    yield f"**{one_line(slot.title)}** {one_line(slot.caption)}".rstrip()
            case blocks.Workspace():
                sizes = [(each.path, drawing.written(each.size, "bytes")) for each in content.files]
                yield "\n".join(f"- {one_line(path)} ({size})" for path, size in sizes)
            case blocks.Quotation():
                yield from (_said(said, content.hour) for said in content.said)
            case blocks.File():
                yield _file(content)
            case blocks.HeatMap():
                figures = _by_hour(content.hours, content.rows, content.combination, content.unit)
                yield self._chart(block, len(content.hours), figures)
                yield one_line(content.definition)
            case blocks.Query():
                chart, figures = drawing.answer(content), _answer(content)
                size = len(chart.get("bars") or chart.get("hours") or ())
                yield figures if chart["kind"] == "table" else self._chart(block, size, figures)
                yield "Only the first rows are shown." * content.truncated
                yield fenced(content.query, "sql")
            case blocks.Search():
                figures = _by_hour(content.hours, content.rows, "Hits", "count")
                yield figures and self._chart(block, len(content.hours), figures)
                for hit in content.hits:
                    yield quoted(f"{_byline(hit.agent, hit.hour, hit.t)}: {one_line(hit.snippet)}")
                yield one_line(" · ".join(content.filters))

    def _picture(self, block: Block, clip: Clip, text: str) -> str:
        if clip.hour.recording_id is None:
            return ""
        missing = "A picture is missing here."
        return self._image(block, picture_of(clip), "jpg", text, missing) or f"({missing})"

    def _chart(self, block: Block, size: int, figures: str) -> str:
        """A picture, or else its figures. `size` counts its bars or its hours."""
        if size > _LARGEST_CHART:
            return figures
        text, instead = block.caption or block.content.title, "This chart is a table."
        return self._image(block, chart_picture(block), "png", text, instead) or figures

    def _image(self, block: Block, data: bytes | None, kind: str, text: str, instead: str) -> str:
        """Blank, with a warning, if no browser drew it."""
        if data:
            self.pictures[path := f"pictures/block-{len(self.pictures) + 1}.{kind}"] = data
            return f"![{one_line(text)}]({path})"
        why = "The browser could not draw it." if chromium.command() else chromium.NOT_FOUND
        self.warnings.append(f"Line {block.line + 1}: {instead} {why}")
        return ""


def _byline(speaker: str, hour: int, t: float | None) -> str:
    time = "" if t is None else f", {clock_time(round(max(t, 0) * 1000))}"
    return f"**{one_line(speaker)}**, hour {hour}{time}"


def _said(said: blocks.Said, hour: int) -> str:
    parts = [_byline(said.speaker, hour, said.t)]
    if said.tool:
        parts += [one_line(said.tool + " (failed)" * said.failed), fenced(said.input or said.text)]
        parts += [fenced(said.result)] if said.result else []
    else:
        parts += map(one_line, filter(str.strip, said.text.splitlines()))
    return quoted("\n\n".join(parts))


def _file(file: blocks.File) -> str:
    if file.view == "diff":
        return fenced("\n".join(_SIGNS[line.change] + line.text for line in file.lines), "diff")
    if file.view == "blame":
        return fenced("\n".join(f"hour {line.hour:<3} {line.text}" for line in file.lines))
    return fenced("\n".join(line.text for line in file.lines))


def _by_hour(hours: list[int], rows: list[blocks.HeatRow], total: str, unit: str) -> str:
    """Hours run downwards, since an article is narrow."""
    columns = [["Hour", *map(str, hours), total]]
    for row in rows:
        figures = [drawing.written(value, unit) for value in (*row.values, row.total)]
        columns.append([one_line(row.label), *figures])
    return table(zip(*columns, strict=True)) if rows else ""


def _answer(query: blocks.Query) -> str:
    laid_out = drawing.table(query)
    return table(
        [one_line(text) for text, _ in row] for row in [laid_out["columns"], *laid_out["rows"]]
    )
