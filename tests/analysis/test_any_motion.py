import msgspec
import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from replayer.analysis.alignment import Alignment
from replayer.analysis.clock import Clock
from replayer.analysis.events import detect_events
from replayer.analysis.explanation import AgentContext, explain, schemas
from replayer.formats.recording.model import ABSENT, Action, Log, Look, Player
from replayer.formats.transcripts.model import Entry, ToolCall
from replayer.tracks.tracks import Tracks

END = 6000


def look(role, size, anchored=False, player=None):
    return Look("Block", size, role, "", (0, 0, 0), True, 0, anchored, True, player)


LOOKS = [
    look("PickupObject", (0.75, 0.75, 0.75)),
    look("PickupObject", (0, 0, 0)),
    look("Ground", (9, 1, 9), anchored=True),
    look("Ocean", (99, 1, 99), anchored=True),
    look("", (2, 5, 2), player=Player("p", "Pip")),
]
MOMENTS = st.sampled_from([0, 16, 32, 700, 716, 732, 748, 2000, 2016, 5000, END])
# Heights at which things stack, are carried and are lost.
HEIGHTS = st.sampled_from([0, 75, 150, 225, 350, -20_000])
SAMPLES = st.dictionaries(
    st.tuples(st.integers(1, 5), MOMENTS),
    st.tuples(st.sampled_from([0, 0, 0, 0, 1, 2, 3, 4, 4, ABSENT]), HEIGHTS),
    max_size=40,
)
TYPES = st.sampled_from(["Pickup", "Pickup", "Place", "Throw", "Jump", "MoveTo", "Reset", "?"])
DATA = st.sampled_from([None, "x", [], {"position": [1, 2, 3]}, {"direction": [1e300, 0, None]}])


def tracks_of(samples):
    rows = np.array(sorted((*key, *value) for key, value in samples.items()), int).reshape(-1, 4)
    entity, ms, looks, y = rows.T
    position, rotation = np.outer(y, [0, 1, 0]), np.tile([0, 0, 0, 1200], (len(y), 1))
    return Tracks(0, END, LOOKS, entity, ms, looks, position, rotation).without_repeats()


@given(SAMPLES, st.lists(st.tuples(MOMENTS, TYPES, DATA), max_size=15))
def test_any_motion_gets_a_well_formed_explanation(samples, sent):
    actions = [Action(ms, "p", *rest) for ms, *rest in sorted(sent, key=lambda each: each[0])]
    call = Entry("tool", 1, "", call=ToolCall("Bash", None, ended_at=1000))

    explained = explain(
        detect_events(tracks_of(samples), Log("", None, [], [], [], actions, [])),
        AgentContext([call], Alignment(Clock.steady(0), "wall_clock"), set()),
    )

    hour_events = msgspec.json.decode(
        msgspec.json.encode(explained.hour_events), type=schemas.HourEvents
    )
    for item in (
        hour_events["events"] + hour_events["actions"] + hour_events["holds"] + hour_events["calls"]
    ):
        assert 0 <= item["t"] <= item["end"] <= END / 1000
    for event in hour_events["events"]:
        touched = [event.get("on"), *(piece["entity"] for piece in event.get("struck", []))]
        assert event["entities"][0] not in touched
        assert event["action"] is None or actions[event["action"]].player == event["player"]
