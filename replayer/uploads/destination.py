"""Decides which run an upload's hours go to."""

from collections.abc import Callable, Container
from functools import cache
from itertools import chain, count

from django.conf import settings

from replayer.formats.layouts.bundle import Inventory
from replayer.importing.files import InputError, transcript_at
from replayer.importing.parts import digest_of
from replayer.importing.planning import Excerpt, Plan, PlannedHour, make_plan, slug
from replayer.library.models import Recording, Run, Transcript
from replayer.uploads.models import Upload
from replayer.uploads.run_names import reserve_name


def plan_upload(upload: Upload, inventory: Inventory) -> Plan:
    """Files make a new run unless one is chosen for them.

    On a personal server, a script may also name a stored run, or send more of one that it sent.
    """

    def plan(name_run: Callable[[str], str]) -> Plan:
        adding = bool(upload.add_to or upload.name)
        return make_plan(inventory, adding=adding, agent=upload.agent or None, name_run=name_run)

    if chosen := upload.add_to:
        return plan(lambda _: chosen.name)
    may_join = not (upload.new_run or settings.REPLAYER_URL)
    if may_join and upload.name:
        return plan(str)

    slugs = [slug(title, "run") for title in inventory.bundles]
    trial = plan(str).hours if may_join and Run.objects.filter(name__in=slugs).exists() else []
    joined = {name for name in slugs if any(_is_stored(h) for h in trial if h.run == name)}
    upload.reserved_names.all().delete()  # Those of an attempt that did not finish.
    new = plan(cache(lambda name: name if name in joined else reserve_name(upload, name)))
    titles = set(Run.objects.filter(owner=upload.owner).values_list("title", flat=True))
    for hour in new.hours:
        hour.title = _unused_title(hour.title, titles)
    return new


def _unused_title(title: str, taken: Container[str]) -> str:
    """Numbers a title that is taken, since the library shows a run by its title alone."""
    titles = chain([title], (f"{title} ({number})" for number in count(2)))
    return next(each for each in titles if each not in taken)


def _is_stored(hour: PlannedHour) -> bool:
    recordings = Recording.objects.filter(run__name=hour.run)
    transcripts = Transcript.objects.filter(run__name=hour.run).exclude(session_id="")
    try:
        if hour.recording and recordings.filter(digest=digest_of([Excerpt(hour.recording)])):
            return True
        sessions = (transcript_at(part.path, part.related) for part in hour.transcripts)
        return any(
            transcripts.filter(
                session_id=session.session_id, started_at=session.started_at
            ).exists()
            for session in sessions
        )
    except InputError:
        return False  # Its import will report the cause.
