"""Footage as files. `frontend/src/playback/static-source.ts` reads them."""

from collections.abc import Iterator
from itertools import chain, groupby

import msgspec

from replayer.library import shapes
from replayer.library.reading.footage import Footage

File = tuple[str, bytes]

_ENTRIES_PER_FILE = 50
_READ_AT_ONCE = 500


def footage_files(footage: Footage, page: str, agents: list[shapes.AgentHours]) -> Iterator[File]:
    """`page` is like `#agent01/3`, and names the folder.

    An agent's own bytes are named `.bin`, so that no host serves them as a page.
    """
    folder = data_folder(page)
    manifest, overview = footage.manifest(), footage.overview()
    # No address on the server goes along: a clip's would give readers its later editions too.
    manifest.update({"url": page, "api": "", "socket": "", "agents": agents})
    manifest["run"]["url"], manifest["agent"]["url"] = "", page.rpartition("/")[0]
    manifest["company"] = _exported(manifest.get("company", []), agents)
    yield f"{folder}/manifest.json", msgspec.json.encode(manifest)
    yield f"{folder}/overview.json", msgspec.json.encode(overview)
    yield f"{folder}/explanation.json", msgspec.json.encode(footage.explanation())

    chunks = manifest["world"]["chunks"] if manifest["world"] else []
    pages = manifest["transcript"]["pages"] if manifest["transcript"] else []
    for kind, starts in ("world", chunks), ("transcript", pages):
        for name in (f"{kind}/{number}" for number in range(len(starts))):
            yield f"{folder}/{name}.bin", footage.piece(name) or b""
    for name, content in _entries(footage):
        yield f"{folder}/{name}", content
    for digest in sorted({version["blob"] for version in overview["files"] if version["blob"]}):
        yield f"{folder}/blobs/{digest}.bin", footage.blob(digest)


def data_folder(page: str) -> str:
    return f"data/{page.removeprefix('#')}"


def _entries(footage: Footage) -> Iterator[File]:
    ids = footage.entries
    slices = (ids[start:][:_READ_AT_ONCE] for start in range(0, len(ids), _READ_AT_ONCE))
    every = chain.from_iterable(map(footage.details, slices))
    for number, group in groupby(every, key=lambda entry: entry["id"] // _ENTRIES_PER_FILE):
        details = list(group)
        for entry in details:
            for index in range(len(entry.get("image_urls", ()))):
                name = entry["image_urls"][index] = f"images/{entry['id']}-{index}.bin"
                yield name, footage.image(entry["id"], index).data
        yield f"entries/{number}.json", msgspec.json.encode(details)


def _exported(
    company: list[shapes.Companion], agents: list[shapes.AgentHours]
) -> list[shapes.Companion]:
    """Those who are in the export too, at their pages there. One alone is no company."""
    pages = {(agent["name"], hour): agent["url"] for agent in agents for hour in agent["hours"]}
    found: list[shapes.Companion] = [
        {**other, "url": f"{url}/{other['hour']}"}
        for other in company
        if (url := pages.get((other["name"], other["hour"])))
    ]
    return found if len(found) > 1 else []
