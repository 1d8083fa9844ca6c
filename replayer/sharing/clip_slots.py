"""What a page needs to show a clip: a poster, and the replay that a click on it opens."""

from dataclasses import dataclass
from urllib.parse import urlencode

from replayer.analysis.clock import clock_time
from replayer.library.access import Visitor
from replayer.sharing.models import Clip


@dataclass(frozen=True)
class ClipSlot:
    title: str
    page: str  # The manifest's `url`.
    poster: str = ""  # Without one, the replay opens at once.
    view: str = ""  # As a replay page's query string.
    workspace: bool = True
    length: str = ""
    byline: str = ""
    scripted: bool = False
    caption: str = ""
    full_replay: str = ""
    overview: str = ""  # An exported run's page.


def clip_slot(clip: Clip, visitor: Visitor | None, caption: str = "") -> ClipSlot:
    """A clip's slot. It links to the full replay if the visitor may see that."""
    hour, run = clip.hour, clip.hour.agent.run
    start, end = clip.span
    view = {"t": start / 1000, "cam": clip.camera, "pose": clip.pose}
    view["speed"] = "" if clip.speed == 1 else clip.speed
    query = urlencode({name: value for name, value in view.items() if value != ""})
    query += f"&{clip.marks}" if clip.marks else ""
    may_see = visitor is not None and (run.is_public or visitor.may_manage(run))
    return ClipSlot(
        title=clip.title,
        page=clip.get_absolute_url(),
        poster=clip.poster_url,
        view=query,
        workspace=clip.workspace,
        length=clock_time(max(end - start + 500, 1000)),
        byline=f"{hour.agent.label}, hour {hour.number}" + f" of “{run.title}”" * run.is_public,
        scripted=run.scripted,
        caption=caption,
        full_replay=f"{hour.get_absolute_url()}?{query}" if may_see else "",
    )
