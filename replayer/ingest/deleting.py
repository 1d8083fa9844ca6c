from django.db import transaction

from replayer.ingest.models import Job
from replayer.library.models import Hour, Run


def delete_run(run: Run) -> None:
    with transaction.atomic():
        # In the order in which an import locks them.
        hours = Hour.objects.filter(agent__run=run).order_by("agent", "number")
        list(hours.select_for_update(of=["self"], no_key=True).values_list("pk"))
        for locked in Run.objects.select_for_update().filter(pk=run.pk):
            # Its jobs go too, or an hour that is being imported would bring the run back.
            Job.objects.filter(run=run.name).delete()
            locked.delete()
