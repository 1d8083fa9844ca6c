"""Links to a clip or into an hour."""

from urllib.parse import urlencode

from replayer.analysis.clock import clock_time
from replayer.library.models import Hour
from replayer.posts.blocks import Moment, Player, Source
from replayer.posts.links import Link
from replayer.posts.sources import files, quotations
from replayer.posts.sources.clip_maker import ClipMaker
from replayer.posts.sources.reading import LinkError, linked_hour, whole_number
from replayer.sharing import access
from replayer.sharing.marks import clip_marks
from replayer.sharing.targets import linked_camera, linked_range, parse_moment

_OF_THE_VIEW = (
    *("t", "cam", "pose", "speed", "idle", "loop", "panel", "panels"),
    *("entry", "open", "unfold", "event", "frame", "attempt", "file", "line", "view", "change"),
)


def saved_clip(link: Link, maker: ClipMaker) -> Source:
    clip = access.shared_clip(link.route["clip"])
    if access.is_preview(clip) or clip.made_for:
        raise LinkError("Only a saved clip can be put in a post. Link to its hour instead.")
    if clip.pk.startswith("moment."):  # It has no row, so the post makes one like it.
        pk = maker.make(clip.hour, *clip.span, camera=clip.camera, pose=clip.pose)
    else:
        pk = maker.use(clip)
    scripted = clip.hour.agent.run.scripted
    return Source(Player(pk, _view(link), title=clip.title, scripted=scripted))


def part_of_hour(link: Link, maker: ClipMaker) -> Source:
    hour, query = linked_hour(link, maker.author), link.query
    start, end = linked_range(link.address)
    end = end if end is not None and end > start else None
    panel = query.get("panel", "workspace" if "file" in query else "transcript")
    wants_player = query.get("as") == "player"
    if panel == "chat" and not wants_player and (end or "t" in query):
        return quotations.chat(hour, start, end)
    if end or wants_player:
        return _player(link, maker, hour, start, end or hour.duration, panel)
    if panel == "workspace":
        return files.in_hour(link, maker, hour, start)
    if panel == "transcript" and (entry := whole_number(link, "entry")) is not None:
        return quotations.entry(hour, entry)
    if query.get("t", "live") == "live" and "diagram" not in query:
        return _player(link, maker, hour, 0, hour.duration, panel)
    return _moment(link, maker, hour, start)


def _player(link: Link, maker: ClipMaker, hour: Hour, start: int, end: int, panel: str) -> Source:
    if start >= hour.duration:
        raise LinkError(f"This hour ends at {clock_time(hour.duration)}, before the link starts.")
    end = min(end, hour.duration)
    listed = link.query.get("panels", f"transcript {panel}")
    panels = {name: name in listed for name in ("transcript", "workspace", "notes")}
    pk = maker.make(hour, start, end, None, **panels, **_picture(link))
    title = access.default_title(hour)
    if (start, end) != (0, hour.duration):
        title += f", {clock_time(start)} to {clock_time(end)}"
    return Source(Player(pk, _view(link), title=title, scripted=hour.agent.run.scripted), [hour.pk])


def _moment(link: Link, maker: ClipMaker, hour: Hour, ms: int) -> Source:
    if hour.recording_id is None or not hour.duration:
        raise LinkError("This hour has no recording, so a moment has no picture. Link to an entry.")
    # A before-and-after figure is drawn from all that lies between its two moments.
    ends = [parse_moment(each) for each in link.query.get("diagram", "").split(",")]
    moments = [each for each in ends if each is not None] if len(ends) == 2 else []
    start = min(min(moments, default=ms), hour.duration - 1)
    end = min(max([*moments, start + 1]), hour.duration)
    pk = maker.make(hour, start, end, None, transcript=False, **_picture(link))
    ms = min(max(ms, start), end)
    view = urlencode({"t": ms / 1000, "panels": "world"})
    title = f"{access.default_title(hour)}, at {clock_time(ms)}"
    return Source(Moment(pk, view, title=title, scripted=hour.agent.run.scripted), [hour.pk])


def _picture(link: Link) -> dict[str, str]:
    camera, pose = linked_camera(link.address)
    return {"camera": camera, "pose": pose, "marks": clip_marks(urlencode(link.query))}


def _view(link: Link) -> str:
    view = {name: link.query[name] for name in _OF_THE_VIEW if name in link.query}
    if view.get("t") == "live":
        del view["t"]
    marks = clip_marks(urlencode(link.query))
    return "&".join(filter(None, [urlencode(view), marks]))
