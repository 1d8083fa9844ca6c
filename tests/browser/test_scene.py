"""The 3D view, judged by its pixels and by its calls to WebGL."""

import base64
import math
import re

import pytest
from playwright.sync_api import expect

from fixtures import island
from fixtures.writers.recording import RecordingWriter, body, entity, player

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

_COUNT_DRAWS = """
window.draws = 0;
const gl = WebGL2RenderingContext.prototype;
for (const name of ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"]) {
  const draw = gl[name];
  gl[name] = function (...given) {
    window.draws++;
    draw.apply(this, given);
  };
}
"""
_COUNT_PIXELS = """async (png) => {
  const bytes = Uint8Array.from(atob(png), (letter) => letter.charCodeAt());
  const picture = await createImageBitmap(new Blob([bytes]));
  const pen = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
  pen.drawImage(picture, 0, 0);
  const { data } = pen.getImageData(0, 0, picture.width, picture.height);
  let count = 0;
  for (let i = 0; i < data.length; i += 4) {
    const [r, g, b] = data.subarray(i, i + 3);
    if (Math.min(r, b) > g + 40) count++;
  }
  return count;
}"""
_PICTURES = """async (count) => {
  while (count--) await new Promise(requestAnimationFrame);
}"""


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
    page.add_init_script(_COUNT_DRAWS)
    return lambda hour, camera="follow": watch(f"/runs/stills/agent01/{hour}?cam={camera}")


def show(page, t):
    """Seeks, and returns how many draw calls that took."""
    page.evaluate("t => { draws = 0; return replayer.seek(t); }", t)
    page.evaluate(_PICTURES, 2)
    return page.evaluate("draws")


def picture(page):
    return page.get_by_role("img", name="The world at the playhead").screenshot()


def magenta_pixels(page, t):
    show(page, t)
    return page.evaluate(_COUNT_PIXELS, base64.b64encode(picture(page)).decode())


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
    page.evaluate(_PICTURES, 10)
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
    page.evaluate(_PICTURES, 2)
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
    before = picture(page)
    screen = page.context.new_cdp_session(page)
    for kind, xs in ("touchStart", [300]), ("touchMove", [400]), ("touchEnd", []):
        points = [{"x": x, "y": 300} for x in xs]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    page.evaluate(_PICTURES, 3)
    assert picture(page) != before
