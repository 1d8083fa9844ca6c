"""A post as a static site."""

from collections.abc import Iterator
from dataclasses import replace

from django.template.loader import render_to_string

from replayer.exports.articles import Article
from replayer.sharing.clip_slots import ClipSlot
from replayer.sharing.export.data import File
from replayer.sharing.export.site import clip_files, frontend_files
from replayer.sharing.posters import chromium

ENTRY = "src/pages/post-export.ts"


def post_site(article: Article) -> Iterator[File]:
    document, written = article.document, dict[str, ClipSlot]()
    for block in document.blocks:
        for place, clip in enumerate(block.clips):
            if clip.pk not in written:
                written[clip.pk] = yield from clip_files(clip, f"#{len(written) + 1}")
            slot = written[clip.pk]
            block.slots[place] = replace(block.slots[place], page=slot.page, poster=slot.poster)
    clips = [clip for block in document.blocks for clip in block.clips]
    if not chromium.command() and not all(clip.poster or clip.workspace for clip in clips):
        article.warnings.append(f"Some posters are a plain colour. {chromium.NOT_FOUND}")
    for path, picture in article.pictures.items():
        yield path, bytes(picture.data)

    context = yield from frontend_files(ENTRY)
    context |= {"document": document, "publication": article.publication, "exported": True}
    context["body"] = document.html({"exported": True})
    yield "index.html", render_to_string("exports/post.html", context).encode()
