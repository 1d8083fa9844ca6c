"""Which of a world's players wrote a transcript."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence

from replayer.analysis.alignment import align
from replayer.formats.recording.outline import Outline
from replayer.formats.transcripts.model import Entry

_OWN_ID = re.compile(r"""\bplayer\W{1,12}id\W{1,8}([0-9a-f-]{36})""")
_SLACK_MS = 300


def identify(entries: Sequence[Entry], world: Outline) -> str | None:
    """The id of the player that the agent's observations name, or that acted during its calls."""
    totals = Counter(action.player for action in world.actions)
    calls = [(entry.at, entry.call) for entry in entries if entry.call]
    named = Counter[str](
        found
        for _, call in calls
        for found in _OWN_ID.findall(call.result or "")
        if found in totals
    )
    if named:
        return named.most_common(1)[0][0]

    if not calls:
        return None
    clock = align(entries, entries[0].at, world).clock
    starts = [clock.moment(start) - _SLACK_MS for start, _ in calls]
    during_calls = Counter(
        action.player
        for action in world.actions
        if (count := bisect_right(starts, action.ms))
        and action.ms <= clock.moment(calls[count - 1][1].ended_at or 0) + _SLACK_MS
    )
    shares = sorted(((during_calls[id] / total, id) for id, total in totals.items()), reverse=True)
    (best, player), (runner_up, _) = [*shares, (0, ""), (0, "")][:2]
    return player if best >= 0.5 and best - runner_up >= 0.2 else None
