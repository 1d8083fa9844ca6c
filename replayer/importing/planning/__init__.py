"""Decides which files make which hour of which agent. Nothing is stored here."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from msgspec.structs import replace

from replayer.formats.errors import FormatError
from replayer.formats.layouts.bundle import AgentFolder, Bundle, Inventory
from replayer.formats.layouts.own_session import missing_note
from replayer.formats.masking import Masker
from replayer.formats.recording.outline import read_outline
from replayer.importing.deletion_log import latest_deletion
from replayer.importing.files import group_sessions
from replayer.importing.planning.agent_names import UNNAMED, AgentNames, whose_error
from replayer.importing.planning.home_run import home_hours
from replayer.importing.planning.plan import Excerpt, Plan, PlannedHour, slug
from replayer.importing.planning.token_search import tokens_in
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
        if (
            bundle.recordings
            or bundle.transcripts
            or not all(h.number for h in bundle.agent_folders)
        ):
            hours += home_hours(bundle, names, plan, adding)
        tokens = tokens_in(bundle, run, hours) | inventory.token_digests
        common = {"run": run, "title": Masker(()).text(title), "tokens": tokens}
        plan.notes += _missing_transcripts(bundle, run)
        plan.hours += [replace(hour, since_deletion=since_deletion, **common) for hour in hours]
    return plan


def _numbered_hours(bundle: Bundle, names: AgentNames, plan: Plan) -> Iterator[PlannedHour]:
    """Plans the dataset's layout, where a folder is one hour of one agent."""
    agent_folders = [agent_folder for agent_folder in bundle.agent_folders if agent_folder.number]
    in_folders = names.of_folders(agent_folder.agent for agent_folder in agent_folders)
    for agent_folder in agent_folders:
        agent = names.chosen if len(in_folders) < 2 else None
        agent = (
            agent or in_folders.get(agent_folder.agent or "") or _only_agent(agent_folder, names)
        )
        if agent is None:
            plan.errors.append(whose_error(agent_folder.path, names.stored))
            continue
        sessions = group_sessions(agent_folder.transcripts).items()
        yield PlannedHour(
            agent=agent,
            agent_title=names.title(agent),
            number=agent_folder.number or 1,
            recording=agent_folder.recording,
            transcripts=[Excerpt(path, related=own) for path, own in sessions],
            workspace=agent_folder.workspace,
            history=Excerpt(agent_folder.history) if agent_folder.history else None,
        )


def _only_agent(agent_folder: AgentFolder, names: AgentNames) -> str | None:
    """The agent of an hour that names none: the run's only agent, or else its only player."""
    if len(names.stored) == 1:
        return min(names.stored)
    players = set()
    if agent_folder.recording:
        with suppress(FormatError, OSError):
            players = {player.name for player in read_outline(agent_folder.recording).players}
    if not names.stored:
        return names.of(min(players)) if len(players) == 1 else UNNAMED
    hours = Hour.objects.filter(agent__run__name=names.run, player_name__in=players)
    playing = set(hours.values_list("agent__name", flat=True))
    return playing.pop() if len(playing) == 1 else None


def _missing_transcripts(bundle: Bundle, run: str) -> Iterator[str]:
    for agent_folder, id in bundle.missing_sessions():
        if not Transcript.objects.filter(run__name=run, session_id=id).exists():
            yield missing_note(agent_folder.agent or agent_folder.path.name, id)
