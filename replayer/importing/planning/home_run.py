"""Plans a home run's hours as if its stored hours were imported along with the new files."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from replayer.formats.layouts.allowlist import DATASET_AGENT
from replayer.formats.layouts.bundle import Bundle
from replayer.importing.planning.casting import Casting, Folder
from replayer.importing.planning.cutting import Cutter
from replayer.importing.planning.names import AgentNames, whose_error
from replayer.importing.planning.numbering import numbers_around_stored, numbers_by_time
from replayer.importing.planning.placing import Placer
from replayer.importing.planning.plan import Piece, Placement, Plan, PlannedHour, Rearrangement
from replayer.importing.planning.sessions import (
    FileSession,
    Session,
    StoredSession,
    file_sessions,
    stored_sessions,
)
from replayer.importing.planning.stretches import (
    Stretch,
    found_stretches,
    generation_of,
    in_order,
    is_named_by_engine,
    stored_stretches,
    with_recordings,
)
from replayer.library.models import Hour


def home_hours(bundle: Bundle, names: AgentNames, plan: Plan, adding: bool) -> list[PlannedHour]:
    """Returns the planned hours. Adds errors, and changes to stored hours, to the plan."""
    found = found_stretches(bundle.recordings)
    holders = [holder for holder in bundle.holders if not holder.number]
    folders = [Folder(h, file_sessions(h.transcripts, plan, essential=True), []) for h in holders]
    loose = file_sessions(bundle.transcripts, plan, essential=not bundle.holders)

    stored = stored_stretches(names.run)
    sessions = list(stored_sessions(stored))
    files = [*loose, *(session for folder in folders for session in folder.sessions)]
    is_meant = adding and bool(names.chosen or all(map(is_named_by_engine, bundle.recordings)))
    # Unrelated files that only share the run's name are numbered from 1, and so conflict.
    if not (is_meant or _are_related(stored, sessions, found, files)):
        stored, sessions = [], []

    run = _HomeRun(names, plan, stored, sessions, found)
    run.cast(folders, loose)
    run.place(folders)
    if rearrangement := run.rearrangement():
        plan.rearrangements.append(rearrangement)
    return list(run.hours())


def _are_related(
    stored: Sequence[Stretch],
    sessions: Sequence[Session],
    found: Sequence[Stretch],
    files: Sequence[Session],
) -> bool:
    """Whether the new files and the stored hours have any time in common."""
    recorded = [stretch for stretch in stored if stretch.digest]
    return (
        any(new.start == old.start for new in found for old in recorded)
        or any(file.overlaps(session) for file in files for session in sessions)
        or any(map(Cutter("", files, recorded).touched, files))
        or any(map(Cutter("", sessions, found).touched, sessions))
        or all(stretch.start is None and not stretch.digest for stretch in stored)
    )


class _HomeRun:
    def __init__(
        self,
        names: AgentNames,
        plan: Plan,
        stored: list[Stretch],
        sessions: list[StoredSession],
        found: list[Stretch],
    ) -> None:
        self._names, self._plan, self._stored, self._sessions = names, plan, stored, sessions
        self._hours = [seat.stored for s in stored for seat in s.seats.values() if seat.stored]
        # In the dataset each agent has a world to itself, and its folders number its hours.
        self._is_dataset = any(
            hour.hub_hash or DATASET_AGENT.fullmatch(hour.agent.name) for hour in self._hours
        )
        counted = list(numbers_by_time(stored)) == [stretch.number for stretch in stored]
        self._by_time = counted and not self._is_dataset
        self._stretches = with_recordings(stored, found)
        self._casting = Casting(names, self._stretches, sessions)

    def cast(self, folders: Sequence[Folder], loose: Sequence[FileSession]) -> None:
        casting, names = self._casting, self._names
        self._find_nearest(folders)
        casting.name_folders(folders)
        if self._is_dataset:
            self._seat_dataset_agents()
        for folder in folders:
            if not folder.agent:
                worlds = folder.nearest or casting.worlds
                folder.agent = names.chosen or min(casting.candidates(folder.sessions, worlds))
            casting.seat_folder(folder)
        for agent in sorted({session.agent for session in self._sessions}):
            if not names.is_unnamed(agent):
                casting.identify_players(agent, self._worlds_of(agent))
        for session in self._sessions:
            if names.is_unnamed(session.agent) and not session.stretch.digest:
                agents = self._candidates(session)
                session.agent = min(agents) if len(agents) == 1 else session.agent
        for file in loose:
            if len(agents := {names.chosen} if names.chosen else self._candidates(file)) == 1:
                casting.add(file, agent := min(agents))
                casting.identify_players(agent, self._worlds_of(agent))
            else:
                self._plan.errors.append(whose_error(file.path, agents))

    def place(self, folders: Sequence[Folder]) -> None:
        casting = self._casting
        unrecorded = [stretch for stretch in self._stored if not stretch.digest]
        agents = {each.agent for each in casting.sessions} | {each.agent for each in folders}
        agents.update(agent for stretch in self._stretches for agent in stretch.seats)
        placers = {
            agent: Placer(agent, casting.sessions_of(agent), self._worlds_of(agent), self._by_time)
            for agent in sorted(agents)
        }
        for placer in placers.values():
            placer.place_sessions()
        if not self._is_dataset:
            casting.identify_paired()
        for placer in placers.values():
            placer.place_unrecorded_hours()
        for world in casting.worlds:
            if world.path and not self._is_dataset and (world.seats or not folders):
                casting.seat_other_players(world)

        owners = {seat.stored: a for s in self._stretches for a, seat in s.seats.items()}
        owners |= {session.hour: session.agent for session in self._sessions}
        for stretch in unrecorded:
            for agent, seat in stretch.seats.items():
                if seat.stored and seat.stored.transcript is None:
                    placers[agent].place_files_only_hour(seat.stored)
        for hour in self._hours:
            if hour.snapshot is not None:
                placers[owners[hour]].place_stored_files(hour)
        for folder in folders:
            placers[folder.agent].place_folder(folder)
        for world in casting.worlds:
            if not world.seats:
                casting.seat_other_players(world)

        new = [stretch for placer in placers.values() for stretch in placer.unrecorded]
        self._stretches = in_order(casting.worlds + new)
        numbers = numbers_by_time if self._by_time else numbers_around_stored
        for stretch, number in zip(self._stretches, list(numbers(self._stretches)), strict=True):
            stretch.number = number

    def hours(self) -> Iterator[PlannedHour]:
        for stretch in self._stretches:
            for agent, seat in stretch.seats.items():
                is_joining = stretch.digest and not (seat.stored and seat.stored.recording_id)
                if stretch.path or is_joining or seat.transcripts or seat.workspace or seat.history:
                    yield PlannedHour(
                        agent=agent,
                        agent_title=self._names.title(agent),
                        number=stretch.number,
                        player=seat.player,
                        recording=stretch.path,
                        stored_recording=stretch.digest,
                        transcripts=seat.transcripts,
                        joins=bool(self._stored),
                        workspace=seat.workspace,
                        history=seat.history,
                    )

    def rearrangement(self) -> Rearrangement | None:
        placements, unchanged = [], set()
        for stretch in self._stretches:
            for agent, seat in stretch.seats.items():
                hour, title = seat.stored, self._names.title(agent)
                pieces = seat.stored_transcripts, seat.stored_files
                placement = Placement(
                    hour.pk if hour else None, agent, title, stretch.number, *pieces
                )
                if hour and placement == _as_it_is(hour, title):
                    unchanged.add(hour)
                elif hour or any(pieces):
                    placements.append(placement)
        revisions = {hour.pk: hour.revision for hour in self._hours if hour not in unchanged}
        return Rearrangement(self._names.run, placements, revisions) if revisions else None

    def _worlds_of(self, agent: str) -> list[Stretch]:
        if self._is_dataset:
            return [world for world in self._casting.worlds if agent in world.seats]
        return self._casting.worlds_open_to(agent)

    def _candidates(self, session: Session) -> set[str]:
        worlds = self._casting.worlds
        touched = Cutter("", [session], worlds).touched(session)
        return self._casting.candidates([session], touched or worlds)

    def _seat_dataset_agents(self) -> None:
        """Assigns a dataset run's recordings. Its agents all play under one name."""
        agents = [self._names.chosen] if self._names.chosen else list(self._names.stored)
        for world in list(self._casting.worlds):
            if world.path and len(agents) == 1:
                world.seat(agents[0])
            elif world.path and not world.seats:
                self._plan.errors.append(whose_error(world.path, agents))
                self._casting.worlds.remove(world)

    def _find_nearest(self, folders: Sequence[Folder]) -> None:
        found = [world for world in self._casting.worlds if world.path]
        under: dict[Path, list[Stretch]] = defaultdict(list)
        for world in found:
            for parent in world.path.parents if world.path else ():
                under[parent].append(world)
        for folder in folders:
            path = folder.holder.path
            folder.nearest = next(filter(None, map(under.get, [path, *path.parents])), [])
            if folder.nearest != found or generation_of(path):
                for session in folder.sessions:
                    session.beside = folder.nearest


def _as_it_is(hour: Hour, title: str) -> Placement:
    transcripts = [Piece(hour.pk)] if hour.transcript else []
    files = None if hour.snapshot is None else Piece(hour.pk)
    return Placement(hour.pk, hour.agent.name, title, hour.number, transcripts, files)
