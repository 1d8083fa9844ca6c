"""The pictures that the server draws of hours."""

import io
import re

import numpy as np
import pytest
from django.core.management import call_command
from hypothesis import given, settings
from PIL import Image

from fixtures.writers.claude import ClaudeWriter
from replayer.analysis.events.scene import Scene
from replayer.formats.recording.model import Log
from replayer.pictures.canvas import Camera, Canvas
from replayer.pictures.drawing import draw
from replayer.pictures.subject import Subject
from tests.analysis.test_any_motion import MOMENTS, SAMPLES, tracks_of
from tests.support import ROOT

RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)
SQUARE = np.array([[-1.0, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]])


def pixels(jpeg):
    return np.asarray(Image.open(io.BytesIO(jpeg))).astype(int)


def like(picture, color):
    return np.abs(picture - color).max(axis=2) < 30


def looking_north():
    return Canvas(Camera(np.array([0.0, 0, 10]), np.zeros(3)), WHITE)


@pytest.mark.parametrize("order", [1, -1])
def test_the_nearer_polygon_shows_in_whatever_order_they_are_drawn(order):
    canvas = looking_north()
    for corners, color in [(SQUARE + np.array([1, 1, 1]), RED), (3 * SQUARE, BLUE)][::order]:
        canvas.polygon(corners, np.array([0.0, 0, 1]), color, None)
    rows, columns = np.nonzero(like(pixels(canvas.jpeg()), RED))
    # Up and to the right of the middle, and 2 wide at a distance of 9.
    assert (rows.max(), columns.min()) == pytest.approx((200, 300), abs=2)
    assert np.ptp(columns) == pytest.approx(2 / 9 * 200 / np.tan(np.radians(19)), abs=3)


def test_a_floor_that_passes_behind_the_camera_ends_at_the_horizon():
    canvas = looking_north()
    canvas.polygon(1e5 * SQUARE[:, [0, 2, 1]] - (0, 1, 0), np.array([0.0, 1, 0]), BLUE, None)
    floor = like(pixels(canvas.jpeg()), BLUE)
    assert floor[203:].all()
    assert not floor[:197].any()


@settings(max_examples=40)
@given(SAMPLES, MOMENTS)
def test_any_motion_can_be_drawn(samples, ms):
    scene = Scene(tracks_of(samples), Log("", None, [], [], [], [], []))
    assert pixels(draw(scene, Subject(ms), "p")).shape == (400, 600, 3)


@pytest.mark.django_db
def test_every_recorded_run_has_a_cover_with_or_without_a_build(client, tmp_path):
    with ClaudeWriter(tmp_path / "talk.jsonl") as transcript:
        transcript.say(1, "No world here.")
    for source in "demo-codex", "demo-kimi":
        call_command("import", ROOT / "fixtures/demo" / source)
    call_command("import", transcript.path, agent="pip")

    covers = re.findall(r'<img src="([^"]+picture.jpg[^"]+)"', client.get("/").text)
    throw, pyramid = (client.get(cover) for cover in covers)
    assert throw.headers["Cache-Control"] == "private, max-age=3600"
    stone, trail = (125, 115, 105), (214, 69, 48)
    assert like(pixels(pyramid.content), stone)[150:300, 250:350].mean() > 0.4
    assert like(pixels(throw.content), trail).any()

    hour = "/runs/demo-codex/agent01/1/picture.jpg"
    assert client.get(f"{hour}?build=0").content == pyramid.content
    assert client.get(hour).headers["Cache-Control"] == "private, no-cache"
    for missing in f"{hour}?build=9", f"{hour}?build=x", "/runs/talk/pip/1/picture.jpg":
        assert client.get(missing).status_code == 404
