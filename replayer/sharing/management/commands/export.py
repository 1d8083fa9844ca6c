from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit

from django.core.management import BaseCommand, CommandError, CommandParser

from replayer.library.access import Operator
from replayer.library.database import prepare_database
from replayer.library.errors import NotFoundError
from replayer.library.models import Hour
from replayer.sharing.access import default_title
from replayer.sharing.export import ExportError, site_files, write_folder
from replayer.sharing.marks import clip_marks
from replayer.sharing.models import Clip
from replayer.sharing.targets import Target, linked_camera, linked_range, linked_view, target_of


class Command(BaseCommand):
    help = "Writes a clip, gallery, hour or run as a static site."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "link",
            metavar="RUN_OR_LINK",
            help="RUN, RUN/AGENT, RUN/AGENT/HOUR, or a link to one of them, a clip or a gallery. "
            "A replay's link that has `end` gives only that range, as a clip would.",
        )
        parser.add_argument("--out", metavar="DIR", type=Path, required=True)
        parser.add_argument(
            "--notes",
            action="store_true",
            help="Also export notes and the titles of hours. A saved clip has its own setting.",
        )

    def handle(self, *args: Any, link: str, out: Path, notes: bool, **options: Any) -> None:
        prepare_database()
        try:
            view = urlencode(linked_view(link))
            write_folder(site_files(_find(link, notes), view, Operator() if notes else None), out)
        except NotFoundError as error:
            raise CommandError(f"{link}: {error}") from error
        except (ExportError, OSError) as error:
            raise CommandError(str(error)) from error
        self.stdout.write(f"Wrote {out / 'index.html'}. Put the folder on any static host.")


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
