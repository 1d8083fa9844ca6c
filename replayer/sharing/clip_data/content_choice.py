"""Chooses what a clip shares, and keeps that through edits and upgrades."""

from replayer.sharing.carried_notes import notes_in_range
from replayer.sharing.clip_data import entries, files
from replayer.sharing.content import Content
from replayer.sharing.models import Clip

_NEVER = 2**62


def content_of(clip: Clip) -> Content:
    """What a clip shares. An unsaved one, such as a preview, shows its hour as it is now."""
    return clip.content or current_content(clip)


def current_content(clip: Clip) -> Content:
    """All that the hour now holds for the clip's range and panels."""
    hour = clip.hour
    content = Content(recorded_until=hour.recording.end if hour.recording else None)
    if clip.transcript:
        epochs = hour.clock.epochs(*clip.span)
        content.entries, content.unreturned = entries.written_in(hour, epochs)
    if clip.workspace:
        timed, every = files.versions_in_range(hour, *clip.span)
        content.files = every if clip.untimed_files else timed
        content.files_withheld = content.files != every
    if clip.notes:
        content.notes = notes_in_range(clip)
    return content


def edited_content(before: Clip, after: Clip) -> Content:
    """The content after an edit. A panel is chosen again only if the edit asks for more of it."""
    old, new = content_of(before), current_content(after)
    (old_start, old_end), (start, end) = before.span, after.span
    wider = start < old_start or end > old_end
    if old.recorded_until is None or not wider:
        new.recorded_until = old.recorded_until

    if before.transcript and after.transcript and not wider:
        # An end that stays keeps the entries that a corrected clock has moved beyond it.
        first, last = after.hour.clock.epochs(start, end)
        epochs = (0 if start == old_start else first), (_NEVER if end == old_end else last)
        written, unreturned = entries.written_in(after.hour, epochs)
        new.entries = dict(written.items() & old.entries.items())
        new.unreturned = sorted(new.entries.keys() & {*unreturned, *old.unreturned})

    if before.notes and not wider:
        new.notes = sorted({*new.notes} & {*old.notes})

    same_files = (before.workspace, before.untimed_files) == (after.workspace, after.untimed_files)
    if same_files and not wider:
        paths = {version["path"] for version in new.files}
        kept = files.cut(old.files, start - old_start, end - old_start)
        new.files = [v for v in kept if end == old_end or v["path"] in paths]
    return new


def save_missing_content() -> None:
    """Stores the content of clips that an older release saved without any."""
    for clip in Clip.objects.filter(packed_content=None).defer("poster"):
        clip.transcript &= clip.hour.transcript_id is not None
        clip.content = current_content(clip)
        clip.save(update_fields=["transcript", "packed_content"])
