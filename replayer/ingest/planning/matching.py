"""Matches a home run's transcripts and workspaces to its agents and hours."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from replayer.analysis.identity import identify
from replayer.formats.layouts.bundle import Bundle, Holder
from replayer.formats.transcripts.excerpts import excerpt
from replayer.ingest.files import InputError, families, transcript_at
from replayer.ingest.planning.plan import Excerpt, Plan, PlannedHour, agent_slugs, slug, unused
from replayer.ingest.planning.stretches import Stretch, with_recordings, world_of

_LEAD_MS = 60_000
"""How long before its world an agent may start."""


@dataclass(frozen=True)
class _Session:
    path: Path
    id: str
    times: list[int]
    related: tuple[Path, ...]

    def between(self, start: int | None, end: int | None) -> Excerpt:
        return Excerpt(self.path, start, end, self.related)


Placed = list[tuple[Stretch, Excerpt]]


class Matcher:
    def __init__(
        self, bundle: Bundle, stored: list[Stretch], plan: Plan, adding: bool, agent: str | None
    ) -> None:
        self._bundle, self._plan, self._agent = bundle, plan, agent and slug(agent, "agent")
        self._holders = [holder for holder in bundle.holders if not holder.number]
        self._slugs = agent_slugs(holder.agent for holder in self._holders)
        self._stretches = with_recordings(stored, bundle.recordings, adding)
        self._stretches.sort(key=lambda stretch: (stretch.start or 0, stretch.number))
        self._under: dict[Path, set[Stretch]] = defaultdict(set)
        for stretch in self._stretches:
            for folder in stretch.path.parents if stretch.path else ():
                self._under[folder].add(stretch)
        self._unrecorded: list[Stretch] = []
        self._several_worlds = len({world_of(path) for path in bundle.recordings}) > 1

    def hours(self) -> Iterator[PlannedHour]:
        for holder in self._holders:
            self._seat_holder(holder)
        for stretch in self._stretches:
            self._seat_other_players(stretch)
        self._seat_loose_transcripts()
        for stretch in self._stretches + self._unrecorded:
            if not stretch.seats:
                stretch.seat(self._name_in(stretch))
            for seat in stretch.seats.values():
                if stretch.path or seat.transcripts or seat.workspace or seat.history:
                    seat.recording, seat.stored_recording = stretch.path, stretch.digest
                    yield seat

    def _seat_holder(self, holder: Holder) -> None:
        scope = self._near(holder.path)
        placed = self._place(self._sessions(holder.transcripts, essential=True), scope)
        present = [s for s in scope if s.path and _player_of(holder, s)]
        present += [stretch for stretch, _ in placed]
        ordered = [s for s in scope + self._unrecorded if s in present]
        ordered = ordered or scope[-1:] or self._without_recording([None])

        for stretch, (start, end) in zip(ordered, _windows(ordered), strict=True):
            excerpts = [part for other, part in placed if other is stretch]
            player = _player_of(holder, stretch) or _author_of(excerpts, stretch)
            seat = stretch.seat(self._name_of(holder, player, stretch))
            seat.player, seat.transcripts = player or seat.player, seat.transcripts + excerpts
            seat.history = Excerpt(holder.history, start, end) if holder.history else None
            # The folder shows the files as they are now.
            seat.workspace = holder.workspace if stretch is ordered[-1] else None

    def _seat_other_players(self, stretch: Stretch) -> None:
        """Players who acted are agents, even if none of their files came along."""
        seated = {seat.player for seat in stretch.seats.values()}
        if not (stretch.path and stretch.outline) or "" in seated:
            return
        acted = {action.player for action in stretch.outline.actions}
        names = {player.name for player in stretch.outline.players if player.id in seated}
        for player in stretch.outline.players:
            if player.id in acted and player.name not in names:
                name = self._in_world(slug(player.name, "agent"), stretch)
                stretch.seat(unused(name, stretch.seats)).player = player.id
                names.add(player.name)

    def _seat_loose_transcripts(self) -> None:
        sessions = self._sessions(self._bundle.transcripts, essential=not self._bundle.holders)
        for stretch, part in self._place(sessions, self._stretches):
            if agent := self._agent or self._owner_of(part, stretch):
                stretch.seat(agent).transcripts.append(part)
            else:
                self._plan.errors.append(
                    f"{part.path}: cannot tell whose it is in hour {stretch.number}. "
                    f"Name the agent ({', '.join(stretch.seats)}), with --agent in a terminal."
                )

    def _owner_of(self, part: Excerpt, stretch: Stretch) -> str | None:
        seats, stored = stretch.seats, stretch.stored_sessions
        session, player = (
            transcript_at(part.path, part.related).session_id,
            _author_of([part], stretch),
        )
        for candidates in (
            [agent for agent in stored if session and stored[agent] == session],
            [agent for agent in seats if player and seats[agent].player == player],
            [agent for agent in seats if agent not in stored and not seats[agent].transcripts],
            list(seats) or [self._name_in(stretch)],
        ):
            if len(candidates) == 1:
                return candidates[0]
        return None

    def _near(self, folder: Path) -> list[Stretch]:
        """The recordings that lie closest to an agent's folder, and the stored hours."""
        closest = next(filter(None, map(self._under.get, [folder, *folder.parents])), set())
        return [stretch for stretch in self._stretches if not stretch.path or stretch in closest]

    def _sessions(self, paths: Sequence[Path], *, essential: bool) -> list[_Session]:
        """In time order. Of a session's original and its copy, the longer is kept."""
        sessions: dict[tuple[str, int], _Session] = {}
        for path, related in families(paths).items():
            try:
                transcript = transcript_at(path, related)
            except InputError as error:
                if essential:
                    self._plan.errors.append(str(error))
                else:
                    self._plan.left_out[str(path)] = "not a transcript"
                continue
            times = [e.at for e in transcript.entries if not e.is_copy] or [transcript.started_at]
            key = transcript.session_id, transcript.started_at
            if key not in sessions or len(times) >= len(sessions[key].times):
                sessions[key] = _Session(path, transcript.session_id, times, related)
        return sorted(sessions.values(), key=lambda session: session.times[0])

    def _place(self, sessions: list[_Session], scope: list[Stretch]) -> Placed:
        placed: Placed = []
        strays = []
        for session in sessions:
            touched = [stretch for stretch in scope if _touches(session, stretch)]
            own = [s for s in touched if not s.outline and session.id in s.stored_sessions.values()]
            touched = own or touched
            windows = zip(touched, _windows(touched), strict=False)
            placed += [(stretch, session.between(*window)) for stretch, window in windows]
            if not touched:
                strays.append(session)

        # Where the clocks disagree, equal numbers of sessions and free hours pair up in order.
        free = [stretch for stretch in scope if all(stretch is not other for other, _ in placed)]
        free = [stretch for stretch in free if stretch.path] or free
        if len(free) != len(strays):
            free = self._without_recording([session.times[0] for session in strays])
        return placed + [
            (s, session.between(None, None)) for s, session in zip(free, strays, strict=True)
        ]

    def _without_recording(self, starts: Sequence[int | None]) -> list[Stretch]:
        """New hours for one agent, which follow the run's recorded and stored ones."""
        last = max((stretch.number for stretch in self._stretches), default=0)
        new = [Stretch(number, start, 0) for number, start in enumerate(starts, last + 1)]
        self._unrecorded += new
        return new

    def _name_of(self, holder: Holder, player: str, stretch: Stretch) -> str:
        for seat in stretch.seats.values():
            if player and seat.player == player:
                return seat.agent
        if not holder.agent:
            return self._name_in(stretch)
        name = self._in_world(self._slugs[holder.agent], stretch)
        rival = stretch.seats.get(name)
        seat_taken = rival and (rival.transcripts or rival.workspace)
        return slug(holder.path.name, name) if seat_taken else name

    def _name_in(self, stretch: Stretch) -> str:
        """For files that name nobody: the only agent there is, or else the only player."""
        players = {player.name for player in stretch.outline.players} if stretch.outline else set()
        everyone = {agent for other in self._stretches for agent in other.seats}
        names = next((n for n in (set(stretch.seats), everyone, players) if len(n) == 1), {""})
        return self._agent or slug(min(names), "agent")

    def _in_world(self, name: str, stretch: Stretch) -> str:
        world = world_of(stretch.path) if stretch.path and self._several_worlds else ""
        return f"{name}-w{world}" if world else name


