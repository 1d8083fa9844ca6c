"""Draws flat polygons and dots in perspective, with the nearest in front."""

import io
import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

Points = NDArray[np.float64]
Color = tuple[int, int, int]

SIZE = 600, 400
HALF_VIEW = math.radians(19)  # From the middle of the picture to its top.
_WIDTH, _HEIGHT = (2 * side for side in SIZE)  # Drawn large and then reduced, to smooth edges.
_FOCAL_LENGTH = _HEIGHT / 2 / math.tan(HALF_VIEW)
_NEAREST = 0.5
_COLUMNS = np.arange(_WIDTH, dtype=np.float32) - _WIDTH / 2
_ROWS = np.arange(_HEIGHT, dtype=np.float32)[:, None] - _HEIGHT / 2


@dataclass(frozen=True)
class Camera:
    eye: Points
    target: Points

    @cached_property
    def _axes(self) -> Points:
        ahead = (self.target - self.eye) / math.dist(self.target, self.eye)
        right = np.array([-ahead[2], 0, ahead[0]]) / math.hypot(ahead[0], ahead[2])
        return np.array([right, np.cross(ahead, right), ahead])

    def turned(self, directions: Points) -> Points:
        """As right, down and ahead."""
        return directions @ self._axes.T

    def seen(self, points: Points) -> Points:
        return self.turned(points - self.eye)


class Canvas:
    def __init__(self, camera: Camera, background: Color) -> None:
        self.camera = camera
        self._image = Image.new("RGB", (_WIDTH, _HEIGHT), background)
        # One over the distance ahead, which is linear across a flat polygon.
        self._nearness = np.zeros((_HEIGHT, _WIDTH), np.float32)

    def polygon(self, corners: Points, normal: Points, color: Color, edge: Color | None) -> None:
        """Draws a convex polygon, if its outer side faces the camera."""
        seen, facing = self.camera.seen(corners), self.camera.turned(normal)
        offset = float(facing @ seen[0])
        if offset > -1e-6 or len(seen := _ahead(seen)) < 3:
            return
        pixels = _pixels(seen)
        left, top = np.floor(pixels.min(axis=0)).clip(0, (_WIDTH, _HEIGHT)).astype(int).tolist()
        right, bottom = (pixels.max(axis=0) + 1).clip(0, (_WIDTH, _HEIGHT)).astype(int).tolist()
        if left == right or top == bottom:
            return
        outline = (pixels - (left, top)).ravel().tolist()
        shape = Image.new("L", (right - left, bottom - top))
        ImageDraw.Draw(shape).polygon(outline, fill=1)
        if edge:
            ImageDraw.Draw(shape).line(outline + outline[:2], fill=2, width=3)

        a, b, c = (facing / offset / (_FOCAL_LENGTH, _FOCAL_LENGTH, 1)).tolist()
        nearness = a * _COLUMNS[left:right] + (b * _ROWS[top:bottom] + c)
        so_far, parts = self._nearness[top:bottom, left:right], np.asarray(shape)
        shown = (parts > 0) & (nearness > so_far)
        np.copyto(so_far, nearness, where=shown)
        self._image.paste(color, (left, top), Image.fromarray(shown))
        if edge:
            self._image.paste(edge, (left, top), Image.fromarray(shown & (parts == 2)))

    def dots(self, points: Points, color: Color, radius: int = 4) -> None:
        """Draws a dot at each point that nothing hides."""
        seen = self.camera.seen(points)
        seen = seen[seen[:, 2] > _NEAREST]
        pen = ImageDraw.Draw(self._image)
        for (x, y), ahead in zip(_pixels(seen).tolist(), seen[:, 2].tolist(), strict=True):
            if 0 <= x < _WIDTH and 0 <= y < _HEIGHT and self._nearness[int(y), int(x)] < 1 / ahead:
                pen.circle((x, y), radius, color)

    def jpeg(self) -> bytes:
        file = io.BytesIO()
        self._image.reduce(2).save(file, "JPEG", quality=88, subsampling=0)
        return file.getvalue()


def _pixels(seen: Points) -> Points:
    return seen[:, :2] * _FOCAL_LENGTH / seen[:, 2:] + (_WIDTH / 2, _HEIGHT / 2)


def _ahead(corners: Points) -> Points:
    """The part of a polygon that is ahead of the camera, and not far outside its view."""
    for *direction, least in (
        (0, 0, 1, _NEAREST),
        *((x, y, 1, 0) for x, y in ((1, 0), (-1, 0), (0, 1), (0, -1))),
    ):
        inside = corners @ direction - least
        if (inside >= 0).all():
            continue
        kept = []
        for now in range(len(corners)):
            before = now - 1
            if (inside[before] < 0) != (inside[now] < 0):
                share = inside[before] / (inside[before] - inside[now])
                kept.append(corners[before] + share * (corners[now] - corners[before]))
            if inside[now] >= 0:
                kept.append(corners[now])
        corners = np.array(kept).reshape(-1, 3)
    return corners
