"""A gallery, or a tag's notes."""

from replayer.library.models import Hour
from replayer.library.updates import require_masked
from replayer.notes.queries import in_order, notes_of
from replayer.posts.blocks import Grid, Source, Tile
from replayer.posts.links import Link
from replayer.posts.sources.clip_maker import ClipMaker
from replayer.posts.sources.reading import LinkError, first_of
from replayer.sharing import access

MOST_NOTES = 48

_AFTER_MOMENT_MS = 10_000


def gallery(link: Link, maker: ClipMaker) -> Source:
    found = access.shared_gallery(link.route["gallery"])
    if not (shown := access.open_tiles(found)):
        raise LinkError("This gallery has no clips.")
    tiles = [Tile(maker.use(tile.clip), tile.caption) for tile in shown]
    scripted = any(tile.clip.hour.agent.run.scripted for tile in shown)
    return Source(Grid(tiles, found.description, title=found.title, scripted=scripted))


def tagged_notes(link: Link, maker: ClipMaker) -> Source:
    """A clip of each note's range, or of ten seconds from its moment, with its text."""
    run = maker.author.run(link.route["run"])
    if not (tag := link.query.get("tag")):
        raise LinkError("Choose a tag on the Notes page, and use that link.")
    require_masked(Hour.objects.filter(agent__run=run))
    notes = [
        note
        for note in in_order(notes_of(maker.author, run))
        if tag in note.tags
        and note.start is not None
        and link.query.get("agent", "") in ("", note.hour.agent.name)
        and link.query.get("hour", "") in ("", str(note.hour.number))
    ]
    notes, left_out = first_of(notes, MOST_NOTES)
    tiles = []
    for note in notes:
        hour = maker.author.hour(run.name, note.hour.agent.name, note.hour.number)
        start = max(min(note.start or 0, hour.duration - 1), 0)
        end = min(max(note.end or start + _AFTER_MOMENT_MS, start + 1), hour.duration)
        caption = note.text + " (model-labelled)" * bool(note.model)
        tiles.append(Tile(maker.make(hour, start, end), caption))
    if not tiles:
        raise LinkError("No note on a moment or a range has this tag.")
    content = Grid(tiles, left_out=left_out, title=f"Notes tagged “{tag}”", scripted=run.scripted)
    return Source(content, runs=[run.pk])
