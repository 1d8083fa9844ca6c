"""How far an upload has come, as its page and `replayer upload` show it."""

from collections.abc import Container, Sequence
from datetime import datetime
from typing import Any, Literal

from django.db.models import Sum
from typing_extensions import TypedDict

from replayer.jobs.models import Job
from replayer.jobs.queue import ACTIVE
from replayer.library.models import Run
from replayer.uploads.incoming_files import PART_BYTES, missing
from replayer.uploads.models import Upload

_MOST_LISTED_FILES = 500

Stage = Literal["receiving", "examining", "importing", "done", "failed", "cancelled"]


class MissingFile(TypedDict):
    number: int
    offset: int


class HourProgress(TypedDict):
    run: str
    agent: str
    hour: int
    status: Literal[
        "queued", "running", "cancelled", "imported", "extended", "unchanged", "failed", "removed"
    ]
    url: str
    error: str
    warnings: list[str]
    masked: int


class LeftOut(TypedDict):
    reason: str
    count: int
    examples: list[str]


class RunLink(TypedDict):
    name: str
    title: str
    url: str


class Progress(TypedDict):
    id: str
    title: str
    add_to: RunLink | None
    agent: str
    created_at: datetime
    stage: Stage
    size: int
    received: int
    part_size: int
    missing: list[MissingFile]
    found: dict[str, int]
    left_out: list[LeftOut]
    notes: list[str]
    errors: list[str]
    hours: list[HourProgress]
    runs: list[RunLink]
    can_retry: bool


def progress(upload: Upload) -> Progress:
    jobs = list(upload.jobs.order_by("pk"))
    # The planning may have ended since the upload was read.
    upload = Upload.objects.filter(pk=upload.pk).first() or upload
    # A run that has gone to another owner is shown like one that was deleted.
    names = {job.arguments["run"] for job in jobs if job.arguments}
    names |= {upload.add_to.name if upload.add_to else ""}
    found = Run.objects.filter(name__in=names).order_by("name")
    runs = {run.name: _link(run) for run in found if upload.sender.may_manage(run)}
    hours = [_hour(job, job.arguments, runs) for job in jobs if job.arguments]
    arrived = {hour["run"] for hour in hours if hour["url"]}
    errors = upload.errors + [
        job.outcome["error"] for job in jobs if job.outcome and not job.arguments
    ]
    totals = upload.files.filter(wanted=True).aggregate(size=Sum("size"), received=Sum("received"))
    waiting = missing(upload).values_list("number", "received")[:_MOST_LISTED_FILES]
    return Progress(
        id=upload.id,
        title=upload.title,
        add_to=runs.get(upload.add_to.name) if upload.add_to else None,
        agent=upload.agent,
        created_at=upload.created_at,
        stage=_stage(jobs, hours, errors),
        size=totals["size"] or 0,
        received=totals["received"] or 0,
        part_size=PART_BYTES,
        missing=[MissingFile(number=number, offset=offset) for number, offset in waiting],
        # Postgres does not keep the order of a JSON object's keys.
        found=dict(sorted(upload.summary["found"].items())),
        left_out=upload.summary["left_out"],
        notes=upload.summary.get("notes", []),
        errors=errors,
        hours=hours,
        runs=[run for name, run in runs.items() if name in arrived],
        can_retry=any(job.status == Job.Status.STOPPED for job in jobs),
    )


def _stage(jobs: Sequence[Job], hours: list[HourProgress], errors: list[str]) -> Stage:
    if not jobs:
        return "receiving"
    if any(job.status in ACTIVE for job in jobs):
        return "importing" if hours else "examining"
    if any(job.status == Job.Status.STOPPED and not job.outcome for job in jobs):
        return "cancelled"
    return "failed" if errors or any(hour["error"] for hour in hours) else "done"


def _link(run: Run) -> RunLink:
    return RunLink(name=run.name, title=run.title, url=run.get_absolute_url())


def _hour(job: Job, planned: dict[str, Any], runs: Container[str]) -> HourProgress:
    waiting = "cancelled" if job.status == Job.Status.STOPPED else job.status
    outcome: dict[str, Any] = job.outcome or {"status": waiting}
    if outcome.get("url") and planned["run"] not in runs:
        outcome = {"status": "removed"}
    return HourProgress(
        run=planned["run"],
        agent=planned["agent"],
        hour=planned["number"],
        status=outcome["status"],
        url=outcome.get("url", ""),
        error=outcome.get("error", ""),
        warnings=outcome.get("warnings", []),
        masked=outcome.get("masked", 0),
    )
