from fixtures.writers.recording import RecordingWriter, body, entity, player
from replayer.analysis.activity import Movement, idle_spans, movement
from replayer.formats.recording import read_recording
from replayer.tracks.resolve import resolve


def test_players_and_objects_move_apart_and_flicker_is_not_movement(tmp_path):
    with RecordingWriter(tmp_path / "a.clawrec", "B") as recording:
        for tick in range(400):
            root = body(1, (min(tick, 50), 2.55, 0))
            block = entity(2, (min(max(tick, 200), 220), 0.37 + tick % 2 / 100, 0))
            recording.sample(tick, tick * 10, [root, block], [player("Pip", root)])
    tracks = resolve(read_recording(recording.path))
    assert movement(tracks) == Movement(players=[(10, 500)], objects=[(2010, 2200)])


def test_idle_spans_are_long_gaps_less_a_margin():
    busy = [(40_000, 41_000), (0, 20_000), (5_000, 6_000), (45_000, 45_000)]
    assert idle_spans(busy, 90_000) == [(21_500, 38_500), (46_500, 90_000)]
