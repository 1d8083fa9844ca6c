"""The 3D view, judged by its pixels and by its calls to WebGL."""

import math
import re

import pytest
from playwright.sync_api import expect

from fixtures import island
from fixtures.writers.recording import RecordingWriter, body, entity, player
from tests.browser.pixels import COUNT_DRAWS, count_pixels, picture, show, wait_for_pictures

MAGENTA = (1, 0, 1)
"""Nothing else in the scene has this colour."""
FOOTPRINTS = {
    "Block": 1,
    "Ball": math.pi / 4,
    "Cylinder": math.pi / 4,
    "Wedge": 1,
    "Ring": math.pi / 4 * (1 - 0.8**2),
}
"""How much of a 20 by 2 by 20 box each shape covers, seen from above."""


def write_stills(path, stills):
    """Each still, a list of entities and the player's position, lasts a second."""
    with RecordingWriter(path, "B") as recording:
        for second, (parts, position) in enumerate([*stills, stills[-1]]):
            root = body(2000, position)
            recording.sample(second * 60, second * 1000, [*parts, root], [player("Pip", root)])


@pytest.fixture(scope="module", autouse=True)
def _library(site, tmp_path_factory):
    agent = tmp_path_factory.mktemp("runs") / "stills/agent01"
    floor = entity(1, (0, -0.5, 0), size=(80, 1, 80), static=True)
    samples = [
        entity(10, (0, 1, 0), size=(20, 2, 20), shape=shape, color=MAGENTA) for shape in FOOTPRINTS
    ]
    hidden = entity(10, (0, 1, 0), size=(20, 2, 20), color=MAGENTA, transparency=1)
    write_stills(
        agent / "hour_01/recording.clawrec",
        [([floor, part], (30, 2.55, 30)) for part in [*samples, hidden]],
    )

    def blocks(count, height):
        return [island.block(100 + n, (n % 25, height, n // 25 - 20)) for n in range(count)]

    terrain = list(island.terrain().values())
    write_stills(
        agent / "hour_02/recording.clawrec",
        [
            ([*terrain, *blocks(count, 1 + second)], (0, 2.55, 0))
            for second, count in enumerate([500, 500, 12, 12])
        ],
    )

    # The agent carries a marker, since the scene chooses the agent's own colour.
    marker = entity(2, (0, 6, 0), size=(2, 2, 2), color=MAGENTA)
    walls = [
        entity(3 + n, (x, 10, z), size=size, role="Mesa", static=True)
        for n, (x, z, size) in enumerate(
            [(0, -8, (20, 20, 2)), (0, 8, (20, 20, 2)), (-8, 0, (2, 20, 20)), (8, 0, (2, 20, 20))]
        )
    ]
    write_stills(
        agent / "hour_03/recording.clawrec",
        [([floor, marker, *around], (0, 2.55, 0)) for around in (walls, [])],
    )
    site.command("import", agent.parent)


@pytest.fixture
def open_hour(watch, page):
    page.add_init_script(COUNT_DRAWS)

    def open_with_tools(hour, camera="follow"):
        watch(f"/runs/stills/agent01/{hour}?cam={camera}")
        expect(page.get_by_role("group", name="Tools")).to_be_visible()
        return page

    return open_with_tools


def magenta_pixels(page, t):
    show(page, t)
    return count_pixels(page, "Math.min(r, b) > g + 40 && Math.abs(r - b) < 60")


def test_all_five_shapes_are_drawn_and_a_hidden_part_is_not(open_hour):
    page = open_hour(1, "top")
    *shapes, hidden = [magenta_pixels(page, second + 0.5) for second in range(6)]
    shares = [area / shapes[0] for area in shapes]
    assert shares == pytest.approx(list(FOOTPRINTS.values()), abs=0.04)
    assert hidden == 0
    assert [part["id"] for part in page.evaluate("replayer.state().entities")] == [1, 2000]


def test_500_blocks_take_no_more_draw_calls_than_12(open_hour):
    page = open_hour(2)
    calls = {}
    for t in 1.5, 3.5:
        drawn = show(page, t)
        ids = [part["id"] for part in page.evaluate("replayer.state().entities")]
        calls[sum(100 <= id < 600 for id in ids)] = drawn
    assert 0 < calls[500] == calls[12] <= 40


def test_nothing_is_drawn_while_paused(open_hour):
    page = open_hour(2)
    assert show(page, 3.5) > 0
    page.evaluate("draws = 0; replayer.pause()")
    wait_for_pictures(page, 10)
    assert page.evaluate("draws") == 0


def test_the_picture_returns_after_a_lost_context(open_hour):
    page = open_hour(2)
    show(page, 3.5)
    before = picture(page)
    page.evaluate("""async () => {
      const canvas = document.querySelector(".island canvas");
      const context = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
      canvas.addEventListener("webglcontextlost", () => setTimeout(() => context.restoreContext()));
      context.loseContext();
      await new Promise((resolve) => canvas.addEventListener("webglcontextrestored", resolve));
    }""")
    wait_for_pictures(page, 2)
    assert picture(page) == before


def test_the_follow_camera_sees_the_agent_behind_a_mesa(open_hour):
    page = open_hour(3)
    walled_in, in_the_open = magenta_pixels(page, 0.5), magenta_pixels(page, 1.5)
    assert walled_in > 0.9 * in_the_open > 0


def test_panning_lets_go_of_the_agent(open_hour):
    page = open_hour(3)
    page.mouse.move(300, 300)
    page.mouse.down(button="right")
    page.mouse.move(360, 300, steps=3)
    page.mouse.up(button="right")
    expect(page).to_have_url(re.compile("cam=orbit"))


def test_a_finger_turns_the_camera(watch, new_page):
    page = watch("/runs/stills/agent01/3?t=1.5", new_page(has_touch=True))
    screen = page.context.new_cdp_session(page)
    for kind, xs in ("touchStart", [300]), ("touchMove", [400]), ("touchEnd", []):
        points = [{"x": x, "y": 300} for x in xs]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(page).to_have_url(re.compile(r"pose=(?!152_)[\d.]+_74_"))


def test_a_link_carries_the_camera_until_another_mode_is_chosen(open_hour):
    page = open_hour(1, "top")
    whole = magenta_pixels(page, 0.5)
    page.mouse.move(300, 300)
    page.emulate_media(reduced_motion="reduce")
    page.mouse.wheel(0, -300)
    expect(page).to_have_url(re.compile("pose="))
    page.mouse.move(0, 0)  # Or the part under it is outlined and named.
    closer = magenta_pixels(page, 0.5)
    assert closer > 1.5 * whole

    page.reload()
    assert magenta_pixels(page, 0.5) == pytest.approx(closer, rel=0.02)
    page.get_by_role("button", name="Orbit").click()
    expect(page).not_to_have_url(re.compile("pose="))


def test_a_pose_that_makes_no_sense_is_ignored(open_hour):
    plain = magenta_pixels(open_hour(1, "top"), 0.5)
    assert magenta_pixels(open_hour(1, "top&pose=1_2_NaN"), 0.5) == plain > 0
