import shutil
import sqlite3
from contextlib import closing

import pytest
import zstandard

from fixtures.writers.recording import RecordingWriter, body, entity, player
from replayer.formats.errors import FormatError
from replayer.formats.recording import read_recording, rows
from replayer.tracks.resolve import resolve
from tests.hours import BODY, write_walk


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a #1?.clawrec"


def alter(path, sql, *parameters):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute(sql, parameters) if parameters else database.executescript(sql)


def set_delta(path, tick, text):
    alter(path, "UPDATE deltas SET data = ? WHERE tick = ?", zstandard.compress(text), tick)


def position(path, ms, entity_id):
    now = resolve(read_recording(path)).at(ms)
    return (now.position[now.entity == entity_id][0] / 100).tolist()


def write_heights(path, heights, **options):
    with RecordingWriter(path, **options) as recording:
        for tick in range(60, 130):
            recording.sample(tick, tick * 16, [entity(1, (0, heights(tick), 0))])


@pytest.mark.parametrize("scheme", "AB")
def test_a_part_that_stops_between_checkpoints_tells_the_scheme(path, scheme):
    write_heights(path, lambda tick: min(tick, 70), scheme=scheme)
    assert read_recording(path).motion.scheme == scheme
    assert position(path, 100 * 16, 1) == [0, 70, 0]


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_jump_on_the_spot_lands_at_once_in_scheme_a(path, version):
    write_heights(path, lambda tick: {70: 5, 71: 6, 72: 6, 73: 3}.get(tick, 2.55), version=version)
    assert position(path, 73 * 16, 1) == [0, 3, 0]
    assert position(path, 74 * 16, 1) == [0, 2.55, 0]


def test_old_versions_are_scheme_a_without_any_sign(path):
    write_heights(path, lambda tick: 9 if tick == 70 else 0, version=2)
    assert position(path, 71 * 16, 1) == [0, 0, 0]


def test_the_same_delta_after_a_checkpoint_counts_again(path):
    write_heights(path, lambda tick: 0 if tick in (60, 120) else 5)
    assert [position(path, tick * 16, 1)[1] for tick in (119, 120, 121)] == [5, 0, 5]


def test_actions_are_sorted_and_may_hold_anything(path):
    write_walk(path)
    alter(
        path,
        "INSERT INTO inputs VALUES (1, 16, NULL, 'Dance', '{oops'), (2, 32, 'x', 'Jump', 'null')",
    )
    log = read_recording(path).log
    assert [(a.ms, a.type, a.data) for a in log.actions] == [
        (16, "Dance", "{oops"),
        (32, "Jump", None),
        (160, "MoveTo", {"position": [60, 0, 0]}),
    ]
    assert [(m.ms, m.name, m.text) for m in log.chat] == [(1600, "Pip", "塔を建てよう")]


def test_a_body_is_a_player_from_the_moment_it_appears(path):
    with RecordingWriter(path, "A") as recording:
        for tick in range(60, 130):
            bodies = [body(BODY)] * (tick >= 70)
            recording.sample(tick, tick * 16, bodies, [player("Pip", b) for b in bodies])
    (look,) = resolve(read_recording(path)).at(70 * 16).looks
    assert look.player.name == "Pip"


def test_a_position_that_is_not_a_number_leaves_the_last_one(path):
    write_walk(path, scheme="B")
    set_delta(path, 5, b'{"entities":[{"id":50,"p":[null,1,1]},{"id":999,"p":[1,1,1]}],"new":1}')
    assert position(path, 5 * 16, BODY) == [1, 2.55, 0]
    assert 999 not in resolve(read_recording(path)).ids


def test_an_unfinished_recording_is_read_with_its_log_and_left_unchanged(path, tmp_path):
    live = write_walk(tmp_path / "live.clawrec")
    with closing(sqlite3.connect(live, isolation_level=None)) as database:
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("INSERT INTO inputs VALUES (9, 3000, 'x', 'Jump', '{}')")
        shutil.copy(live, path)
        shutil.copy(f"{live}-wal", f"{path}-wal")
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    assert read_recording(path).log.actions[-1].type == "Jump"
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


@pytest.mark.parametrize(
    ("sql", "cause"),
    [
        ("DELETE FROM checkpoints", "no checkpoints"),
        ("DROP TABLE deltas", "no deltas table"),
        ("UPDATE meta SET value = '4' WHERE key = 'version'", "version 4"),
        ("UPDATE deltas SET data = x'0102' WHERE tick = 77", "tick 77"),
        ("UPDATE deltas SET data = NULL WHERE tick = 16", "tick 16"),
        ("UPDATE deltas SET data = x'' WHERE tick = 16", "tick 16"),
        ("UPDATE deltas SET data = substr(data, 1, 20) WHERE tick = 77", "tick 77"),
        ("UPDATE deltas SET time_ms = 'soon' WHERE tick = 77", "whole number"),
        ("UPDATE deltas SET time_ms = 1e12 WHERE tick = 77", "7 days"),
        ("DROP TABLE inputs; CREATE VIEW inputs AS SELECT 1", "inputs is not a plain table"),
        ("ALTER TABLE deltas ADD size AS (length(data))", "deltas is not a plain table"),
    ],
)
def test_a_damaged_recording_is_refused_with_the_cause(path, sql, cause):
    alter(write_walk(path), sql)
    with pytest.raises(FormatError, match=cause):
        read_recording(path)


@pytest.mark.parametrize("content", [b"", b"<html>429 Too Many Requests</html>" * 6])
def test_another_kind_of_file_is_refused(path, content):
    path.write_bytes(content)
    with pytest.raises(FormatError, match=r"not a (readable )?recording"):
        read_recording(path)


def test_a_row_may_unpack_to_the_limit_and_no_further(path, monkeypatch):
    monkeypatch.setattr(rows, "MAX_ROW_BYTES", 2**20)
    set_delta(write_walk(path), 9, b'{"entities":[]}'.ljust(2**20))
    assert read_recording(path).motion.end == 4000
    set_delta(path, 9, b'{"entities":[]}'.ljust(2**20 + 1))
    with pytest.raises(FormatError, match=r"tick 9 .* over 1 MiB"):
        read_recording(path)
