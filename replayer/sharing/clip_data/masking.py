"""Updates clips when their hour is masked again."""

import hashlib

from django.db.models import F, QuerySet

from replayer.formats.masking import Masker
from replayer.library import blobs
from replayer.library.models import Hour, Recording
from replayer.library.queries import world
from replayer.sharing.models import Clip


def mask_clips(hour: Hour, masker: Masker) -> None:
    _mask_files(hour, masker)
    stored = Recording.objects.filter(pk=hour.recording_id or 0).first()
    clips = Clip.objects.filter(hour__recording=stored)
    if not (stored and clips.exists()):
        return
    # A poster may show players' names, signs, and a message in a speech bubble.
    log, looks = stored.log, world.tracks(stored).looks
    written = {player.name for player in log.players}.union(*(look.label for look in looks))
    if any(masker.text(line) != line for line in written):
        _draw_again(clips)
    for message in log.chat:
        if masker.text(said := f"{message.name}: {message.text}") != said:
            _draw_again(clips.filter(start__lte=message.ms, end__gte=message.ms))


def _draw_again(clips: QuerySet[Clip]) -> None:
    clips.update(poster=b"", edition=F("edition") + 1)


def _mask_files(hour: Hour, masker: Masker) -> None:
    """Updates the paths and digests that masking changes, here and at the next hour's start."""
    hours = hour.agent.hours.filter(number__in=[hour.number, hour.number + 1])
    clips = Clip.objects.filter(hour__in=hours, workspace=True).defer("poster").order_by("pk")
    for clip in clips.select_for_update(no_key=True):
        if content := clip.content:
            paths = masker.paths({version["path"] for version in content.files})
            stored = blobs.contents(hour.agent.run_id, (v["blob"] or "" for v in content.files))
            for version in content.files:
                version["path"] = paths[version["path"]]
                if data := stored.get(version["blob"] or ""):
                    masked = masker.file(data)
                    version["blob"] = hashlib.sha256(masked).hexdigest()
                    version["size"] = len(masked)
            clip.content = content
            clip.save(update_fields=["packed_content"])
