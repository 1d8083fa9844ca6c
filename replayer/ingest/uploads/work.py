"""What a worker does with a job."""

import shutil
from pathlib import Path
from typing import Any

import msgspec
from django.db import transaction

from replayer.formats.layouts.bundle import Inventory
from replayer.formats.masking import Masker
from replayer.ingest.files import InputError
from replayer.ingest.importing import Outcome, import_hour
from replayer.ingest.models import Job, Upload
from replayer.ingest.planning import Plan, PlannedHour
from replayer.ingest.rearranging import rearrange
from replayer.ingest.sources import examine, without_scratch
from replayer.ingest.summary import Summary, summarise
from replayer.ingest.uploads import queue
from replayer.ingest.uploads.destination import plan_upload
from replayer.ingest.uploads.receiving import LOOSE, WRAPPER, lost_files, no_longer_yours
from replayer.library.models import Run


def perform(job: Job) -> None:
    upload = job.upload
    run = Run.objects.filter(name=job.run).first() if job.hour else upload.add_to
    if run and not upload.sender.may_manage(run):
        queue.finish(job, queue.failure(no_longer_yours(run.name)))
    elif not upload.folder.exists() or lost_files(upload):
        queue.finish(job, queue.failure("The server has lost these files. Upload them again."))
    elif job.hour is None:
        _plan(job, upload)
    else:
        _import(job, upload)


def _plan(job: Job, upload: Upload) -> None:
    sources = sorted(upload.folder.glob("sources/*/*"))
    plan = plan_upload(upload, _examine(upload, sources))
    with transaction.atomic():
        if not (upload.touch() and queue.finish(job, None)):
            return
        rearrange(plan)
        upload.summary = _public(upload, _with_earlier_omissions(upload, plan))
        upload.errors = _public(upload, plan.errors)
        upload.save()
        upload.files.all().delete()
        Job.objects.bulk_create(_job_for(upload, hour) for hour in plan.hours)
    # An archive that came whole has logins in it, and what is needed of it has been unpacked.
    for source in sources:
        if source.is_file():
            shutil.rmtree(source.parent, ignore_errors=True)


def _examine(upload: Upload, sources: list[Path]) -> Inventory:
    """A run is never named after a folder that only the server has."""
    name = upload.add_to.name if upload.add_to else upload.name or None
    folders = {source.parent.name for source in sources}
    if name is None and len(sources) > 1 and LOOSE in folders:
        name = upload.title
    inventory = examine(sources, name, upload.folder / "unpacked")
    if name is None and inventory.bundles.keys() & {*folders, *map(str, range(len(sources)))}:
        return examine(sources, upload.title, upload.folder / "unpacked")
    if name is None and WRAPPER in inventory.bundles:
        inventory.bundles[upload.title] = inventory.bundles.pop(WRAPPER)
    return inventory


def _import(job: Job, upload: Upload) -> None:
    def finish_with_the_hour(outcome: Outcome) -> None:
        if not queue.finish(job, _public(upload, outcome)):
            raise InputError("cancelled")

    hour = msgspec.convert(job.hour, PlannedHour, dec_hook=lambda _, path: upload.folder / path)
    outcome = import_hour(hour, finish_with_the_hour)
    if outcome.status == "failed":
        queue.finish(job, _public(upload, outcome), stopped=outcome.retryable)


def _job_for(upload: Upload, hour: PlannedHour) -> Job:
    def relative(path: Path) -> str:
        return path.relative_to(upload.folder).as_posix()

    hour.owner = upload.owner_id
    return Job(upload=upload, run=hour.run, hour=msgspec.to_builtins(hour, enc_hook=relative))


def _with_earlier_omissions(upload: Upload, plan: Plan) -> Summary:
    """Of a folder, most was left out before it was sent."""
    summary = summarise(plan)
    summary.left_out += msgspec.convert(upload.summary, Summary).left_out
    return summary


def _public(upload: Upload, record: object) -> Any:
    """Without the server's paths, and without secrets."""
    text = without_scratch(msgspec.json.encode(record).decode(), upload.folder)
    return Masker(()).json(msgspec.json.decode(text))
