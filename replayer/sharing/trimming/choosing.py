"""Fixes a clip's content, and keeps it through edits, upgrades and masking."""

import hashlib

from replayer.formats.masking import Masker
from replayer.library.models import Hour
from replayer.library.reading import workspace
from replayer.sharing.content import Content
from replayer.sharing.models import Clip
from replayer.sharing.trimming import entries, files


def content_of(clip: Clip) -> Content:
    """A clip that is not saved, such as a preview, shows its hour as that is now."""
    return clip.content or current_content(clip)


def current_content(clip: Clip) -> Content:
    """All that the hour now holds for the clip's range and panels."""
    hour = clip.hour
    content = Content(recorded_until=hour.recording.end if hour.recording else None)
    if clip.transcript:
        content.written = hour.clock.epochs(*clip.span)
        content.entries, content.unreturned = entries.written_in(hour, content.written)
    if clip.workspace:
        timed, every = files.choices(hour, *clip.span)
        content.files = every if clip.untimed_files else timed
        content.files_withheld = content.files != every
    return content


def edited_content(before: Clip, after: Clip) -> Content:
    """A panel is taken afresh only if the edit asks for more of it. No edit adds a recording."""
    old, new = content_of(before), current_content(after)
    (old_start, old_end), (start, end) = before.span, after.span
    wider = start < old_start or end > old_end
    if old.recorded_until is None or not wider:
        new.recorded_until = old.recorded_until

    if before.transcript and after.transcript and not wider:
        # An end that stays keeps the entries that a corrected clock has moved beyond it.
        first = old.written[0] if start == old_start else new.written[0]
        last = old.written[1] if end == old_end else new.written[1]
        ids, unreturned = entries.written_in(after.hour, (first, last))
        new.written = first, last
        new.entries = sorted(set(ids).intersection(old.entries))
        new.unreturned = sorted({*unreturned, *old.unreturned}.intersection(new.entries))

    same_files = (before.workspace, before.untimed_files) == (after.workspace, after.untimed_files)
    if same_files and not wider:
        paths = {version["path"] for version in new.files}
        kept = files.cut(old.files, start - old_start, end - old_start)
        new.files = [v for v in kept if end == old_end or v["path"] in paths]
    return new


def fix_older_clips() -> None:
    """Clips that an older release saved keep what they share at the upgrade."""
    for clip in Clip.objects.filter(packed_content=None).defer("poster"):
        clip.transcript &= clip.hour.transcript_id is not None
        clip.content = current_content(clip)
        clip.save(update_fields=["transcript", "packed_content"])


def follow_masking(hour: Hour, masker: Masker) -> None:
    """Masking changes files' names and digests, in this hour and at the start of the next."""
    hours = hour.agent.hours.filter(number__in=[hour.number, hour.number + 1])
    clips = Clip.objects.filter(hour__in=hours, workspace=True).defer("poster").order_by("pk")
    for clip in clips.select_for_update(no_key=True):
        if content := clip.content:
            paths = masker.paths({version["path"] for version in content.files})
            stored = workspace.contents(hour.agent.run_id, (v["blob"] or "" for v in content.files))
            for version in content.files:
                version["path"] = paths[version["path"]]
                if data := stored.get(version["blob"] or ""):
                    masked = masker.file(data)
                    version["blob"] = hashlib.sha256(masked).hexdigest()
                    version["size"] = len(masked)
            clip.content = content
            clip.save(update_fields=["packed_content"])
