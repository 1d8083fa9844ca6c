from collections.abc import Hashable
from typing import Any

import msgspec
from msgspec import Struct

from replayer.formats.recording.model import Look, Vec3
from replayer.formats.recording.rows import Entity, Triple

_LARGEST = 1e9
_SHAPES = {
    **{shape.lower(): shape for shape in ("Block", "Ball", "Cylinder", "Wedge", "Ring")},
    "box": "Block",
    "sphere": "Ball",
}


class _Label(Struct):
    text: str = ""


class _Billboard(Struct):
    labels: tuple[_Label, ...] = ()


class LookTable:
    def __init__(self) -> None:
        self.looks: list[Look] = []
        self._by_spelling: dict[Hashable, int] = {}
        self._by_value: dict[bytes, int] = {}

    def index(self, entity: Entity) -> int:
        attributes, billboard = bytes(entity.attributes), bytes(entity.billboard_gui)
        spelling = (entity.size, entity.shape, entity.render, attributes, billboard)
        if (known := self._by_spelling.get(spelling)) is None:
            # The engine writes attributes in no fixed order, so one look has many spellings.
            look = _look(entity)
            value = msgspec.json.encode(look, order="sorted")
            known = self._by_spelling[spelling] = self._by_value.setdefault(value, len(self.looks))
            if known == len(self.looks):
                self.looks.append(look)
        return known


def _look(entity: Entity) -> Look:
    render = entity.render
    billboard: _Billboard | None = msgspec.json.decode(entity.billboard_gui, type=_Billboard | None)
    return Look(
        shape=_SHAPES.get(render.primitive.lower()) or entity.shape or "Block",
        size=_finite(entity.size or (1, 1, 1)),
        role=render.role,
        material=render.material,
        color=_finite(render.color),
        visible=render.visible,
        transparency=_bounded(render.transparency),
        anchored=render.static,
        casts_shadow=render.casts_shadow,
        label=tuple(label.text for label in billboard.labels) if billboard else (),
        attributes=msgspec.json.decode(entity.attributes, type=dict[str, Any] | None),
    )


def _finite(triple: Triple) -> Vec3:
    x, y, z = (round(_bounded(value), 4) for value in triple)
    return x, y, z


def _bounded(value: float | None) -> float:
    return min(max(value or 0, -_LARGEST), _LARGEST)
