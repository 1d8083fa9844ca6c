"""What a worker does with a job."""

import shutil
from pathlib import Path
from typing import Any

import msgspec
from django.conf import settings
from django.db import transaction
from django.utils.crypto import salted_hmac

from replayer.formats.masking import Masker
from replayer.ingest.files import InputError
from replayer.ingest.importing import Outcome, import_hour
from replayer.ingest.models import Job, Upload
from replayer.ingest.planning import Plan, PlannedHour, make_plan
from replayer.ingest.sources import examine, without_scratch
from replayer.ingest.summary import Summary, summarise
from replayer.ingest.uploads import queue
from replayer.ingest.uploads.receiving import WRAPPER


def perform(job: Job) -> None:
    if job.hour is None:
        _plan(job, job.upload)
    else:
        _import(job, job.upload)


def _plan(job: Job, upload: Upload) -> None:
    sources = sorted(upload.folder.glob("sources/*/*"))
    name = upload.add_to.name if upload.add_to else upload.name or None
    if name is None and len(sources) > 1 and any(source.is_dir() for source in sources):
        name = upload.title
    inventory = examine(sources, name, upload.folder / "unpacked")
    if WRAPPER in inventory.bundles and name is None:
        inventory.bundles[upload.title] = inventory.bundles.pop(WRAPPER)
    plan = make_plan(
        inventory,
        adding=bool(upload.add_to or upload.name),
        agent=upload.agent or None,
        name_run=lambda slug: _run_name(upload, slug),
    )
    with transaction.atomic():
        if not (upload.touch() and queue.finish(job, None)):
            return
        upload.summary = _public(upload, _with_earlier_omissions(upload, plan))
        upload.errors = _public(upload, plan.errors)
        upload.save()
        upload.files.all().delete()
        Job.objects.bulk_create(_job_for(upload, hour) for hour in plan.hours)
    # An archive comes whole, logins and all, and what is needed of it has been unpacked.
    for source in sources:
        if source.is_file():
            shutil.rmtree(source.parent, ignore_errors=True)


def _import(job: Job, upload: Upload) -> None:
    def finish_with_the_hour(outcome: Outcome) -> None:
        if not queue.finish(job, _public(upload, outcome)):
            raise InputError("cancelled")

    hour = msgspec.convert(job.hour, PlannedHour, dec_hook=lambda _, path: upload.folder / path)
    outcome = import_hour(hour, finish_with_the_hour)
    if outcome.status == "failed":
        queue.finish(job, _public(upload, outcome), stopped=outcome.retryable)


def _run_name(upload: Upload, slug: str) -> str:
    """On a shared server a name must neither collide with a private run nor reveal one."""
    if upload.add_to:
        return upload.add_to.name
    if not settings.REPLAYER_URL:
        return slug
    return f"{slug[:70].rstrip('-')}-{salted_hmac('run name', upload.id).hexdigest()[:8]}"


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
