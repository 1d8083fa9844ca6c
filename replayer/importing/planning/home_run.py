"""Plans a home run's hours as if its stored hours were imported along with the new files."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from replayer.formats.layouts.allowlist import DATASET_AGENT
from replayer.formats.layouts.bundle import Bundle
from replayer.importing.planning.agent_assignment import AgentAssigner, FolderSessions
from replayer.importing.planning.agent_names import AgentNames, whose_error
from replayer.importing.planning.agent_sessions import (
    FileSession,
    Session,
    StoredSession,
    file_sessions,
    stored_sessions,
)
from replayer.importing.planning.hour_bounds import HourBounds
from replayer.importing.planning.hour_numbers import numbers_around_stored, numbers_by_time
from replayer.importing.planning.plan import (
    Placement,
    Plan,
    PlannedHour,
    Rearrangement,
    StoredRange,
)
from replayer.importing.planning.session_placement import SessionPlacer
from replayer.importing.planning.world_sessions import (
    WorldSession,
    found_world_sessions,
    generation_of,
    in_order,
    is_named_by_engine,
    stored_world_sessions,
    with_recordings,
)
from replayer.library.models import Hour


def home_hours(bundle: Bundle, names: AgentNames, plan: Plan, adding: bool) -> list[PlannedHour]:
    """Returns the planned hours. Adds errors, and changes to stored hours, to the plan."""
    found = found_world_sessions(bundle.recordings)
    agent_folders = [
        agent_folder for agent_folder in bundle.agent_folders if not agent_folder.number
    ]
    folders = [
        FolderSessions(h, file_sessions(h.transcripts, plan, essential=True), [])
        for h in agent_folders
    ]
    loose = file_sessions(bundle.transcripts, plan, essential=not bundle.agent_folders)

    stored = stored_world_sessions(names.run)
    sessions = list(stored_sessions(stored))
    files = [*loose, *(session for folder in folders for session in folder.sessions)]
    is_meant = adding and bool(names.chosen or all(map(is_named_by_engine, bundle.recordings)))
    # Unrelated files that only share the run's name are numbered from 1, and so conflict.
    if not (is_meant or _are_related(stored, sessions, found, files)):
        stored, sessions = [], []

    # People may name their own agents as the dataset does, but only the engine has this layout.
    is_home_layout = bool(folders) and any(p.parent.name == "recordings" for p in bundle.recordings)
    run = _HomeRun(names, plan, stored, sessions, found, is_home_layout)
    run.assign_agents(folders, loose)
    run.place(folders)
    if rearrangement := run.rearrangement():
        plan.rearrangements.append(rearrangement)
    return list(run.hours())


def _are_related(
    stored: Sequence[WorldSession],
    sessions: Sequence[Session],
    found: Sequence[WorldSession],
    files: Sequence[Session],
) -> bool:
    """Whether the new files and the stored hours have any time in common."""
    recorded = [world for world in stored if world.digest]
    return (
        any(new.start == old.start for new in found for old in recorded)
        or any(file.overlaps(session) for file in files for session in sessions)
        or any(map(HourBounds("", files, recorded).overlapped, files))
        or any(map(HourBounds("", sessions, found).overlapped, sessions))
        or all(world.start is None and not world.digest for world in stored)
    )


class _HomeRun:
    def __init__(
        self,
        names: AgentNames,
        plan: Plan,
        stored: list[WorldSession],
        sessions: list[StoredSession],
        found: list[WorldSession],
        is_home_layout: bool,
    ) -> None:
        self._names, self._plan, self._stored, self._sessions = names, plan, stored, sessions
        self._hours = [
            agent_hour.stored
            for s in stored
            for agent_hour in s.agent_hours.values()
            if agent_hour.stored
        ]
        # In the dataset each agent has a world to itself, and its folders number its hours.
        self._is_dataset = not is_home_layout and any(
            hour.hub_hash or DATASET_AGENT.fullmatch(hour.agent.name) for hour in self._hours
        )
        counted = list(numbers_by_time(stored)) == [world.number for world in stored]
        self._by_time = counted and not self._is_dataset
        self._world_sessions = with_recordings(stored, found)
        self._assigner = AgentAssigner(names, self._world_sessions, sessions)

    def assign_agents(
        self, folders: Sequence[FolderSessions], loose: Sequence[FileSession]
    ) -> None:
        assigner, names = self._assigner, self._names
        self._find_nearest(folders)
        assigner.name_folders(folders)
        if self._is_dataset:
            self._assign_dataset_agents()
        for folder in folders:
            if not folder.agent:
                worlds = folder.nearest or assigner.worlds
                folder.agent = names.chosen or min(assigner.candidates(folder.sessions, worlds))
            assigner.assign_folder(folder)
        for agent in sorted({session.agent for session in self._sessions}):
            if not names.is_unnamed(agent):
                assigner.identify_players(agent, self._worlds_of(agent))
        for session in self._sessions:
            if names.is_unnamed(session.agent) and not session.world_session.digest:
                agents = self._candidates(session)
                session.agent = min(agents) if len(agents) == 1 else session.agent
        for file in loose:
            if len(agents := {names.chosen} if names.chosen else self._candidates(file)) == 1:
                assigner.add(file, agent := min(agents))
                assigner.identify_players(agent, self._worlds_of(agent))
            else:
                self._plan.errors.append(whose_error(file.path, agents))

    def place(self, folders: Sequence[FolderSessions]) -> None:
        assigner = self._assigner
        unrecorded = [world for world in self._stored if not world.digest]
        agents = {each.agent for each in assigner.sessions} | {each.agent for each in folders}
        agents.update(agent for world in self._world_sessions for agent in world.agent_hours)
        placers = {
            agent: SessionPlacer(
                agent, assigner.sessions_of(agent), self._worlds_of(agent), self._by_time
            )
            for agent in sorted(agents)
        }
        for placer in placers.values():
            placer.place_sessions()
        if not self._is_dataset:
            assigner.identify_paired()
        for placer in placers.values():
            placer.place_unrecorded_hours()
        for world in assigner.worlds:
            if world.path and not self._is_dataset and (world.agent_hours or not folders):
                assigner.add_other_players(world)

        owners = {
            agent_hour.stored: a
            for s in self._world_sessions
            for a, agent_hour in s.agent_hours.items()
        }
        owners |= {session.hour: session.agent for session in self._sessions}
        for world in unrecorded:
            for agent, agent_hour in world.agent_hours.items():
                if agent_hour.stored and agent_hour.stored.transcript is None:
                    placers[agent].place_files_only_hour(agent_hour.stored)
        for hour in self._hours:
            if hour.snapshot is not None:
                placers[owners[hour]].place_stored_files(hour)
        for folder in folders:
            placers[folder.agent].place_folder(folder)
        for world in assigner.worlds:
            if not world.agent_hours:
                assigner.add_other_players(world)

        new = [world for placer in placers.values() for world in placer.unrecorded]
        self._world_sessions = in_order(assigner.worlds + new)
        numbers = numbers_by_time if self._by_time else numbers_around_stored
        for world, number in zip(
            self._world_sessions, list(numbers(self._world_sessions)), strict=True
        ):
            world.number = number

    def hours(self) -> Iterator[PlannedHour]:
        for world in self._world_sessions:
            for agent, agent_hour in world.agent_hours.items():
                is_joining = world.digest and not (
                    agent_hour.stored and agent_hour.stored.recording_id
                )
                if (
                    world.path
                    or is_joining
                    or agent_hour.transcripts
                    or agent_hour.workspace
                    or agent_hour.history
                ):
                    yield PlannedHour(
                        agent=agent,
                        agent_title=self._names.title(agent),
                        number=world.number,
                        player=agent_hour.player,
                        recording=world.path,
                        stored_recording=world.digest,
                        transcripts=agent_hour.transcripts,
                        joins=bool(self._stored),
                        workspace=agent_hour.workspace,
                        history=agent_hour.history,
                    )

    def rearrangement(self) -> Rearrangement | None:
        placements, unchanged = [], set()
        for world in self._world_sessions:
            for agent, agent_hour in world.agent_hours.items():
                hour, title = agent_hour.stored, self._names.title(agent)
                pieces = agent_hour.stored_transcripts, agent_hour.stored_files
                placement = Placement(
                    hour.pk if hour else None, agent, title, world.number, *pieces
                )
                if hour and placement == _as_it_is(hour, title):
                    unchanged.add(hour)
                elif hour or any(pieces):
                    placements.append(placement)
        revisions = {hour.pk: hour.revision for hour in self._hours if hour not in unchanged}
        return Rearrangement(self._names.run, placements, revisions) if revisions else None

    def _worlds_of(self, agent: str) -> list[WorldSession]:
        if self._is_dataset:
            return [world for world in self._assigner.worlds if agent in world.agent_hours]
        return self._assigner.worlds_open_to(agent)

    def _candidates(self, session: Session) -> set[str]:
        worlds = self._assigner.worlds
        overlapped = HourBounds("", [session], worlds).overlapped(session)
        return self._assigner.candidates([session], overlapped or worlds)

    def _assign_dataset_agents(self) -> None:
        """Assigns a dataset run's recordings. Its agents all play under one name."""
        agents = [self._names.chosen] if self._names.chosen else list(self._names.stored)
        for world in list(self._assigner.worlds):
            if world.path and len(agents) == 1:
                world.agent_hour(agents[0])
            elif world.path and not world.agent_hours:
                self._plan.errors.append(whose_error(world.path, agents))
                self._assigner.worlds.remove(world)

    def _find_nearest(self, folders: Sequence[FolderSessions]) -> None:
        found = [world for world in self._assigner.worlds if world.path]
        under: dict[Path, list[WorldSession]] = defaultdict(list)
        for world in found:
            for parent in world.path.parents if world.path else ():
                under[parent].append(world)
        for folder in folders:
            path = folder.agent_folder.path
            folder.nearest = next(filter(None, map(under.get, [path, *path.parents])), [])
            if folder.nearest != found or generation_of(path):
                for session in folder.sessions:
                    session.beside = folder.nearest


def _as_it_is(hour: Hour, title: str) -> Placement:
    transcripts = [StoredRange(hour.pk)] if hour.transcript else []
    files = None if hour.snapshot is None else StoredRange(hour.pk)
    return Placement(hour.pk, hour.agent.name, title, hour.number, transcripts, files)
