"""Draws one moment of a world. Every part is a box, or is made of a few."""

import math
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from replayer.analysis.events.model import Box
from replayer.analysis.events.scene import EntityLifetime, Scene
from replayer.formats.recording.model import Vec3
from replayer.pictures.canvas import HALF_VIEW, Camera, Canvas, Color, Points
from replayer.pictures.subject import Subject

_SKY, _TRAIL = (190, 222, 245), (214, 69, 48)
_BLUE, _WHITE, _DARK = (0.3, 0.5, 1), (1, 1, 1), (0.16, 0.18, 0.26)
_GRASS, _EARTH, _WATER = (0.56, 0.8, 0.39), (0.98, 0.63, 0.41), (0.33, 0.68, 0.9)
# The top and the sides of the roles that the replay paints in its own colours.
_PAINTS = {"Ground": (_GRASS, _EARTH), "Mesa": ((0.48, 0.74, 0.34), _EARTH), "Ocean": (_WATER,) * 2}
_SUN = np.array([0.48, 0.8, 0.36])
_MOST_PARTS = 600
_LEAST_RADIUS, _LEAST_RADIUS_WITH_PLAYERS = 2.2, 7
_DOT_SPACING, _MOST_DOTS = 0.8, 400
_LONGEST_STEP = 10
_RING_PIECES = 12
_BEARINGS = [math.radians(degrees) for degrees in (60, 120, 20, 160, 300, 240, 340, 200)]
_AROUND = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
# Each face of a cube of side 1, with its outward direction.
_FACES = [
    (np.insert(_AROUND, axis, side, axis=1) / 2, side * np.eye(3)[axis])
    for axis, side in product(range(3), (-1, 1))
]
# Each piece's centre, size and colour.
_PLAYER = [
    ((-0.45, -1.95, 0), (0.7, 1.2, 0.9), _DARK),
    ((0.45, -1.95, 0), (0.7, 1.2, 0.9), _DARK),
    ((0, -0.45, 0), (1.7, 1.8, 1.3), _BLUE),
    ((-1.1, -0.4, 0), (0.5, 1.4, 0.6), _WHITE),
    ((1.1, -0.4, 0), (0.5, 1.4, 0.6), _WHITE),
    ((0, 1.35, 0), (2, 1.7, 1.7), _BLUE),
    ((0, 1.35, -0.85), (1.5, 0.9, 0.1), _DARK),
]


class _Piece(NamedTuple):
    centre: Points
    rotation: Points
    size: Vec3
    top: Vec3
    sides: Vec3


def draw(scene: Scene, subject: Subject, player: str) -> bytes:
    """A JPEG. `scene` need only hold the time around the subject's moment."""
    ms = min(max(subject.ms, scene.start), scene.end)
    present = [part for part in scene.lifetimes if part.start <= ms <= part.end]
    bodies = sorted((p for p in present if p.player), key=lambda body: body.player != player)
    things = [part for part in present if part.look.visible and not part.player]
    followed = [part for part in present if part.id == subject.trail_of] or bodies[:1]
    trail = _trail(followed[0], ms - subject.trail_ms, ms, scene) if followed else np.empty((0, 3))

    box = subject.box or _box_around(trail, things, ms)
    canvas = Canvas(_camera(box, subject, list(scene.terrain.values())), _SKY)
    things.sort(key=lambda part: (part.loose, math.dist(part.at(ms), canvas.camera.target)))
    for part in things[:_MOST_PARTS] + (bodies if subject.with_players else []):
        for piece in _pieces(part, ms):
            _draw_piece(canvas, piece, outlined=part.loose and not part.player)
        if (part.loose or part.player) and part.look.shape != "Ring":
            _draw_shadow(canvas, part.bounds(part.sample(ms)), scene)
    if subject.with_players and len(trail):
        canvas.dots(_evenly_spaced(trail), _TRAIL)
    return canvas.jpeg()


def _trail(part: EntityLifetime, start: int, end: int, scene: Scene) -> Points:
    """The path above the sea, since the part was last put somewhere else at a stroke."""
    path = part.during(start, end)
    leaps = np.flatnonzero(np.linalg.norm(np.diff(path, axis=0), axis=1) > _LONGEST_STEP)
    path = path[leaps.max(initial=-1) + 1 :]
    return path[path[:, 1] > scene.sea_level]


