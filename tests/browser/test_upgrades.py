"""A library that the last release stored plays in this one."""

import pytest

from tests.upgrades.store import HOUR, restore


@pytest.fixture(scope="module")
def site(new_site):
    site = new_site(with_tables=False)
    restore("format-1", site)
    return site.start()


def test_it_plays(watch, site):
    page = watch(f"{HOUR}?t=11")
    page.evaluate("replayer.play()")
    page.wait_for_function("() => replayer.time > 12")
    page.evaluate("replayer.pause(); replayer.seek(12)")
    recorded = {e["id"]: e["position"] for e in site.api(f"{HOUR}/state?t=12")["entities"]}
    drawn = page.evaluate("replayer.state().entities")
    assert len(drawn) == len(recorded) - 4  # The walls are hidden.
    for entity in drawn:
        assert entity["position"] == pytest.approx(recorded[entity["id"]], abs=0.005)
