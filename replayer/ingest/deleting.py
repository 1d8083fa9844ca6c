from django.db import transaction

from replayer.ingest.models import Job
from replayer.library.models import Run


def delete_run(run: Run) -> None:
    # Its jobs go first, or an hour that is being imported would bring the run back.
    Job.objects.filter(run=run.name).delete()
    with transaction.atomic():
        for locked in Run.objects.select_for_update().filter(pk=run.pk):
            locked.delete()
