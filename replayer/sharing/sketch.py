"""Draws the world as shaded boxes, for posters that no browser has made."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from replayer.formats.recording.model import Look, Vec3
from replayer.formats.recording.poses import POSITION_SCALE
from replayer.tracks.tracks import Tracks

Floats = NDArray[np.float64]

SIZE = 1200, 675
_OVERSAMPLING = 1.5
_VIEW_WIDTH = 96  # In the world's units.
_LIFT = 4  # The camera looks this far above the player, where towers are.
_MOST_BOXES = 600
_SEA = 0.3, 0.68, 0.87
_GRASS = 0.5, 0.72, 0.32
_ROLE_COLORS = {"Ground": _GRASS, "Mesa": (0.82, 0.55, 0.38), "Rock": (0.5, 0.48, 0.47)}
_SUN = np.array([0.62, 0.74, -0.26])

# The rows are the picture's right and up, and the way to the camera, which has no perspective.
_BEARING, _TILT = np.radians([140, 27])
_RIGHT = np.array([np.cos(_BEARING), 0, -np.sin(_BEARING)])
_BACK = np.array([np.sin(_BEARING), np.tan(_TILT), np.cos(_BEARING)]) * np.cos(_TILT)
_VIEW = np.array([_RIGHT, np.cross(_BACK, _RIGHT), _BACK])

# A figure's boxes, as shares of its height: centre, size and colour.
_SHELL, _TRIM, _LEGS = (0.47, 0.29, 0.88), (0.95, 0.94, 0.97), (0.36, 0.22, 0.7)
_FIGURE = (
    ((0, 0.36, 0), (0.36, 0.28, 0.32), _SHELL),
    ((0, 0.36, -0.16), (0.26, 0.16, 0.04), _TRIM),
    ((0, 0.02, 0), (0.38, 0.38, 0.24), _SHELL),
    *(((x, 0.03, 0), (0.11, 0.34, 0.14), _TRIM) for x in (-0.26, 0.26)),
    *(((x, -0.34, 0), (0.15, 0.32, 0.18), _LEGS) for x in (-0.1, 0.1)),
)


@dataclass(frozen=True)
class _Box:
    centre: Floats
    axes: Floats  # Its own x, y and z in the world, a row each.
    size: Floats
    color: Vec3
    grassy: bool = False


def sketch(now: Tracks | None, player: str) -> Image.Image:
    """The world around a player, or open sea if there is no world."""
    canvas = _Canvas()
    if now:
        looks, places = [now.looks[index] for index in now.look], now.position / POSITION_SCALE
        bodies = [i for i, look in enumerate(looks) if look.player]
        own = [i for i in bodies if (who := looks[i].player) and who.id == player]
        focus = places[(own or bodies)[0]] if bodies else np.median(places, axis=0)
        nearest = np.argsort(np.linalg.norm(places - focus, axis=1))[:_MOST_BOXES]
        for i in nearest:
            for box in _boxes(looks[i], places[i] - focus - (0, _LIFT, 0), _axes(now.rotation[i])):
                canvas.draw(box)
    return canvas.picture()


def _boxes(look: Look, centre: Floats, axes: Floats) -> Iterator[_Box]:
    if look.player:
        height = look.size[1]
        for offset, size, color in _FIGURE:
            place = centre + height * np.array(offset) @ axes
            yield _Box(place, axes, height * np.array(size), color)
    elif look.visible and look.transparency < 0.5 and look.role != "Ocean":
        yield _Box(
            centre,
            axes,
            np.array(look.size),
            _ROLE_COLORS.get(look.role, look.color),
            look.role in ("Ground", "Mesa"),
        )


def _axes(quaternion: NDArray[np.int32]) -> Floats:
    *vector, w = quaternion / np.linalg.norm(quaternion)
    twice = 2 * np.cross(vector, np.eye(3))
    return np.asarray(np.eye(3) + w * twice + np.cross(vector, twice))


class _Canvas:
    def __init__(self) -> None:
        self._size = np.array([round(side * _OVERSAMPLING) for side in SIZE])
        self._scale = self._size[0] / _VIEW_WIDTH
        self._picture = Image.new("RGB", tuple(self._size), _bytes(np.array(_SEA)))
        self._depth = np.full(self._size[::-1], -np.inf, np.float32)

    def draw(self, box: _Box) -> None:
        halves = box.axes * box.size[:, None] / 2
        for axis, sign in product(range(3), (-1, 1)):
            normal = sign * box.axes[axis]
            if normal @ _BACK > 0.02:
                middle, u, v = box.centre + sign * halves[axis], halves[axis - 1], halves[axis - 2]
                light = 0.74 + 0.42 * max(normal @ _SUN, 0)
                corners = middle + np.array([u + v, u - v, -u - v, v - u])
                lawn = box.grassy and normal[1] > 0.9
                color = light * np.array(_GRASS if lawn else box.color)
                if lawn:  # Lawns meet without a seam, and the higher are lighter.
                    color += 0.16 * np.tanh(middle[1] / 5 + 1.3)
                edge = color if lawn else 0.85 * color
                self._face(corners @ _VIEW.T, _VIEW @ normal, color, edge)

    def picture(self) -> Image.Image:
        return self._picture.resize(SIZE, Image.Resampling.LANCZOS)

    def _face(self, corners: Floats, normal: Floats, color: Floats, edge: Floats) -> None:
        pixels = corners[:, :2] * (self._scale, -self._scale) + self._size / 2
        left, top = np.clip(np.floor(pixels.min(axis=0)), 0, self._size).astype(int)
        right, bottom = np.clip(np.ceil(pixels.max(axis=0)), 0, self._size).astype(int)
        if left == right or top == bottom:
            return
        outline = np.clip(pixels - (left, top), -1e6, 1e6).ravel().tolist()
        size = right - left, bottom - top
        mask, face = Image.new("1", size), Image.new("RGB", size, _bytes(color))
        ImageDraw.Draw(mask).polygon(outline, fill=1)
        ImageDraw.Draw(face).line(outline + outline[:2], _bytes(edge), width=3)

        ys, xs = np.ogrid[top:bottom, left:right]
        rise = normal[0] * (pixels[0, 0] - xs) - normal[1] * (pixels[0, 1] - ys)
        depth = corners[0, 2] + rise / (normal[2] * self._scale)
        behind = self._depth[top:bottom, left:right]
        nearer = np.array(mask) & (depth > behind)
        behind[nearer] = depth[nearer]
        self._picture.paste(face, (left, top), Image.fromarray(nearer))


def _bytes(color: Floats) -> tuple[int, ...]:
    return tuple(np.clip(255 * color, 0, 255).astype(int).tolist())
