import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit

from django.core.management import BaseCommand, CommandError, CommandParser

from replayer.exports.articles import Article, draft_article, file_article, published_article
from replayer.exports.plain import plain_files
from replayer.exports.post_site import post_site
from replayer.exports.run_site import run_site
from replayer.library.access import Operator
from replayer.library.database import prepare_database
from replayer.library.errors import NotFoundError
from replayer.library.models import Hour, Run
from replayer.posts import PostError
from replayer.posts.access import publication_of
from replayer.posts.models import Post
from replayer.sharing.access import default_title
from replayer.sharing.export import ExportError, site_files, write_folder
from replayer.sharing.export.data import File
from replayer.sharing.marks import clip_marks
from replayer.sharing.models import Clip
from replayer.sharing.targets import Target, linked_camera, linked_range, linked_view, target_of


class Command(BaseCommand):
    help = "Writes a post, clip, gallery, hour or run as a static site."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "link",
            metavar="RUN_LINK_OR_FILE",
            help="RUN, RUN/AGENT, RUN/AGENT/HOUR, or a link to one of them, a clip, a gallery "
            "or a post, or a Markdown file. "
            "A replay's link that has `end` gives only that range, as a clip would.",
        )
        parser.add_argument("--out", metavar="DIR", type=Path, required=True)
        parser.add_argument(
            "--notes",
            action="store_true",
            help="Also export notes and the titles of hours. A saved clip has its own setting.",
        )
        parser.add_argument(
            "--plain",
            action="store_true",
            help="Write a post as index.md with pictures, for dev.to, Zenn, Medium or Substack.",
        )

    def handle(
        self, *args: Any, link: str, out: Path, notes: bool, plain: bool, **options: Any
    ) -> None:
        prepare_database()
        try:
            if article := _article(link):
                write_folder((plain_files if plain else post_site)(article), out)
            elif plain:
                raise CommandError("--plain takes a link to a post, or a Markdown file.")
            else:
                write_folder(_replay_site(link, notes), out)
        except (NotFoundError, PostError) as error:
            raise CommandError(f"{link}: {error}") from error
        except (ExportError, OSError) as error:
            raise CommandError(str(error)) from error
        for warning in dict.fromkeys(article.warnings if article else ()):
            self.stderr.write(warning)
        if plain:
            self.stdout.write(f"Wrote {out / 'index.md'}. Upload its pictures with it.")
        else:
            self.stdout.write(f"Wrote {out / 'index.html'}. Put the folder on any static host.")


def _article(link: str) -> Article | None:
    """None unless it names a Markdown file or a post."""
    is_file = Path(link).suffix.lower() in (".md", ".markdown") and "://" not in link
    if is_file and not Run.objects.filter(name=link).exists():
        return file_article(Path(link))
    if not (match := re.fullmatch(r"(?:https?://[^/]+)?/posts/([^/?#]+)([/?#].*)?", link)):
        return None
    pk, rest = match.groups("")
    if not rest.startswith(("?draft", "/edit")) and (publication := publication_of(pk)):
        return published_article(publication)
    if post := Post.objects.filter(pk=pk).first():
        return draft_article(post)
    raise NotFoundError("There is no such post.")


def _replay_site(link: str, notes: bool) -> Iterator[File]:
    target, view = _find(link, notes), urlencode(linked_view(link))
    if isinstance(target, Run):
        return run_site(target, Operator(), view, notes)
    return site_files(target, view, Operator() if notes else None)


def _find(link: str, notes: bool) -> Target:
    is_address = link.startswith(("/", "http://", "https://"))
    target = target_of(link if is_address else f"/runs/{link}", Operator())
    start, end = linked_range(link)
    if isinstance(target, Hour) and end is not None:
        if start >= min(end, target.duration):
            raise CommandError(f"{link}: the hour has no such range.")
        target = Clip(hour=target, start=start, end=end, title=default_title(target), notes=notes)
    if isinstance(target, Clip):
        target.camera, target.pose = linked_camera(link, target.camera, target.pose)
        target.marks = clip_marks(f"{target.marks}&{urlsplit(link).query}")
    return target
