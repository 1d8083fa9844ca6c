"""Works out which agent each file of a home run belongs to, and which player each agent was."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from replayer.formats.layouts.bundle import AgentFolder
from replayer.formats.recording.model import Player
from replayer.importing.deletion_log import digest_of_label
from replayer.importing.planning.agent_names import UNNAMED, AgentNames
from replayer.importing.planning.agent_sessions import FileSession, Session, StoredSession
from replayer.importing.planning.hour_bounds import HourBounds
from replayer.importing.planning.plan import slug
from replayer.importing.planning.world_sessions import WorldSession, world_of
from replayer.library.models import Hour


@dataclass
class FolderSessions:
    agent_folder: AgentFolder
    sessions: list[FileSession]
    nearest: list[WorldSession]
    agent: str = ""


class AgentAssigner:
    """Sets the agent of folders and sessions, and adds agents to the worlds that they were in."""

    def __init__(
        self, names: AgentNames, world_sessions: list[WorldSession], stored: Sequence[StoredSession]
    ) -> None:
        self._names, self._world_sessions, self._stored = names, world_sessions, stored
        self.worlds = [world for world in world_sessions if world.is_recorded]
        self.sessions: list[Session] = list(stored)
        self._in_folders: set[str] = set()
        self._side_by_side = len({world_of(w.path) for w in self.worlds if w.path}) > 1

    def sessions_of(self, agent: str) -> list[Session]:
        return [session for session in self.sessions if session.agent == agent]

    def worlds_open_to(self, agent: str) -> list[WorldSession]:
        """The worlds that the agent can have been in. Nobody is in two at once."""
        own = [world for world in self.worlds if agent in world.agent_hours]
        return [w for w in self.worlds if w in own or not any(map(w.coincides_with, own))]

    def name_folders(self, folders: Sequence[FolderSessions]) -> None:
        spellings = [folder.agent_folder.agent for folder in folders]
        for index, folder in enumerate(folders):
            if spelled := folder.agent_folder.agent:
                suffix = self._suffix(next(iter(folder.nearest), None))
                folder.agent = self._names.of_folders(spellings, suffix)[spelled]
                # The launchers may give two agents of one world the same name.
                namesakes = (each for each in folders[:index] if each.nearest == folder.nearest)
                if any(namesake.agent == folder.agent for namesake in namesakes):
                    folder.agent = self._names.of(folder.agent_folder.path.name)
                self._in_folders.add(folder.agent)

    def assign_folder(self, folder: FolderSessions) -> None:
        """Adds the folder's agent to its worlds. Its name replaces a player's or a default name."""
        agent = folder.agent
        for session in folder.sessions:
            self.add(session, agent, overrules=True)
        bounds = HourBounds(agent, folder.sessions, self.worlds)
        overlapped = {world for session in folder.sessions for world in bounds.overlapped(session)}
        for world in folder.nearest or self.worlds:
            player = _listed_player(folder.agent_folder, world)
            if world in overlapped or (player and world.path):
                self._add_agent(agent, world, player or bounds.own_player(world))
        for world in self.worlds_open_to(agent):
            if world in overlapped and agent not in world.agent_hours:
                self._add_agent(agent, world, bounds.own_player(world))

    def add(self, session: FileSession, agent: str, *, overrules: bool = False) -> None:
        session.agent = agent
        self.sessions.append(session)
        for stored in filter(session.is_version_of, self._stored):
            is_replaced = overrules or self._names.is_unnamed(stored.agent)
            if is_replaced and not _was_moved(stored.hour, agent):
                stored.agent = agent

    def identify_players(self, agent: str, worlds: Sequence[WorldSession]) -> None:
        """Adds the agent to those of the worlds that overlap its sessions, as the player it was."""
        sessions = self.sessions_of(agent)
        bounds = HourBounds(agent, sessions, worlds)
        for world in worlds:
            is_known = agent in world.agent_hours and world.agent_hours[agent].player
            if not is_known and any(bounds.overlaps(each, world) for each in sessions):
                self._add_agent(agent, world, bounds.own_player(world))

    def identify_paired(self) -> None:
        """Gives a world's only player to an agent that was matched to it by order alone."""
        for world in self.worlds:
            for agent in [
                agent for agent, agent_hour in world.agent_hours.items() if not agent_hour.player
            ]:
                if agent in world.agent_hours and len(_actors(world)) == 1:
                    self._add_agent(agent, world, "")

    def candidates(self, sessions: Sequence[Session], worlds: Sequence[WorldSession]) -> set[str]:
        """The agents in these worlds who may own the sessions. Just one, if that can be told."""
        present = {agent: world for world in worlds for agent in self._agents_in(world)}
        everyone = set(present) or {*self._names.stored, *self._in_folders} - {UNNAMED}
        if len(everyone) < 2:
            return everyone or {UNNAMED}
        told = (agents for agents in self._evidence(sessions, worlds, present) if len(agents) == 1)
        return next(told, everyone)

    def add_other_players(self, world: WorldSession) -> None:
        """Adds an agent for each player who acted, even if none of its files were imported."""
        if all(agent_hour.player for agent_hour in world.agent_hours.values()):
            for player in self._players_without_agent(world):
                world.agent_hour(self._agent_for(player, world)).player = player.id
        if not world.agent_hours:
            world.agent_hour(self._names.chosen or min(self._agents_in(world) or {UNNAMED}))

    def _evidence(
        self,
        sessions: Sequence[Session],
        worlds: Sequence[WorldSession],
        present: dict[str, WorldSession],
    ) -> Iterator[set[str]]:
        """Yields the sets of agents that each kind of evidence points to, the surest first."""
        versions = (s for s in self._stored if s not in sessions)
        yield {s.agent for s in versions if any(map(s.is_version_of, sessions))}
        bounds = HourBounds("", sessions, worlds)
        own_players = ((bounds.own_player(world), world) for world in worlds)
        yield {self._agent_for(p, w) for id, w in own_players for p in _players(w) if p.id == id}
        yield {
            agent
            for agent, world in present.items()
            if not any(
                HourBounds(agent, [s], [world]).overlapped(s) for s in self.sessions_of(agent)
            )
        }

    def _add_agent(self, agent: str, world: WorldSession, player: str) -> None:
        actors = _actors(world)
        is_alone = len(actors) == 1 and not self._in_folders - {agent}
        if (
            not player
            and is_alone
            and not any(map(self.sessions_of, set(world.agent_hours) - {agent}))
        ):
            player = actors[0].id
        for other in sorted(set(self._placeholders(agent, world, player)) - self._in_folders):
            self._rename(other, agent)
        world.agent_hour(agent).player = player or world.agent_hour(agent).player

    def _placeholders(self, agent: str, world: WorldSession, player: str) -> Iterator[str]:
        """The stored agents that were placeholders for this one, until its own files came."""
        name = next((each.name for each in _players(world) if each.id == player), None)
        for each in self.worlds:
            for other, agent_hour in each.agent_hours.items():
                if other == agent or agent_hour.stored is None:
                    continue
                has_sessions = bool(self.sessions_of(other))
                is_default_name = self._names.is_unnamed(other) or other == slug(name or "", "")
                is_here = each is world and agent_hour.player == player
                if is_here and player and agent in self._in_folders:
                    is_replaced = is_default_name or not has_sessions
                else:
                    is_same = is_here or agent_hour.stored.player_name == name
                    is_replaced = is_same and is_default_name and not has_sessions
                if is_replaced and not _was_moved(agent_hour.stored, agent):
                    yield other

    def _rename(self, old: str, new: str) -> None:
        for world in self._world_sessions:
            if old in world.agent_hours and world.agent_hour(new).stored is None:
                before, agent_hour = (world.agent_hours.pop(old), world.agent_hours[new])
                agent_hour.stored, agent_hour.player = before.stored, before.player
        for session in self.sessions_of(old):
            session.agent = new

    def _agents_in(self, world: WorldSession) -> set[str]:
        agents = set(world.agent_hours)
        if all(agent_hour.player for agent_hour in world.agent_hours.values()):
            agents |= {
                self._agent_for(player, world) for player in self._players_without_agent(world)
            }
        if not agents and len({player.name for player in _players(world)}) == 1:
            agents.add(self._agent_for(_players(world)[0], world))
        return agents

    def _players_without_agent(self, world: WorldSession) -> list[Player]:
        assigned = {agent_hour.player for agent_hour in world.agent_hours.values()}
        names = {player.name for player in _players(world) if player.id in assigned}
        return [player for player in _actors(world) if player.name not in names]

    def _agent_for(self, player: Player, world: WorldSession) -> str:
        """The agent who plays under that name, here or in another hour, or else a new one."""
        suffix = self._suffix(world)
        for worlds in [world], [w for w in self.worlds if self._suffix(w) == suffix]:
            playing = {
                agent
                for each in worlds
                for agent, agent_hour in each.agent_hours.items()
                if Player(agent_hour.player, player.name) in _players(each)
            }
            if len(playing) == 1:
                return playing.pop()
        if self._names.chosen and len(_actors(world)) < 2:
            return self._names.chosen
        return self._names.other_than(world.agent_hours, player.name, suffix)

    def _suffix(self, world: WorldSession | None) -> str:
        number = world_of(world.path) if world and self._side_by_side else ""
        return f"-w{number}" if number else ""


def _was_moved(hour: Hour, agent: str) -> bool:
    """Whether someone moved the hour away from that agent. An import must not undo that."""
    label = f"{hour.agent.run}/{agent}/{hour.number}"
    return hour.former_addresses.filter(pk=digest_of_label(label)).exists()


def _players(world: WorldSession) -> list[Player]:
    return world.outline.players if world.outline else []


def _actors(world: WorldSession) -> list[Player]:
    """The players who acted. One who joined again, with a new id, is listed once."""
    acted = {action.player for action in world.outline.actions} if world.outline else set()
    first = {p.name: p for p in reversed(_players(world)) if p.id in acted}
    return list(reversed(first.values()))


def _listed_player(agent_folder: AgentFolder, world: WorldSession) -> str:
    listed = [player for player in _players(world) if player.id == agent_folder.player]
    names = {slug(agent_folder.agent or "", ""), slug(agent_folder.path.name, "")}
    named = [player for player in _players(world) if slug(player.name, "?") in names]
    return (listed or named)[0].id if listed or len(named) == 1 else ""
