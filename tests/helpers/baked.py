"""Plain geometry for judging what `bake` writes."""

import math
from typing import Any

Point = list[float]
Ring = list[Point]


def polygon(points: Ring, **more: Any) -> dict:
    return {"type": "polygon", "points": points, **more}


def rect(x: float, y: float, width: float, height: float, **more: Any) -> dict:
    return {"type": "rect", "position": [x, y], "size": [width, height], **more}


def regular(corners: int, radius: float) -> Ring:
    angles = [math.tau * i / corners for i in range(corners)]
    return [[radius * math.cos(angle), radius * math.sin(angle)] for angle in angles]


def edges(ring: Ring) -> list[tuple[Point, Point]]:
    return list(zip(ring, ring[1:] + ring[:1]))


def turn(a: Point, b: Point, c: Point) -> float:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def area(ring: Ring) -> float:
    return sum(turn(ring[0], a, b) for a, b in edges(ring)) / 2


def corner_heights(ring: Ring) -> list[float]:
    """How far each vertex stands outside the chord of its neighbours."""
    return [turn(ring[i - 2], ring[i - 1], ring[i]) / math.dist(ring[i - 2], ring[i]) for i in range(len(ring))]


def rings_of(shape: dict, kind: str = "polygon") -> list[Ring]:
    return [part["points"] for part in shape["parts"] if part["type"] == kind]


def x_at(edge: tuple[Point, Point], y: float) -> float:
    a, b = edge
    return a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1])


def even_odd_area(rings: list[Ring]) -> float:
    """Slab by slab, splitting a slab wherever two edges cross in it."""

    def slab(active: list, low: float, high: float, depth: int = 0) -> float:
        spans = sorted(((x_at(e, low), x_at(e, high)) for e in active), key=sum)
        for (a0, a1), (b0, b1) in zip(spans, spans[1:]):
            if (b0 - a0) * (b1 - a1) < 0 and min(abs(b0 - a0), abs(b1 - a1)) > 1e-11 and depth < 60:
                middle = low + (high - low) * (b0 - a0) / ((b0 - a0) - (b1 - a1))
                return slab(active, low, middle, depth + 1) + slab(active, middle, high, depth + 1)
        return sum(sum(b) - sum(a) for a, b in zip(spans[::2], spans[1::2])) * (high - low) / 2

    rising = (sorted(edge, key=lambda p: p[1]) for ring in rings for edge in edges(ring) if edge[0][1] != edge[1][1])
    waiting = sorted(rising, key=lambda edge: -edge[0][1])
    levels = sorted({point[1] for ring in rings for point in ring})
    total, active = 0.0, []
    for low, high in zip(levels, levels[1:]):
        active = [edge for edge in active if edge[1][1] > low]
        while waiting and waiting[-1][0][1] <= low:
            active.append(waiting.pop())
        total += slab(active, low, high)
    return total


def crossings(ring_edges: list[tuple[Point, Point]], y: float) -> list[float]:
    return sorted(x_at(edge, y) for edge in ring_edges if (edge[0][1] > y) != (edge[1][1] > y))
