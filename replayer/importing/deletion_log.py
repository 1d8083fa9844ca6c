"""Keeps an import that is under way from bringing back what was deleted after it began."""

import hashlib
from itertools import accumulate

from replayer.importing.files import InputError
from replayer.importing.models import Deletion


def note_deletion(label: str) -> None:
    """`label` is `RUN`, `RUN/AGENT` or `RUN/AGENT/HOUR`."""
    Deletion.objects.create(digest=digest_of_label(label))


def latest_deletion() -> int:
    """The id of the latest deletion. An import reads it first, for `check_not_deleted`."""
    return Deletion.objects.order_by("pk").values_list("pk", flat=True).last() or 0


def check_not_deleted(label: str, since: int) -> None:
    """Call it with the hour's row locked, so that it waits for a deletion that is under way."""
    for enclosing in with_enclosing(label):
        if Deletion.objects.filter(pk__gt=since, digest=digest_of_label(enclosing)).exists():
            raise InputError(deleted_meanwhile(label, enclosing))


def deleted_meanwhile(label: str, deleted: str) -> str:
    return f"{label}: not imported, because {deleted} was deleted or moved during the import"


def with_enclosing(label: str) -> list[str]:
    """`a/b/1` gives `a`, `a/b` and `a/b/1`."""
    return list(accumulate(label.split("/"), "{}/{}".format))


def digest_of_label(label: str) -> str:
    """A digest, so that the name of a deleted run is not kept."""
    return hashlib.sha256(label.encode()).hexdigest()
