"""A damaged session, subagent or fork is read as far as it can be, or else a message names it."""

import pytest
from django.db import transaction

from replayer.importing.one_hour import import_hour
from replayer.importing.planning import make_plan
from replayer.importing.sources import take_inventory
from tests.fuzz.damage import damage_rows
from tests.sessions import WRITERS, busy_session, path_in


@pytest.mark.parametrize("writer", WRITERS)
def test_a_damaged_session_or_relative_opens_or_is_named(db, client, rngs, tmp_path, writer):
    folder = tmp_path / "project"
    session, scout = busy_session(folder, writer)
    with session.fork(100, path_in(folder, writer, "fork")) as fork:
        fork.user(101, "And the shells?")
        fork.shell(102, "cat shells")

    def import_and_open():
        plan = make_plan(take_inventory([folder], "run", tmp_path), adding=True, agent="agent")
        errors = plan.errors + [import_hour(hour).error for hour in plan.hours]
        assert all(".jsonl" in error for error in errors if error), errors
        for hour in client.get("/api/v1/runs/run/hours").json()["items"]:
            assert client.get(f"/api/v1/runs/run/agent/{hour['hour']}/transcript").json()["items"]

    for rng in rngs(3):
        path = rng.choice([session, session, scout, fork]).path
        original = path.read_bytes()
        with transaction.atomic():
            damage_rows(path, rng)
            import_and_open()
            # The whole file then meets what was stored of the damaged one.
            path.write_bytes(original)
            import_and_open()
            transaction.set_rollback(True)
