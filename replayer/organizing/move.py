"""Gives hours another number, agent or run, as if they had been imported there."""

from collections.abc import Sequence

from django.db import transaction

from replayer.importing import tokens
from replayer.importing.delete import Scope, drop_unused, hours_after, lock_runs, record_removal
from replayer.importing.derived_data import save_with_files, stored_transcript
from replayer.importing.former_addresses import remember
from replayer.importing.parts import stored_workspace
from replayer.importing.planning import slug
from replayer.importing.reindex import reindex
from replayer.importing.store import inherit_names
from replayer.jobs.models import Job
from replayer.library.models import Agent, Chunk, Hour, Recording, Run, new_key
from replayer.uploads.run_names import free_names

LAST_HOUR = 999_999


class MoveError(Exception):
    """The hours cannot be moved there, and are unchanged. The message says why."""


def new_run(title: str, source: Run) -> Run:
    """Creates a run. Call it in the move's transaction, so that a refusal leaves no empty run."""
    name = next(free_names(slug(title, "run")))
    return Run.objects.create(name=name, title=title, owner=source.owner, scripted=source.scripted)


@transaction.atomic
def move_hours(source: Scope, run: Run, agent_name: str = "", number: int | None = None) -> Scope:
    """Moves one hour or one agent's hours, with their clips. What is not given stays the same."""
    runs = {locked.pk: locked for locked in lock_runs([source.run, run])}
    hours = list(source.hours().select_related("agent"))
    if not (hours and run.pk in runs):
        raise MoveError("That has been deleted or moved meanwhile.")
    agent = _agent_in(runs[run.pk], hours[0].agent, agent_name)
    target = Scope(agent.run, agent.name, number or source.number)
    if target == source:
        return target
    _check_free(source, target, hours)

    crossing, old = run != source.run, hours[0].agent
    if crossing and not all(hour.is_masked for hour in hours):
        raise MoveError("This run's secrets are being masked. Move it when that is done.")
    if crossing:
        tokens.mask_new_tokens(run.name, frozenset(runs[source.run.pk].token_digests))
    record_removal(source)
    places = [(hour.agent_id, hour.number) for hour in hours]
    left = {Scope(source.run, source.agent, hour.number): hour for hour in hours}
    left |= dict.fromkeys([Scope(source.run), Scope(source.run, source.agent)], hours[0])
    for hour in hours:
        if crossing:
            _copy_record(hour, run)
        hour.agent, hour.number, hour.revision = agent, number or hour.number, new_key()
        hour.save(update_fields=["agent", "number", "revision", "recording"])
        places.append((agent.pk, hour.number))

    moved = Hour.objects.filter(pk__in=[hour.pk for hour in hours])
    for hour in moved | hours_after(places):
        # Another run masks other secrets, and another name may tell which player the agent was.
        if hour in hours and (crossing or not hour.player):
            reindex(hour.pk)
        else:
            save_with_files(hour, stored_transcript(hour), None)
    if not (crossing or old.hours.exists()):
        inherit_names(agent, old)
    remember({str(scope): hour for scope, hour in left.items() if not scope.hours().exists()})
    drop_unused(runs[source.run.pk])
    return target


def _agent_in(run: Run, old: Agent, typed: str) -> Agent:
    """Finds or creates the target agent. `typed` may be its slug or any spelling of its name."""
    name = slug(typed, "agent") if typed else old.name
    title = old.title if typed in ("", old.name) else typed
    agent, _ = run.agents.get_or_create(name=name, defaults={"title": title})
    if agent == old and agent.title != title:
        agent.title = title
        agent.save(update_fields=["title"])
    return agent


def _check_free(source: Scope, target: Scope, hours: Sequence[Hour]) -> None:
    numbers = [target.number or hour.number for hour in hours]
    if taken := target.hours().filter(number__in=numbers).values_list("number", flat=True):
        which = f"hour{'s' * (len(taken) > 1)} {', '.join(map(str, taken))}"
        raise MoveError(f"{target.run}/{target.agent} already has {which}. Nothing was moved.")
    awaited = source.jobs() | target.jobs().filter(arguments__number__in=numbers)
    if awaited.exclude(status=Job.Status.DONE).exists():
        raise MoveError("An upload is still bringing those hours. Let it finish, or remove it.")


def _copy_record(hour: Hour, run: Run) -> None:
    """Copies an hour's recording and blobs to another run. The old run's hours may share them."""
    files = stored_workspace(hour)
    files.blobs.add(files.versions())
    files.blobs.store(run)
    run.transcripts.add(*filter(None, [hour.transcript]))
    if original := hour.recording:
        hour.recording = run.recordings.filter(digest=original.digest).first() or _copy(
            original, run
        )


def _copy(original: Recording, run: Run) -> Recording:
    copy = Recording.objects.get(pk=original.pk)
    copy.pk, copy.run, copy._state.adding = None, run, True
    copy.save()
    chunks = original.chunks.values("number", "data")
    Chunk.objects.bulk_create((Chunk(recording=copy, **chunk) for chunk in chunks), batch_size=100)
    return copy
