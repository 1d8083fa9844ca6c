"""Names for the runs that uploads and moves make."""

import secrets
from collections.abc import Iterator
from functools import partial
from itertools import count

from django.conf import settings

from replayer.jobs.models import Job
from replayer.library.models import Run
from replayer.uploads.models import ReservedName, Upload, UploadJob


def free_names(slug: str) -> Iterator[str]:
    """Yields unused run names. On a shared server they are random, to reveal no private run."""
    for number in count(1):
        if settings.REPLAYER_URL:
            name = f"{slug[:70].rstrip('-')}-{secrets.token_hex(4)}"
        else:
            name = slug if number == 1 else f"{slug}-{number}"
        if not Run.objects.filter(name=name).exists() and not _is_reserved(name):
            yield name


def reserve_name(upload: Upload, slug: str) -> str:
    reserve = partial(ReservedName.objects.get_or_create, defaults={"upload": upload})
    return next(name for name in free_names(slug) if reserve(name=name)[1])


def _is_reserved(name: str) -> bool:
    """Whether an unfinished upload has reserved the name. Deletes a stale reservation."""
    unfinished = UploadJob.objects.exclude(status=Job.Status.DONE).values("upload")
    reservation = ReservedName.objects.filter(name=name)
    reservation.exclude(upload__in=unfinished).delete()
    return reservation.exists()