def _box_around(trail: Points, things: list[EntityLifetime], ms: int) -> Box:
    points = trail if len(trail) else np.array([part.at(ms) for part in things] or [np.zeros(3)])
    return Box.around(points, 3)


def _camera(box: Box, subject: Subject, terrain: list[Box]) -> Camera:
    """Looks at the box's broader side, or from another side if terrain is in the way."""
    low, high = np.array(box.low), np.array(box.high)
    target = (low + high) / 2
    least = _LEAST_RADIUS_WITH_PLAYERS if subject.with_players else _LEAST_RADIUS
    distance = max(math.dist(low, high) / 2, least) * 1.1 / math.sin(HALF_VIEW)
    pitch = math.radians(50 if subject.from_above else 17)
    turn = math.pi / 2 if high[2] - low[2] > high[0] - low[0] + 0.5 else 0
    eyes = [
        target + distance * math.cos(pitch) * np.array([math.cos(b), math.tan(pitch), math.sin(b)])
        for b in (bearing - turn for bearing in _BEARINGS)
    ]
    corners = np.array([(each.low, each.high) for each in terrain]).reshape(-1, 2, 1, 3)

    def blocked(eye: Points) -> int:
        sight = np.linspace(target, eye, 40)
        inside = (corners[:, 0] < sight) & (sight < corners[:, 1])
        return int(np.count_nonzero(inside.all(axis=2)))

    return Camera(min(eyes, key=blocked), target)


def _pieces(part: EntityLifetime, ms: int) -> Iterator[_Piece]:
    centre, rotation, look = part.at(ms), np.array(part.matrix(part.sample(ms))), part.look
    if part.player:
        for offset, size, color in _PLAYER:
            yield _Piece(centre + rotation @ offset, rotation, size, color, color)
    elif look.shape == "Ring":
        width, thickness, _ = look.size
        size = thickness, thickness, width * math.tan(math.pi / _RING_PIECES)
        for number in range(_RING_PIECES):
            angle = math.tau * number / _RING_PIECES
            x, z = math.cos(angle), math.sin(angle)
            turned = rotation @ [[x, 0, -z], [0, 1, 0], [z, 0, x]]
            yield _Piece(
                centre + turned[:, 0] * (width - thickness) / 2, turned, size, *_paint(part)
            )
    else:
        yield _Piece(centre, rotation, look.size, *_paint(part))


def _paint(part: EntityLifetime) -> tuple[Vec3, Vec3]:
    return _PAINTS.get(part.look.role, (part.look.color, part.look.color))


def _draw_piece(canvas: Canvas, piece: _Piece, *, outlined: bool) -> None:
    for corners, outward in _FACES:
        normal = piece.rotation @ outward
        light = 0.68 + 0.32 * float(normal @ _SUN)
        color = piece.top if outward[1] > 0 else piece.sides
        edge = _shade(color, 0.55 * light) if outlined else None
        placed = piece.centre + (corners * piece.size) @ piece.rotation.T
        canvas.polygon(placed, normal, _shade(color, light), edge)


def _draw_shadow(canvas: Canvas, box: Box, scene: Scene) -> None:
    """Darkens the terrain straight below a thing, which shows where it stands."""
    low, high = np.array(box.low), np.array(box.high)
    x, y, z = ((low + high) / 2).tolist()
    below = [
        (under.high[1], _paint(part)[0])
        for part, under in scene.terrain.items()
        if under.high[1] < y and under.holds((x, under.high[1], z), 0)
    ]
    if below:
        top, color = max(below)
        corners = np.insert((x, z) + _AROUND * 0.6 * (high - low)[::2], 1, top + 0.03, axis=1)
        canvas.polygon(corners, np.array([0.0, 1, 0]), _shade(color, 0.72), None)


def _shade(color: Vec3, light: float) -> Color:
    red, green, blue = (round(255 * min(max(part * light, 0), 1)) for part in color)
    return red, green, blue


def _evenly_spaced(path: Points) -> Points:
    along = np.append(0, np.linalg.norm(np.diff(path, axis=0), axis=1).cumsum())
    stops = np.linspace(0, along[-1], min(int(along[-1] / _DOT_SPACING), _MOST_DOTS))
    return np.column_stack([np.interp(stops, along, column) for column in path.T])
