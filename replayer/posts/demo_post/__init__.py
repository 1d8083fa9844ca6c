"""The demo's post. `python -m fixtures.make_posters` takes its posters."""

from io import BytesIO
from pathlib import Path
from string import Template

from PIL import Image

from replayer.library.models import Hour
from replayer.notes.models import Note
from replayer.posts.access import publication_of
from replayer.posts.document import parse
from replayer.posts.models import Post
from replayer.posts.publishing import publish
from replayer.posts.rendering import published_document
from replayer.posts.sources.clip_maker import published_label
from replayer.sharing.demo_gallery import demo_id
from replayer.sharing.models import Clip
from replayer.sharing.posters import picture_of

_FOLDER = Path(__file__).parent
_DISCOVERIES = {
    2: "“Eight of them, out of nowhere.”",
    5: "“Nobody can have known this.”",
    8: "“It can't be.”",
    11: "“This changes everything.”",
}


def add_demo_post() -> None:
    """Publishes it. One that was edited or unpublished is left alone."""
    text = Template((_FOLDER / "post.md").read_text(encoding="utf-8"))
    markdown = text.substitute(gallery=demo_id("gallery"))
    fields = {"title": parse(markdown).title, "markdown": markdown, "featured": True}
    post, is_new = Post.objects.get_or_create(id=demo_id("post"), defaults=fields)
    if not (is_new or (post.revision == 1 and _has_lost_blocks(post))):
        return
    for number, said in _DISCOVERIES.items():
        hour = Hour.objects.get(agent__run__name="demo-long", agent__name="fern", number=number)
        about = {"start": 7000, "end": 12_500, "tags": ["rediscovery"], "shared": True}
        Note.objects.get_or_create(hour=hour, text=said, user=None, defaults=about)
    publish(post)
    for clip in own_clips():
        if poster_file(clip).exists():
            Clip.objects.filter(pk=clip.pk).update(poster=poster_file(clip).read_bytes())


def redraw_posters() -> None:
    """All but that of the before-and-after figure, which the server cannot draw."""
    for clip in (each for each in own_clips() if not each.marks):
        clip.poster = b""
        picture = picture_of(clip)
        assert picture, "Drawing a poster needs Chromium and the built frontend."
        Image.open(BytesIO(picture)).save(poster_file(clip), quality=62, optimize=True)


def own_clips() -> list[Clip]:
    """Those that the post made, and that show a poster."""
    made = Clip.objects.filter(made_for=published_label(Post(id=demo_id("post"))))
    return list(made.filter(workspace=False).select_related("hour__agent"))


def poster_file(clip: Clip) -> Path:
    return _FOLDER / f"{clip.hour.agent.name}-{clip.hour.number}-{clip.span[0]}.jpg"


def _has_lost_blocks(post: Post) -> bool:
    """As when the demo's runs were deleted, and have now been imported again."""
    publication = publication_of(post.pk)
    blocks = published_document(publication, None).blocks if publication else []
    return any(block.kind == "unavailable" for block in blocks)
