"""A clip's events and names, worked out again from only what the clip shares.

The hour's own explanation cannot be filtered: a throw's text gives a height reached later, and a
block's name may come from a result that the clip withholds.
"""

from collections.abc import Sequence

from replayer.analysis.events import survey
from replayer.analysis.explanation import Witness, explain, shapes
from replayer.formats.recording.model import Log, PlayerState
from replayer.formats.transcripts.model import Entry
from replayer.library.models import Hour
from replayer.library.reading.explanation import account
from replayer.tracks.tracks import Tracks, join


def explain_anew(
    hour: Hour, parts: Sequence[Tracks], entries: Sequence[Entry]
) -> shapes.Explanation:
    if hour.recording is None:
        return {**account(hour), "summary": None, "firsts": []}  # An empty one.
    tracks = join(parts)
    log = _log_of(tracks, hour.recording.log)
    own = {player.name for player in log.players if player.id == hour.player}
    others = {player.id for player in log.players if hour.player and player.name not in own}
    told = explain(survey(tracks, log), Witness(entries, hour.clock, others, _doubt(hour, tracks)))
    for effect in (*told.account["actions"], *told.account["events"]):
        # A call from before the clip may have been running.
        if effect.get("doubt") == "no_call":
            del effect["doubt"]
        if not effect.get("candidates"):
            effect.pop("candidates", None)
    return {**told.account, "summary": told.summary, "firsts": []}


def _log_of(tracks: Tracks, whole: Log) -> Log:
    start, end = tracks.start, tracks.end
    present = {look.player for look in tracks.looks}
    opening = {
        state.player: PlayerState(start, state.player, state.body, state.humanoid_state, "")
        for state in whole.player_states
        if state.ms < start and state.player in present
    }
    return Log(
        world_name=whole.world_name,
        created_at=None,
        checkpoint_ticks=[],
        checkpoint_times=[],
        player_states=[
            *opening.values(),
            *(s for s in whole.player_states if start <= s.ms <= end),
        ],
        actions=[action for action in whole.actions if start <= action.ms <= end],
        chat=[message for message in whole.chat if start <= message.ms <= end],
    )


def _doubt(hour: Hour, tracks: Tracks) -> shapes.Doubt | None:
    """What the whole hour knows, such as of a script left running, must not be claimed away."""
    doubts = (
        action.get("doubt")
        for action in account(hour)["actions"]
        if tracks.start / 1000 <= action["t"] <= tracks.end / 1000
    )
    return next((doubt for doubt in doubts if doubt in ("clock", "player", "background")), None)
