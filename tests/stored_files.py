from replayer.library import blobs
from replayer.library.models import Run


def stored_files():
    """The content of every file version in the library, in use or not."""
    return [
        content
        for run in Run.objects.all()
        for content in blobs.contents(run.pk, run.blobs.values_list("digest", flat=True)).values()
    ]
