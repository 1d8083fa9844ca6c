"""Renumbers, renames and splits stored hours, so that new ones can be placed among them."""

from collections.abc import Mapping
from pathlib import Path

from django.db.models import F

from replayer.formats.history import part_of_history
from replayer.formats.transcripts.entry_ids import with_ids_of
from replayer.formats.transcripts.excerpts import concatenate, excerpt
from replayer.importing.delete import Scope, drop_unused, hours_after, lock_runs
from replayer.importing.derived_data import save_with_files, stored_transcript
from replayer.importing.files import InputError
from replayer.importing.former_addresses import remember
from replayer.importing.moved_notes import move_notes
from replayer.importing.parts import TranscriptPart
from replayer.importing.planning.plan import Placement, Plan, Rearrangement, StoredRange
from replayer.importing.reindex import reindex
from replayer.importing.store import inherit_names, store_agent, store_transcript
from replayer.jobs.models import Job
from replayer.library.locks import long_transaction
from replayer.library.models import Hour, Run, new_key


def rearrange(plan: Plan) -> None:
    """Applies a plan's rearrangements, before its import. A run that cannot change is skipped."""
    for rearrangement in plan.rearrangements:
        try:
            plan.notes += _carry_out(rearrangement)
        except InputError as error:
            plan.errors.append(str(error))
            plan.hours = [hour for hour in plan.hours if hour.run != rearrangement.run]
    plan.rearrangements = []


@long_transaction()
def _carry_out(planned: Rearrangement) -> list[str]:
    """Returns a sentence about each change of address."""
    runs = lock_runs(Run.objects.filter(name=planned.run))
    hours = Hour.objects.filter(agent__run__in=runs).select_related("agent__run", "transcript")
    old = hours.in_bulk(planned.revisions)
    if {pk: hour.revision for pk, hour in old.items()} != planned.revisions:
        raise InputError(f"{planned.run}: it changed while this import was planned. Try it again.")
    (run,) = runs
    kept = {placement.hour for placement in planned.placements}
    merged = [hour for pk, hour in old.items() if pk not in kept]
    _check_undisturbed(run, merged)

    # No two hours may have one number, even for a moment.
    Hour.objects.filter(pk__in=old).update(number=-F("pk"))
    placed = [_place(run, placement, old) for placement in planned.placements]
    move_notes(old, list(zip(planned.placements, placed, strict=True)))
    Hour.objects.filter(pk__in=[hour.pk for hour in merged]).delete()
    notes = _note_moves(old, placed)
    for hour in placed:
        reindex(hour.pk)
    for hour in hours_after((hour.agent_id, hour.number) for hour in [*old.values(), *placed]):
        save_with_files(hour, stored_transcript(hour), None)
    drop_unused(run)
    return notes


def _check_undisturbed(run: Run, merged: list[Hour]) -> None:
    if Scope(run).jobs().exclude(status=Job.Status.DONE).exists():
        raise InputError(
            f"{run}: these files change its stored hours, and an upload is still bringing some. "
            "Let it finish or remove it, and try again."
        )
    for hour in merged:
        if hour.clips.exclude(made_for__startswith="draft").exists():
            raise InputError(
                f"{hour}: these files show it to be part of another hour, but it has clips. "
                "Delete them and unpublish any post that plays it, or import under another name."
            )


def _place(run: Run, placement: Placement, old: Mapping[int, Hour]) -> Hour:
    hour = Hour.objects.get(pk=placement.hour) if placement.hour else Hour()
    hour.agent = store_agent(run, placement.agent, placement.agent_title)
    hour.number, hour.revision = placement.number, new_key()
    if placement.transcripts != [StoredRange(hour.pk)]:
        pieces = [
            excerpt(source, piece.start, piece.end)
            for piece in placement.transcripts
            if (source := stored_transcript(old[piece.hour]))
        ]
        own, hour.transcript = stored_transcript(hour), None
        if pieces:
            whole = with_ids_of(own, concatenate(pieces)) if own else concatenate(pieces)
            hour.transcript = store_transcript(run, TranscriptPart(Path(), "", whole))
    _place_files(hour, placement.files, old)
    hour.save()
    return hour


def _place_files(hour: Hour, piece: StoredRange | None, old: Mapping[int, Hour]) -> None:
    """Sets the hour's files. Any part but the last ends as its history does."""
    hour.snapshot, hour.history, hour.workspace_digest = None, None, ""
    if piece:
        source = old[piece.hour]
        hour.snapshot = source.snapshot
        if source.history is not None:
            hour.history = part_of_history(source.history, piece.start, piece.end)
        if piece.end is not None:
            last = {path: digest for _, path, digest in hour.history or []}
            hour.snapshot = {path: digest for path, digest in last.items() if digest}


def _note_moves(old: Mapping[int, Hour], placed: list[Hour]) -> list[str]:
    """Records redirects and former names for the hours that moved. Returns a sentence for each."""
    moves = [(old[hour.pk], hour) for hour in placed if hour.pk in old]
    moves = [(before, after) for before, after in moves if str(before) != str(after)]
    for before, after in moves:
        remember({str(before): after})
        if not before.agent.hours.exists():
            remember({str(before.agent): after})
            inherit_names(after.agent, before.agent)
    return [f"{before} is now {after}." for before, after in moves]
