"""Works out which agent each file of a home run belongs to, and which player each agent was."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from replayer.analysis.identity import identify
from replayer.formats.layouts.bundle import Holder
from replayer.formats.recording.model import Player
from replayer.importing.deletions import digest_of_label
from replayer.importing.planning.cutting import Cutter
from replayer.importing.planning.names import UNNAMED, AgentNames
from replayer.importing.planning.plan import slug
from replayer.importing.planning.sessions import FileSession, Session, StoredSession
from replayer.importing.planning.stretches import Stretch, world_of
from replayer.library.models import Hour


@dataclass
class Folder:
    """An agent's folder, with its sessions and its nearest recordings."""

    holder: Holder
    sessions: list[FileSession]
    nearest: list[Stretch]
    agent: str = ""


class Casting:
    """Sets the agent of folders and sessions, and adds agents to the worlds that they were in."""

    def __init__(
        self, names: AgentNames, stretches: list[Stretch], stored: Sequence[StoredSession]
    ) -> None:
        self._names, self._stretches, self._stored = names, stretches, stored
        self.worlds = [stretch for stretch in stretches if stretch.is_recorded]
        self.sessions: list[Session] = list(stored)
        self._in_folders: set[str] = set()
        self._side_by_side = len({world_of(w.path) for w in self.worlds if w.path}) > 1

    def sessions_of(self, agent: str) -> list[Session]:
        return [session for session in self.sessions if session.agent == agent]

    def worlds_open_to(self, agent: str) -> list[Stretch]:
        """The worlds that the agent can have been in. Nobody is in two at once."""
        own = [world for world in self.worlds if agent in world.seats]
        return [w for w in self.worlds if w in own or not any(map(w.coincides_with, own))]

    def name_folders(self, folders: Sequence[Folder]) -> None:
        spellings = [folder.holder.agent for folder in folders]
        for index, folder in enumerate(folders):
            if spelled := folder.holder.agent:
                suffix = self._suffix(next(iter(folder.nearest), None))
                folder.agent = self._names.of_folders(spellings, suffix)[spelled]
                # The launchers may give two agents of one world the same name.
                rivals = (each for each in folders[:index] if each.nearest == folder.nearest)
                if any(rival.agent == folder.agent for rival in rivals):
                    folder.agent = self._names.of(folder.holder.path.name)
                self._in_folders.add(folder.agent)

    def seat_folder(self, folder: Folder) -> None:
        """Adds the folder's agent to its worlds. Its name replaces a player's or a default name."""
        agent = folder.agent
        for session in folder.sessions:
            self.add(session, agent, overrules=True)
        cutter = Cutter(agent, folder.sessions, self.worlds)
        touched = {world for session in folder.sessions for world in cutter.touched(session)}
        for world in folder.nearest or self.worlds:
            player = _listed_player(folder.holder, world)
            if world in touched or (player and world.path):
                self._seat(agent, world, player or _author(cutter, world))
        for world in self.worlds_open_to(agent):
            if world in touched and agent not in world.seats:
                self._seat(agent, world, _author(cutter, world))

    def add(self, session: FileSession, agent: str, *, overrules: bool = False) -> None:
        session.agent = agent
        self.sessions.append(session)
        for stored in filter(session.is_version_of, self._stored):
            gives_way = overrules or self._names.is_unnamed(stored.agent)
            if gives_way and not _was_moved(stored.hour, agent):
                stored.agent = agent

    def identify_players(self, agent: str, worlds: Sequence[Stretch]) -> None:
        """Adds the agent to those of the worlds that overlap its sessions, as the player it was."""
        sessions = self.sessions_of(agent)
        cutter = Cutter(agent, sessions, worlds)
        for world in worlds:
            is_known = agent in world.seats and world.seats[agent].player
            if not is_known and any(cutter.touches(each, world) for each in sessions):
                self._seat(agent, world, _author(cutter, world))

    def identify_paired(self) -> None:
        """Gives a world's only player to an agent that was matched to it by order alone."""
        for world in self.worlds:
            for agent in [agent for agent, seat in world.seats.items() if not seat.player]:
                if agent in world.seats and len(_actors(world)) == 1:
                    self._seat(agent, world, "")

    def candidates(self, sessions: Sequence[Session], worlds: Sequence[Stretch]) -> set[str]:
        """The agents in these worlds who may own the sessions. Just one, if that can be told."""
        present = {agent: world for world in worlds for agent in self._agents_in(world)}
        everyone = set(present) or {*self._names.stored, *self._in_folders} - {UNNAMED}
        if len(everyone) < 2:
            return everyone or {UNNAMED}
        told = (agents for agents in self._signs(sessions, worlds, present) if len(agents) == 1)
        return next(told, everyone)

    def seat_other_players(self, world: Stretch) -> None:
        """Adds an agent for each player who acted, even if none of its files were imported."""
        if all(seat.player for seat in world.seats.values()):
            for player in self._unseated(world):
                world.seat(self._agent_for(player, world)).player = player.id
        if not world.seats:
            world.seat(self._names.chosen or min(self._agents_in(world) or {UNNAMED}))

    def _signs(
        self, sessions: Sequence[Session], worlds: Sequence[Stretch], present: dict[str, Stretch]
    ) -> Iterator[set[str]]:
        """Yields the sets of agents that each kind of evidence points to, the surest first."""
        versions = (s for s in self._stored if s not in sessions)
        yield {s.agent for s in versions if any(map(s.is_version_of, sessions))}
        cutter = Cutter("", sessions, worlds)
        authors = ((_author(cutter, world), world) for world in worlds)
        yield {self._agent_for(p, w) for id, w in authors for p in _players(w) if p.id == id}
        yield {
            agent
            for agent, world in present.items()
            if not any(Cutter(agent, [s], [world]).touched(s) for s in self.sessions_of(agent))
        }

    def _seat(self, agent: str, world: Stretch, player: str) -> None:
        actors = _actors(world)
        is_alone = len(actors) == 1 and not self._in_folders - {agent}
        if not player and is_alone and not any(map(self.sessions_of, set(world.seats) - {agent})):
            player = actors[0].id
        for other in sorted(set(self._placeholders(agent, world, player)) - self._in_folders):
            self._rename(other, agent)
        world.seat(agent).player = player or world.seat(agent).player

    def _placeholders(self, agent: str, world: Stretch, player: str) -> Iterator[str]:
        """The stored agents that were placeholders for this one, until its own files came."""
        name = next((each.name for each in _players(world) if each.id == player), None)
        for each in self.worlds:
            for other, seat in each.seats.items():
                if other == agent or seat.stored is None:
                    continue
                has_sessions = bool(self.sessions_of(other))
                is_nominal = self._names.is_unnamed(other) or other == slug(name or "", "")
                is_here = each is world and seat.player == player
                if is_here and player and agent in self._in_folders:
                    gives_way = is_nominal or not has_sessions
                else:
                    is_same = is_here or seat.stored.player_name == name
                    gives_way = is_same and is_nominal and not has_sessions
                if gives_way and not _was_moved(seat.stored, agent):
                    yield other

    def _rename(self, old: str, new: str) -> None:
        for stretch in self._stretches:
            if old in stretch.seats and stretch.seat(new).stored is None:
                before, seat = stretch.seats.pop(old), stretch.seats[new]
                seat.stored, seat.player = before.stored, before.player
        for session in self.sessions_of(old):
            session.agent = new

    def _agents_in(self, world: Stretch) -> set[str]:
        agents = set(world.seats)
        if all(seat.player for seat in world.seats.values()):
            agents |= {self._agent_for(player, world) for player in self._unseated(world)}
        if not agents and len({player.name for player in _players(world)}) == 1:
            agents.add(self._agent_for(_players(world)[0], world))
        return agents

    def _unseated(self, world: Stretch) -> list[Player]:
        seated = {seat.player for seat in world.seats.values()}
        names = {player.name for player in _players(world) if player.id in seated}
        return [player for player in _actors(world) if player.name not in names]

    def _agent_for(self, player: Player, world: Stretch) -> str:
        """The agent who plays under that name, here or in another hour, or else a new one."""
        suffix = self._suffix(world)
        for worlds in [world], [w for w in self.worlds if self._suffix(w) == suffix]:
            playing = {
                agent
                for each in worlds
                for agent, seat in each.seats.items()
                if Player(seat.player, player.name) in _players(each)
            }
            if len(playing) == 1:
                return playing.pop()
        if self._names.chosen and len(_actors(world)) < 2:
            return self._names.chosen
        return self._names.other_than(world.seats, player.name, suffix)

    def _suffix(self, world: Stretch | None) -> str:
        number = world_of(world.path) if world and self._side_by_side else ""
        return f"-w{number}" if number else ""


def _was_moved(hour: Hour, agent: str) -> bool:
    """Whether someone moved the hour away from that agent. An import must not undo that."""
    label = f"{hour.agent.run}/{agent}/{hour.number}"
    return hour.former_addresses.filter(pk=digest_of_label(label)).exists()


def _players(world: Stretch) -> list[Player]:
    return world.outline.players if world.outline else []


def _actors(world: Stretch) -> list[Player]:
    """The players who acted. One who joined again, with a new id, is listed once."""
    acted = {action.player for action in world.outline.actions} if world.outline else set()
    first = {p.name: p for p in reversed(_players(world)) if p.id in acted}
    return list(reversed(first.values()))


def _listed_player(holder: Holder, world: Stretch) -> str:
    listed = [player for player in _players(world) if player.id == holder.player]
    names = {slug(holder.agent or "", ""), slug(holder.path.name, "")}
    named = [player for player in _players(world) if slug(player.name, "?") in names]
    return (listed or named)[0].id if listed or len(named) == 1 else ""


def _author(cutter: Cutter, world: Stretch) -> str:
    return (world.outline and identify(cutter.entries_in(world), world.outline)) or ""
