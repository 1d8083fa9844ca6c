"""An export's page and the frontend's code, around its data."""

import base64
import hashlib
from collections.abc import Container, Generator, Iterator
from dataclasses import replace
from typing import Any

import orjson
from django.conf import settings
from django.template.loader import render_to_string

from replayer.library.access import Visitor
from replayer.library.errors import NotFoundError
from replayer.library.models import Agent, Hour, Run
from replayer.library.schemas import AgentHours
from replayer.library.updates import updated
from replayer.replay.data import HourData
from replayer.replay.items import hours_of
from replayer.sharing.access import open_tiles, shared_clip
from replayer.sharing.carried_notes import HourWithNotes
from replayer.sharing.clip_data import ClipData
from replayer.sharing.clip_slots import ClipSlot, clip_slot
from replayer.sharing.export.data import File, data_folder, replay_files
from replayer.sharing.models import Clip, Gallery
from replayer.sharing.posters import poster_of
from replayer.sharing.targets import Target

_BUILD = settings.ASSETS / "static/build"

_Files = Generator[File, None, ClipSlot]
"""Yields data files, and returns the slot that shows them."""


def site_files(
    target: Target, view: str = "", notes_of: Visitor | None = None, overview: str = ""
) -> Iterator[File]:
    """Every file of a static site, made one at a time. `view` is the query that it opens with.

    Whole hours carry the notes that `notes_of` sees. A clip has its own setting for that.
    `overview` is a page that the player links to.
    """
    context: dict[str, Any]
    if isinstance(target, Gallery):
        context = {"title": target.title, "description": target.description, "slots": []}
        for number, tile in enumerate(open_tiles(target), 1):
            slot = yield from clip_files(tile.clip, f"#{number}", tile.caption)
            context["slots"].append(slot)
    else:
        files = clip_files(target) if isinstance(target, Clip) else _run_files(target, notes_of)
        slot = yield from files
        slot = replace(slot, view="&".join(filter(None, [view, slot.view])), overview=overview)
        context = {"title": slot.title, "slot": slot}

    context |= yield from frontend_files("src/pages/export.ts")
    yield "index.html", render_to_string("sharing/export.html", context).encode()


def frontend_files(
    entry: str, written: Container[str] = ()
) -> Generator[File, None, dict[str, Any]]:
    """Yields an entry point's files, and returns the `script` and `styles` that its page loads."""
    manifest = orjson.loads((_BUILD / "manifest.json").read_bytes())
    for name in _assets(manifest, entry):
        if name not in written:
            yield name, (_BUILD / name).read_bytes()
    return {"script": manifest[entry]["file"], "styles": _styles(manifest, entry)}


def style_of(entry: str) -> str:
    """All of an entry point's styles, for a page that loads no file."""
    manifest = orjson.loads((_BUILD / "manifest.json").read_bytes())
    return "".join((_BUILD / name).read_text("utf-8") for name in _styles(manifest, entry))


def single_file(clip: Clip) -> str:
    """One page that holds the frontend and the clip, and makes no network requests."""
    poster = f"data:image/jpeg;base64,{_base64(poster_of(clip))}"
    slot = replace(clip_slot(clip, None), page="#1", poster=poster)
    files = replay_files(ClipData(clip), slot.page, [])
    script, style = ((_BUILD / f"single-file.{kind}").read_bytes() for kind in ("js", "css"))
    context = {
        "title": clip.title,
        "slot": slot,
        "files": {name: _base64(content) for name, content in files},
        "script": script.decode(),
        "script_hash": _base64(hashlib.sha256(script).digest()),
        "style": style.decode(),
        "style_hash": _base64(hashlib.sha256(style).digest()),
    }
    return render_to_string("sharing/single_file.html", context)


def clip_files(clip: Clip, page: str = "#1", caption: str = "") -> _Files:
    clip = shared_clip(clip.pk) if clip.hour.is_outdated else clip  # That updates a gallery's clip.
    poster = f"{data_folder(page)}/poster.jpg"
    yield poster, poster_of(clip)
    yield from replay_files(ClipData(clip), page, [])
    return replace(clip_slot(clip, None, caption), page=page, poster=poster)


def _run_files(part: Hour | Agent | Run, notes_of: Visitor | None) -> _Files:
    if isinstance(part, Hour):
        run, hours = part.agent.run, hours_of(part.agent.run).filter(pk=part.pk)
    elif isinstance(part, Agent):
        run, hours = part.run, hours_of(part.run).filter(agent=part)
    else:
        run, hours = part, hours_of(part)
    pages, agents = {}, dict[str, AgentHours]()
    for pk, name, number in hours.values_list("pk", "agent__name", "number"):
        pages[f"#{name}/{number}"] = pk
        agent = agents.setdefault(name, AgentHours(name=name, url=f"#{name}", hours=[]))
        agent["hours"].append(number)
    if not pages:
        raise NotFoundError("It has no hours.")
    for page, pk in pages.items():
        hour = updated(hours.get(pk=pk))
        replay_data = HourWithNotes(hour, notes_of) if notes_of else HourData(hour)
        yield from replay_files(replay_data, page, list(agents.values()))
    return ClipSlot(run.title, next(iter(pages)))


def _styles(manifest: dict[str, Any], entry: str) -> list[str]:
    """In the order of a page that the server renders: an import's come before its importer's."""
    seen = set()

    def of_chunk(key: str) -> Iterator[str]:
        if key not in seen:
            seen.add(key)
            for imported in manifest[key].get("imports", ()):
                yield from of_chunk(imported)
            yield from manifest[key].get("css", ())

    return list(dict.fromkeys(of_chunk(entry)))


def _assets(manifest: dict[str, Any], entry: str) -> list[str]:
    """The files that the entry reaches, at once or on demand."""
    reached, relations = [entry], ("imports", "dynamicImports")
    for key in reached:
        imported = {other for relation in relations for other in manifest[key].get(relation, ())}
        reached += sorted(imported.difference(reached))
    chunks = [manifest[key] for key in reached]
    names = (n for c in chunks for n in (c["file"], *c.get("css", ()), *c.get("assets", ())))
    return list(dict.fromkeys(names))


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()
