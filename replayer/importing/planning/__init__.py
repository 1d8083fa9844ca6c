"""Decides which files make which hour of which agent. Nothing is stored here."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from replayer.formats.errors import FormatError
from replayer.formats.history import blobs_of
from replayer.formats.layouts.bundle import Bundle, Holder, Inventory
from replayer.formats.layouts.own_session import missing_note
from replayer.formats.links import is_own_file
from replayer.formats.masking import Masker, session_tokens
from replayer.formats.recording.outline import read_outline
from replayer.formats.workspace import list_workspace
from replayer.importing.deletions import latest_deletion
from replayer.importing.files import MAX_TRANSCRIPT_BYTES, families, opened
from replayer.importing.planning.home_run import home_hours
from replayer.importing.planning.names import UNNAMED, AgentNames, whose_error
from replayer.importing.planning.plan import Excerpt, Plan, PlannedHour, slug
from replayer.library.models import Hour, Transcript

__all__ = ["Excerpt", "Plan", "PlannedHour", "make_plan", "slug"]


def make_plan(
    inventory: Inventory,
    *,
    adding: bool = False,
    agent: str | None = None,
    name_run: Callable[[str], str] = str,
    since_deletion: int | None = None,
) -> Plan:
    """`adding` is true if the user named the run. `agent` owns any files that name no agent."""
    plan = Plan(errors=list(inventory.errors), left_out=dict(inventory.left_out))
    plan.notes += inventory.notes
    since_deletion = latest_deletion() if since_deletion is None else since_deletion
    for title, bundle in inventory.bundles.items():
        run = name_run(slug(title, "run"))
        names = AgentNames(run, agent)
        hours = list(_numbered_hours(bundle, names, plan))
        if bundle.recordings or bundle.transcripts or not all(h.number for h in bundle.holders):
            hours += home_hours(bundle, names, plan, adding)
        tokens = _tokens(bundle) | inventory.token_digests
        common = {"run": run, "title": Masker(()).text(title), "tokens": tokens}
        plan.notes += _missing_transcripts(bundle, run)
        plan.hours += [replace(hour, since_deletion=since_deletion, **common) for hour in hours]
    return plan


def _numbered_hours(bundle: Bundle, names: AgentNames, plan: Plan) -> Iterator[PlannedHour]:
    """Plans the dataset's layout, where a folder is one hour of one agent."""
    holders = [holder for holder in bundle.holders if holder.number]
    in_folders = names.of_folders(holder.agent for holder in holders)
    for holder in holders:
        agent = names.chosen if len(in_folders) < 2 else None
        agent = agent or in_folders.get(holder.agent or "") or _only_agent(holder, names)
        if agent is None:
            plan.errors.append(whose_error(holder.path, names.stored))
            continue
        sessions = families(holder.transcripts).items()
        yield PlannedHour(
            agent=agent,
            agent_title=names.title(agent),
            number=holder.number or 1,
            recording=holder.recording,
            transcripts=[Excerpt(path, related=own) for path, own in sessions],
            workspace=holder.workspace,
            history=Excerpt(holder.history) if holder.history else None,
        )


def _only_agent(holder: Holder, names: AgentNames) -> str | None:
    """The agent of an hour that names none: the run's only agent, or else its only player."""
    if len(names.stored) == 1:
        return min(names.stored)
    players = set()
    if holder.recording:
        with suppress(FormatError, OSError):
            players = {player.name for player in read_outline(holder.recording).players}
    if not names.stored:
        return names.of(min(players)) if len(players) == 1 else UNNAMED
    hours = Hour.objects.filter(agent__run__name=names.run, player_name__in=players)
    playing = set(hours.values_list("agent__name", flat=True))
    return playing.pop() if len(playing) == 1 else None


def _missing_transcripts(bundle: Bundle, run: str) -> Iterator[str]:
    for holder, id in bundle.missing_sessions():
        if not Transcript.objects.filter(run__name=run, session_id=id).exists():
            yield missing_note(holder.agent or holder.path.name, id)


def _tokens(bundle: Bundle) -> frozenset[str]:
    """The session tokens in all files. They are needed first, since any hour may hold a copy."""
    tokens: set[str] = set()
    for path in _files(bundle):
        # The hour's own import will report a file that cannot be read.
        with suppress(OSError, FormatError), opened(path) as file:
            if path.stat().st_size <= MAX_TRANSCRIPT_BYTES:
                tokens |= session_tokens(file)
    return frozenset(tokens)


def _files(bundle: Bundle) -> Iterator[Path]:
    yield from bundle.transcripts
    for holder in bundle.holders:
        yield from holder.transcripts
        if holder.workspace:
            yield from list_workspace(holder.workspace).files.values()
        if holder.history:
            yield from filter(is_own_file, blobs_of(holder.history))
