"""The jobs of an upload: one that plans it, and then one for each hour."""

import shutil
from pathlib import Path
from typing import Any

import msgspec
from django.db import transaction

from replayer.formats.layouts.bundle import Inventory
from replayer.formats.masking import Masker
from replayer.importing.delete import IMPORT_HOUR
from replayer.importing.files import InputError
from replayer.importing.one_hour import Outcome, import_hour
from replayer.importing.planning import Plan, PlannedHour
from replayer.importing.rearrange import rearrange
from replayer.importing.sources import take_inventory, without_scratch
from replayer.importing.summary import Summary, summarise
from replayer.jobs import queue
from replayer.jobs.models import Job
from replayer.library.models import Run
from replayer.uploads.destination import plan_upload
from replayer.uploads.incoming_files import LOOSE, WRAPPER, lost_files, no_longer_yours
from replayer.uploads.models import Upload


def plan_hours(job: Job) -> None:
    if (upload := _usable_upload(job)) is None:
        return
    sources = sorted(upload.folder.glob("sources/*/*"))
    plan = plan_upload(upload, _take_inventory(upload, sources))
    with transaction.atomic():
        if not (upload.touch() and queue.finish(job, None)):
            return
        rearrange(plan)
        upload.summary = _public(upload, _with_earlier_omissions(upload, plan))
        upload.errors = _public(upload, plan.errors)
        upload.save()
        upload.files.all().delete()
        for hour in plan.hours:
            _queue_hour(upload, hour)
    # A whole archive holds credentials, and what is needed of it has been unpacked.
    for source in sources:
        if source.is_file():
            shutil.rmtree(source.parent, ignore_errors=True)


def _take_inventory(upload: Upload, sources: list[Path]) -> Inventory:
    """Lists the upload's content, and makes sure that no run is named after a server folder."""
    name = upload.add_to.name if upload.add_to else upload.name or None
    folders = {source.parent.name for source in sources}
    if name is None and len(sources) > 1 and LOOSE in folders:
        name = upload.title
    inventory = take_inventory(sources, name, upload.folder / "unpacked")
    if name is None and inventory.bundles.keys() & {*folders, *map(str, range(len(sources)))}:
        return take_inventory(sources, upload.title, upload.folder / "unpacked")
    if name is None and WRAPPER in inventory.bundles:
        inventory.bundles[upload.title] = inventory.bundles.pop(WRAPPER)
    return inventory


def import_planned_hour(job: Job) -> None:
    if (upload := _usable_upload(job)) is None:
        return

    def finish_with_the_hour(outcome: Outcome) -> None:
        if not queue.finish(job, _public(upload, outcome)):
            raise InputError("cancelled")

    hour = msgspec.convert(
        job.arguments, PlannedHour, dec_hook=lambda _, path: upload.folder / path
    )
    outcome = import_hour(hour, finish_with_the_hour)
    if outcome.status == "failed":
        queue.finish(job, _public(upload, outcome), stopped=outcome.retryable)


def _usable_upload(job: Job) -> Upload | None:
    """The job's upload. If that can no longer be imported, the job ends with the cause."""
    if (upload := Upload.objects.filter(jobs=job.pk).first()) is None:
        return None
    run = Run.objects.filter(name=job.arguments["run"]).first() if job.arguments else upload.add_to
    if run and not upload.sender.may_manage(run):
        cause = no_longer_yours(run.name)
    elif not upload.folder.exists() or lost_files(upload):
        cause = "The server has lost these files. Upload them again."
    else:
        return upload
    queue.finish(job, queue.failure(cause))
    return None


def _queue_hour(upload: Upload, hour: PlannedHour) -> None:
    def relative(path: Path) -> str:
        return path.relative_to(upload.folder).as_posix()

    hour.owner = upload.owner_id
    arguments = msgspec.to_builtins(hour, enc_hook=relative)
    upload.jobs.create(task=IMPORT_HOUR, subject=hour.label, arguments=arguments)


def _with_earlier_omissions(upload: Upload, plan: Plan) -> Summary:
    """The plan's summary, plus the files that were left out before they were sent."""
    summary = summarise(plan)
    summary.left_out += msgspec.convert(upload.summary, Summary).left_out
    return summary


def _public(upload: Upload, record: object) -> Any:
    """A record as JSON, without the server's paths and without secrets."""
    text = without_scratch(msgspec.json.encode(record).decode(), upload.folder)
    return Masker(()).json(msgspec.json.decode(text))