def _touches(session: _Session, stretch: Stretch) -> bool:
    if stretch.start is None:
        return False
    first = bisect_left(session.times, stretch.start)
    end = stretch.end if stretch.length else stretch.start + _LEAD_MS
    return first < len(session.times) and session.times[first] <= end


def _windows(stretches: Sequence[Stretch]) -> Iterator[tuple[int | None, int | None]]:
    """Shares all of time out among consecutive hours."""
    starts = [(before.end, after.start or 0) for before, after in pairwise(stretches)]
    cuts = [min(max(end, start - _LEAD_MS), start) for end, start in starts]
    return pairwise([None, *cuts, None])


def _player_of(holder: Holder, stretch: Stretch) -> str:
    players = stretch.outline.players if stretch.outline else []
    listed = [player for player in players if player.id == holder.player]
    names = {slug(holder.agent or "", ""), slug(holder.path.name, "")}
    named = [player for player in players if slug(player.name, "?") in names]
    return (listed or named)[0].id if listed or len(named) == 1 else ""


def _author_of(excerpts: Sequence[Excerpt], stretch: Stretch) -> str:
    if not stretch.outline:
        return ""
    parts = [
        excerpt(transcript_at(part.path, part.related), part.start, part.end) for part in excerpts
    ]
    entries = [entry for part in parts for entry in part.entries]
    return identify(entries, stretch.outline) or ""
