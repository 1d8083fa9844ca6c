"""Figures are credited to whoever earned them, and a long run's can all be read."""

import csv
import shutil
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from fixtures.writers.claude import ClaudeWriter
from fixtures.writers.recording import CREATED_AT
from tests.analysis.scenes import level, playing
from tests.hours import write_walk


def write_long_run(run):
    """Two agents, whose work dwindles over 31 hours."""
    for agent in "Hana", "Pip":
        for hour in range(1, 32):
            path = run / agent / f"hour_{hour:02}/session.jsonl"
            with ClaudeWriter(path, CREATED_AT + timedelta(hours=hour), cwd=f"/{agent}") as log:
                for second in range({1: 1300, 2: 263}.get(hour, 5) if agent == "Pip" else 1):
                    log.shell(second, "ls")
    return run


def write_builders(run):
    """Pip stacks three blocks and Hana two, beside a stack of six that neither made."""
    recording = run / "pip/hour_01/recording.clawrec"
    with playing(recording) as world:
        world.stack(6, 8, 8)
        blocks, pip, hana = world.supply(5), world.join("Pip", (-1, 2.55, 0)), world.enter("Hana")
        for builder, own, x in (pip, blocks[:3], -3), (hana, blocks[3:], 3):
            for number, block in enumerate(own):
                world.carry(builder, block, (x, level(number) + 0.02, -3))
            world.chat(builder, "Done.")
        world.run(1)
    shutil.copytree(recording.parent, run / "hana/hour_01")
    write_walk(run / "pip/hour_02/recording.clawrec")
    return run


def write_delegator(run):
    """Each hour has a subagent, and the second hour's left no log."""
    for hour in 1, 2:
        path = run / f"agent01/hour_{hour:02}/session.jsonl"
        with ClaudeWriter(path, CREATED_AT + timedelta(hours=hour), "big") as log:
            log.cache_lasts_an_hour = True
            log.begin(0)
            with log.subagent(1, "Survey the beach.", 5) as subagent:
                subagent.shell(1, "./isle look")
                subagent.shell(2, "./isle look")
            log.say(9, "The beach is mostly sand.")
    shutil.rmtree(path.with_suffix(""))
    return run


@pytest.fixture(scope="module")
def site(site, tmp_path_factory):
    source = tmp_path_factory.mktemp("source")
    runs = {"long": write_long_run, "builders": write_builders, "delegator": write_delegator}
    site.command("import", *(write(source / name) for name, write in runs.items()))
    return site


def cell(page, agent, hour):
    return page.get_by_role("link", name=f"{agent}, hour {hour}:")


def test_a_long_run_shows_when_work_dwindled_and_all_of_its_median(site, page):
    page.goto(f"{site.url}/runs/long")
    expect(page.locator(".page-title")).to_contain_text("2 agents · 31 hours")
    expect(page.get_by_role("link", name="Hana", exact=True)).to_be_visible()
    assert len({cell(page, "Pip", hour).get_attribute("data-shade") for hour in (1, 2, 3)}) == 3
    heat_map = page.get_by_role("table", name="Agents by hours")
    for width in 1440, 1280, 1150, 700:
        page.set_viewport_size({"width": width, "height": 800})
        expect(heat_map.get_by_role("columnheader", name="Median")).to_be_in_viewport(ratio=0.99)
        own = cell(page, "Pip", 1)
        assert own.locator("span").bounding_box()["width"] <= own.bounding_box()["width"]


def test_an_agent_has_its_own_tower_and_the_name_that_the_island_gives_it(site, page):
    page.goto(f"{site.url}/runs/builders?measure=tallest_tower")
    heat_map = page.get_by_role("table", name="Agents by hours")
    expect(heat_map.get_by_role("rowheader")).to_have_text(["Hana", "Pip", "All"])
    expect(heat_map.locator("a.heat-cell")).to_have_text(["2", "3", "0"])
    page.get_by_role("link", name="Hana", exact=True).click()
    expect(page.get_by_text("Tower of 2 blocks")).to_be_visible()
    expect(page.get_by_role("link", name="Tallest tower")).to_have_text("Tallest tower: 2 blocks")


def test_an_agents_line_has_its_colour_on_the_island(site, page, watch):
    def colours(elements, name):
        return elements.evaluate_all(f"all => all.map((e) => e.style.getPropertyValue('{name}'))")

    page.goto(f"{site.url}/runs/builders")
    expect(page.locator(".lines-key li")).to_have_text(["Hana", "Pip"])
    hana, pip = colours(page.locator(".lines-key svg"), "--stroke")
    speakers = watch("/runs/builders/pip/1?t=60&panel=chat").locator(".player-label")
    expect(speakers).to_have_text(["Pip", "Hana"])
    assert colours(speakers, "--speaker") == [pip, hana] != [hana, pip]


def test_cost_shows_both_parts_and_says_when_a_subagent_is_missing(site, page):
    page.goto(f"{site.url}/prices?run=delegator")
    for field in page.get_by_role("spinbutton").all():
        field.fill("0")
    page.get_by_role("group", name="big", exact=True).get_by_label("One-hour").fill("2000")
    page.get_by_role("group", name="big-small").get_by_label("Output").fill("1000")
    page.get_by_role("button", name="Save prices").click()
    expect(page.get_by_text("leave out 1 subagent with no imported log")).to_be_visible()
    expect(cell(page, "agent01", 1)).not_to_contain_text("≥")
    expect(cell(page, "agent01", 2)).to_contain_text("≥")

    table = page.request.get(f"{site.url}/api/v1/runs/delegator/figures.csv").body()
    first, second = csv.DictReader(table.decode("utf-8-sig").splitlines())
    own = int(first["cache_write_1h_tokens"]) / 500
    delegated = int(first["subagent_output_tokens"]) / 1000
    assert own > 0 < delegated
    costs = [float(first[key]) for key in ("own_cost", "subagent_cost", "cost")]
    assert costs == pytest.approx([own, delegated, own + delegated])
    assert (first["missing_subagents"], second["missing_subagents"]) == ("0", "1")
    cell(page, "agent01", 1).hover()
    expect(page.get_by_role("tooltip")).to_contain_text(f"Subagents' cost${delegated:.2f}")


def test_an_agents_page_keeps_its_subagents_apart(site, page):
    page.goto(f"{site.url}/runs/delegator/agent01")
    setup = page.get_by_role("region", name="Set-up")
    expect(setup).to_contain_text("Model big hours 1–2 Subagents' model big-small hour 1")
    expect(page.get_by_text("1 tool call, and 2 by subagents")).to_be_visible()
    bash = page.get_by_role("row", name="Bash").get_by_role("cell")
    expect(bash).to_have_text(["2", "", "0", "2", "2"])
