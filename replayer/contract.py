"""Prints the types, routes and limits that the browser shares. `make types` makes it TypeScript."""

# ruff: noqa: E402

import json
import os
import re
from collections.abc import Sequence
from typing import Any, get_args

import django
import msgspec
from django.conf import settings
from django.urls import URLPattern, URLResolver
from pydantic import TypeAdapter
from typing_extensions import TypedDict

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "replayer.settings")
django.setup()

# These import models, which needs the set-up above.
from replayer import urls
from replayer.accounts import urls as account_urls
from replayer.api import api
from replayer.file_history.views import AgentFile
from replayer.formats.recording.model import Look
from replayer.importing.planning.plan import MAX_NAME_LENGTH
from replayer.library.models import Entry
from replayer.library.schemas import Manifest
from replayer.notes import schemas as notes
from replayer.notes.views import NoteGroup
from replayer.organizing.contents import RunContents
from replayer.organizing.move import LAST_HOUR
from replayer.replay import stream
from replayer.replay.growth import QUIET_SECONDS, LiveMessage
from replayer.replay.views import Access
from replayer.runs.compare import Compared
from replayer.runs.views import RunOverviewData, RunSettingsData
from replayer.search import api as search
from replayer.search.question import MAX_QUERY_LENGTH
from replayer.server.field_descriptions import describe_fields
from replayer.server.fields import MAX_TITLE_LENGTH
from replayer.sharing.api import clips, galleries
from replayer.sharing.api.schemas import OwnClipItem
from replayer.sharing.export.data import ENTRIES_PER_FILE
from replayer.sharing.models import Camera
from replayer.tables.views import QueryPageData
from replayer.uploads.views import ManagedRun

_REFERENCE = "#/components/schemas/{name}"


class PageData(TypedDict):
    """What templates embed with `json_script`, by the element's id."""

    access: Access
    compared: Compared
    contents: RunContents
    destinations: list[ManagedRun]
    figures: RunOverviewData
    file: AgentFile
    files: dict[str, str] | None
    """In an export that is one file: each of its files in base64, by path."""
    gallery: galleries.GalleryItem | None
    managed: RunSettingsData
    manifest: Manifest
    note_groups: list[NoteGroup]
    querying: QueryPageData
    undrawn: OwnClipItem | None


def constants() -> dict[str, object]:
    return {
        "API_ROOT": api.get_root_path({}).rstrip("/"),
        # A personal server has no account pages, but the same build serves both kinds.
        "PAGE_PATHS": _page_paths([*urls.urlpatterns, *account_urls.urlpatterns]),
        "CAMERA_MODES": get_args(Camera),
        "CLOSE_NOT_FOUND": stream.NOT_FOUND,
        "CLOSE_OUTDATED": stream.OUTDATED,
        "ENTRIES_PER_FILE": ENTRIES_PER_FILE,
        "ENTRIES_PER_PAGE": Entry.PAGE_SIZE,
        "HITS_PER_PAGE": search.HITS_PER_PAGE,
        "LAST_HOUR": LAST_HOUR,
        "MAX_CLIP_SPEED": clips.MAX_CLIP_SPEED,
        "MAX_HITS_PER_PAGE": search.MAX_HITS_PER_PAGE,
        "MAX_NAME_LENGTH": MAX_NAME_LENGTH,
        "MAX_NOTE_LENGTH": notes.MAX_NOTE_LENGTH,
        "MAX_PARAGRAPH_LENGTH": galleries.MAX_PARAGRAPH_LENGTH,
        "MAX_QUERY_LENGTH": MAX_QUERY_LENGTH,
        "MAX_REQUEST_BYTES": settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
        "MAX_TAGGED_AT_ONCE": notes.MAX_TAGGED_AT_ONCE,
        "MAX_TITLE_LENGTH": MAX_TITLE_LENGTH,
        "MIN_CLIP_SPEED": clips.MIN_CLIP_SPEED,
        "QUIET_SECONDS": QUIET_SECONDS,
    }


def openapi() -> dict[str, Any]:
    """The API's description, with the types that reach the browser by other ways."""
    description = api.get_openapi_schema()
    page = TypeAdapter(PageData).json_schema(ref_template=_REFERENCE.format(name="{model}"))
    in_pages = {**page.pop("$defs"), "PageData": page}
    live = TypeAdapter(LiveMessage).json_schema(ref_template=_REFERENCE.format(name="{model}"))
    in_pages |= {**live.pop("$defs"), "LiveMessage": live}
    describe_fields(in_pages)
    _, on_socket = msgspec.json.schema_components(
        [stream.WantedPieces, Look], ref_template=_REFERENCE
    )
    description["components"]["schemas"] |= in_pages | on_socket
    return description


def _page_paths(patterns: Sequence[object]) -> dict[str, str]:
    """Named routes, as in `/runs/{run}`. Those of the API and the admin have a namespace."""
    found = {}
    for each in patterns:
        if isinstance(each, URLPattern) and each.name:
            found[each.name] = re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", f"/{each.pattern}")
        elif isinstance(each, URLResolver) and not each.namespace:
            found |= _page_paths(each.url_patterns)
    return dict(sorted(found.items()))


if __name__ == "__main__":
    print(json.dumps({"openapi": openapi(), "constants": constants()}))
