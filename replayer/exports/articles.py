"""A post or a Markdown file, cut loose from the server so that it can be exported."""

import codecs
import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from urllib.parse import unquote, urlsplit

from django.conf import settings

from replayer.library.access import Operator
from replayer.posts import PostError
from replayer.posts.blocks import Unavailable
from replayer.posts.document import Document, ShownPicture
from replayer.posts.links import our_link
from replayer.posts.markdown import walk
from replayer.posts.models import Picture, Post, Publication
from replayer.posts.pictures import MAX_PICTURE_BYTES, read_picture
from replayer.posts.rendering import draft_document, pictures_of, published_document, render
from replayer.posts.writing import check_markdown
from replayer.sharing.models import Clip

_NOT_SHOWN = "This block could not be shown when the post was exported."
_FRONT_MATTER = re.compile(r"---\n\w+:.*?\n---(?:\n|\Z)", re.DOTALL)


@dataclass
class Article:
    document: Document
    pictures: dict[str, Picture]  # By their path in the export.
    publication: Publication | None = None
    warnings: list[str] = field(default_factory=list)  # For its author, not for its readers.


def published_article(publication: Publication) -> Article:
    document = published_document(publication, None)
    return _article(document, pictures_of(document, publication.post), publication)


def draft_article(post: Post) -> Article:
    document = draft_document(post)
    clips = [clip for block in document.blocks for clip in block.clips]
    stored = Clip.objects.filter(pk__in=[clip.pk for clip in clips])
    posters = dict(stored.values_list("pk", "poster"))
    for clip in clips:
        clip.poster = posters.get(clip.pk, b"")
    return _article(document, pictures_of(document, post))


def file_article(path: Path) -> Article:
    """The file with the library as it is now. Nothing is stored."""
    markdown, title = _read_markdown(path), ""
    if front := _FRONT_MATTER.match(markdown):
        named = re.search(r"""^title: *(["']?)(.*?)\1 *$""", front[0], re.MULTILINE)
        title = named[2] if named else ""
        # Blank lines take its place, so that a warning names the right line.
        markdown = "\n" * front[0].count("\n") + markdown[front.end() :]
    document = render(markdown, Operator(), title)
    named_pictures = {each: _picture(each, path.parent) for each in document.picture_addresses}
    return _article(document, {key: found for key, found in named_pictures.items() if found})


def _read_markdown(path: Path) -> str:
    data = path.read_bytes()
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        markdown = re.sub(r"\r\n?", "\n", data.decode("utf-16" if is_wide else "utf-8-sig"))
    except UnicodeDecodeError as error:
        raise PostError("It is not UTF-8 text. Save it as UTF-8.") from error
    check_markdown(markdown)
    return markdown


def _picture(address: str, folder: Path) -> Picture | None:
    """A picture on disk, or one that was pasted into a post. None for another site's."""
    if (link := our_link(address)) and link.page == "post_picture":
        if pasted := Picture.objects.filter(**link.route).first():
            return pasted
        raise PostError(f"The picture {address} has been deleted.")
    if re.match(r"(?i)(https?:)?//|data:", address):
        return None
    name = unquote(urlsplit(address).path)
    try:
        with (folder / name).open("rb") as file:
            return read_picture(file.read(MAX_PICTURE_BYTES + 1))
    except OSError as error:
        raise PostError(f"The picture {name} cannot be read: {error.strerror}.") from error
    except PostError as error:
        raise PostError(f"{name}: {error}") from error


def _article(
    document: Document, pictures: dict[str, Picture], publication: Publication | None = None
) -> Article:
    article = Article(document, {}, publication)
    for address, picture in pictures.items():
        article.pictures[path := f"pictures/{picture.name}"] = picture
        document.pictures[address] = ShownPicture(path, picture.width, picture.height)
    for block in document.blocks:
        block.source_url = block.embed_url = ""
        block.slots = [replace(slot, full_replay="") for slot in block.slots]
        if isinstance(block.content, Unavailable):
            article.warnings.append(f"Line {block.line + 1}: {block.content.title}")
            # The reason may quote a query, or tell of a run that readers are not to know of.
            block.content = Unavailable(title=_NOT_SHOWN)
    _point_links_at_server(document)
    return article


def _point_links_at_server(document: Document) -> None:
    """Our links that open nothing in place. Readers cannot reach a personal server."""
    for token in walk(document.tokens):
        if token.type == "link_open" and (link := our_link(str(token.attrs["href"]))):
            del token.attrs["href"]
            if settings.REPLAYER_URL and "block" not in token.meta:
                token.attrs["href"] = settings.REPLAYER_URL + link.address
