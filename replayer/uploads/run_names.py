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
    """On a shared server a name must neither collide with a private run nor reveal one."""
    for number in count(1):
        if settings.REPLAYER_URL:
            name = f"{slug[:70].rstrip('-')}-{secrets.token_hex(4)}"
        else:
            name = slug if number == 1 else f"{slug}-{number}"
        if not Run.objects.filter(name=name).exists() and not _is_reserved(name):
            yield name


def reserve_name(upload: Upload, slug: str) -> str:
    """Holds a free name until the upload has nothing left to import."""
    reserve = partial(ReservedName.objects.get_or_create, defaults={"upload": upload})
    return next(name for name in free_names(slug) if reserve(name=name)[1])


def _is_reserved(name: str) -> bool:
    """Ends a reservation that is no longer needed."""
    unfinished = UploadJob.objects.exclude(status=Job.Status.DONE).values("upload")
    reservation = ReservedName.objects.filter(name=name)
    reservation.exclude(upload__in=unfinished).delete()
    return reservation.exists()
