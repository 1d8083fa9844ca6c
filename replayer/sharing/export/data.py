"""An hour or a clip as static files, which the frontend's static source reads."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain

import msgspec

from replayer.formats.deltas import as_deltas
from replayer.library import schemas
from replayer.replay.data import ReplayData

File = tuple[str, bytes]

ENTRIES_PER_FILE = 50
_READ_AT_ONCE = 500


def replay_files(
    replay_data: ReplayData, page: str, agents: list[schemas.AgentHours]
) -> Iterator[File]:
    """The files of one hour or clip. `page` is like `#agent01/3`, and names their folder.

    An agent's own bytes are named `.bin`, so that no host serves them as a page.
    """
    folder = data_folder(page)
    manifest = replay_data.manifest()
    # Server addresses are left out: a clip's would give readers its later editions too.
    manifest.update({"url": page, "api": "", "socket": "", "agents": agents})
    manifest["run"]["url"], manifest["agent"]["url"] = "", page.rpartition("/")[0]
    manifest["company"] = _exported(manifest.get("company", []), agents)
    yield f"{folder}/manifest.json", msgspec.json.encode(manifest)
    yield f"{folder}/overview.json", msgspec.json.encode(replay_data.overview())
    yield f"{folder}/explanation.json", msgspec.json.encode(replay_data.explanation())

    chunks = manifest["world"]["chunks"] if manifest["world"] else []
    pages = manifest["transcript"]["pages"] if manifest["transcript"] else []
    for kind, starts in ("world", chunks), ("transcript", pages):
        for name in (f"{kind}/{number}" for number in range(len(starts))):
            yield f"{folder}/{name}.bin", replay_data.piece(name) or b""
    for name, content in chain(_entries(replay_data), _file_versions(replay_data)):
        yield f"{folder}/{name}", content


def data_folder(page: str) -> str:
    return f"data/{page.removeprefix('#')}"


def _entries(replay_data: ReplayData) -> Iterator[File]:
    """Groups entries into files by id. Ids are not in order, so a file waits until it is full."""
    places = replay_data.entries
    slices = [places[start:][:_READ_AT_ONCE] for start in range(0, len(places), _READ_AT_ONCE)]
    rows = chain.from_iterable(map(replay_data.rows, slices))
    sizes = Counter(row["id"] // ENTRIES_PER_FILE for row in rows)
    waiting = defaultdict(list)
    for entry in chain.from_iterable(map(replay_data.details, slices)):
        for index in range(len(entry.get("image_urls", ()))):
            name = entry["image_urls"][index] = f"images/{entry['id']}-{index}.bin"
            yield name, replay_data.image(entry["id"], index).data
        waiting[number := entry["id"] // ENTRIES_PER_FILE].append(entry)
        if len(waiting[number]) == sizes[number]:
            yield f"entries/{number}.json", msgspec.json.encode(waiting.pop(number))


def _file_versions(replay_data: ReplayData) -> Iterator[File]:
    """The stored deltas are not reused, since their bases may lie outside a clip."""
    bases = {}
    for digest, base, data in as_deltas(replay_data.contents()):
        if base:
            bases[digest] = base
            yield f"deltas/{digest}.bin", zlib.compress(data, level=1)
        else:
            yield f"blobs/{digest}.bin", data
    yield "blobs/bases.json", msgspec.json.encode(bases)


def _exported(
    others: list[schemas.OtherAgent], agents: list[schemas.AgentHours]
) -> list[schemas.OtherAgent]:
    """The other agents that are in the export too, with their pages there. Empty if alone."""
    pages = {(agent["name"], hour): agent["url"] for agent in agents for hour in agent["hours"]}
    found: list[schemas.OtherAgent] = [
        {**other, "url": f"{url}/{other['hour']}"}
        for other in others
        if (url := pages.get((other["name"], other["hour"])))
    ]
    return found if len(found) > 1 else []
