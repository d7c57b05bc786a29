"""Bounds, areas and volumes of the shapes in a scene that `convert` wrote, worked out without the program."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any

from baked import area
from solids import add, cross, dot

Vector = list[float]


@dataclass
class Frame:
    """An affine map in 3D: three axes and an origin."""

    axes: list[Vector]
    origin: Vector

    def direction(self, v: Vector) -> Vector:
        return [sum(axis[i] * t for axis, t in zip(self.axes, v)) for i in range(3)]

    def point(self, v: Vector) -> Vector:
        return add(self.direction(v), self.origin)

    def then(self, part: dict) -> "Frame":
        """With the part's placement applied first."""
        scale = part.get("scale", 1)
        scale = [*scale, 1][:3] if isinstance(scale, list) else [scale] * 3
        axes = [turned([scale[i] * (i == k) for k in range(3)], part.get("rotation", 0)) for i in range(3)]
        return Frame([self.direction(axis) for axis in axes], self.point(part.get("position", [])))


WORLD = Frame([[1, 0, 0], [0, 1, 0], [0, 0, 1]], [0, 0, 0])


def turned(v: Vector, rotation: Any) -> Vector:
    """By degrees about z, or by a quaternion."""
    if not isinstance(rotation, list):
        rotation = [0, 0, math.sin(math.radians(rotation) / 2), math.cos(math.radians(rotation) / 2)]
    *axis, w = (t / math.hypot(*rotation) for t in rotation)
    return add(v, cross(axis, add(cross(axis, v), v, w)), 2)


@dataclass
class Primitive:
    """A part that has no parts. `cell` is the corner of the tile that it belongs to."""

    part: dict
    frame: Frame
    dimensions: int
    cell: tuple | None

    def core(self) -> list[Vector]:
        part = self.part
        if part["type"] in ("box", "rect"):
            low = -0.5 if part["type"] == "box" else 0
            return [list(p) for p in product(*((v * low, v * (low + 1)) for v in part["size"]))]
        return part.get("points") or part.get("vertices") or ([part["a"], part["b"]] if "a" in part else [[]])

    def bounds(self) -> Vector:
        points = [self.frame.point(point) for point in self.core()]
        axes = range(self.dimensions)
        reach = [self.part.get("radius", 0) * math.hypot(*(self.frame.axes[k][i] for k in axes)) for i in axes]
        low = [min(p[i] for p in points) - reach[i] for i in axes]
        return low + [max(p[i] for p in points) + reach[i] for i in axes]

    def extent(self) -> float:
        """Its area or volume. A hull's is not worked out, and a mesh must be closed."""
        part, radius = self.part, self.part.get("radius", 0)
        side = math.dist(part["a"], part["b"]) if "a" in part else 0
        if "size" in part:
            own = math.prod(part["size"])
        elif part["type"] == "polygon":
            own = area(part["points"])
        elif part["type"] == "mesh":
            fans = [[part["vertices"][i] for i in face] for face in part["faces"]]
            own = sum(dot(fan[0], cross(a, b)) for fan in fans for a, b in zip(fan[1:], fan[2:])) / 6
        elif self.dimensions == 2:
            own = radius * (math.pi * radius + 2 * side)
        else:
            own = math.pi * radius**2 * (4 * radius / 3 + side)
        x, y, z = self.frame.axes
        return abs(own * (cross(x, y)[2] if self.dimensions == 2 else dot(x, cross(y, z))))


def primitives(scene: dict, part: dict, frame: Frame = WORLD, cell: tuple | None = None) -> Iterator[Primitive]:
    frame = frame.then(part)
    if part["type"] == "compound":
        for inner in part["parts"]:
            yield from primitives(scene, inner, frame, cell)
    elif part["type"] == "instance":
        yield from primitives(scene, scene["prototypes"][part["of"]], frame, cell or tuple(frame.origin))
    elif part["type"] == "tilemap":
        width, height = part["tile_size"]
        for y, row in enumerate(part["rows"]):
            for x, value in enumerate(row):
                if value not in (".", 0):
                    corner = frame.then({"position": [x * width, y * height]})
                    tile = part.get("tiles", {}).get(str(value), {"type": "rect", "size": [width, height]})
                    yield from primitives(scene, tile, corner, tuple(corner.origin))
    else:
        yield Primitive(part, frame, scene.get("dimensions", 2), cell)


def bounds_of(parts: list[Primitive]) -> Vector:
    sides = list(zip(*(part.bounds() for part in parts)))
    return [(min if 2 * i < len(sides) else max)(side) for i, side in enumerate(sides)]


def extent_of(parts: list[Primitive]) -> float:
    """Overlaps count twice."""
    return sum(part.extent() for part in parts)
