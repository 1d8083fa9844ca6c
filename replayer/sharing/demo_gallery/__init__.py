"""The demo's gallery. `python -m fixtures.make_posters` takes its posters."""

import tomllib
from pathlib import Path

from django.db import transaction
from django.utils.crypto import salted_hmac

from replayer.library.models import Hour
from replayer.sharing.clip_data.content_choice import current_content
from replayer.sharing.models import Clip, Gallery

_FOLDER = Path(__file__).parent


@transaction.atomic
def add_demo_gallery() -> None:
    """Adds the gallery and any of its clips that are missing. Edited ones are left alone."""
    plan = tomllib.loads((_FOLDER / "gallery.toml").read_text(encoding="utf-8"))
    about = {"title": plan["title"], "description": plan["description"], "featured": True}
    gallery, is_new = Gallery.objects.get_or_create(id=demo_id("gallery"), defaults=about)
    for name, planned in plan["clips"].items():
        run, agent, number = planned["hour"].split("/")
        start, end = (round(seconds * 1000) for seconds in planned["range"])
        fields = {
            "hour": Hour.objects.get(agent__run__name=run, agent__name=agent, number=number),
            "start": start,
            "end": end,
            "title": planned["title"],
            "pose": planned.get("pose", ""),
            "poster": (_FOLDER / f"{name}.jpg").read_bytes(),
        }
        clip, created = Clip.objects.get_or_create(id=demo_id(name), defaults=fields)
        if created:
            clip.content = current_content(clip)
            clip.save()
        if created or is_new:
            gallery.tiles.create(clip=clip, caption=planned["caption"])


def demo_id(name: str) -> str:
    """An id that is always the same on one server, and cannot be guessed from outside it."""
    return salted_hmac("demo gallery", name, algorithm="sha256").hexdigest()[:24]
