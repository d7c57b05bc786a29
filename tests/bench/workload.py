#!/usr/bin/env python3
"""Write a seeded benchmark scene to standard output: workload.py KIND COUNT [SEED].

mixed      circles, rects, rotated boxes and convex polygons of like size, spread evenly
clustered  the same kinds in dense clumps, sizes spanning 300x, with long thin walls
concave    simple concave polygons of 12 to 32 vertices
solids     3D spheres, rotated boxes and convex hulls
tilemap    a cave of COUNT by COUNT tiles with slopes, and a box for each 250 cells

Density does not depend on COUNT, so contacts grow in step with shapes.
"""
import json
import math
import random
import sys
from typing import Any, Iterable, Iterator

Shape = dict[str, Any]
Placed = Iterator[tuple[Shape, list[float]]]


def rounded(values: Iterable[float]) -> list[float]:
    return [round(v, 3) for v in values]


def convex(rng: random.Random, size: float) -> Shape:
    kind = rng.randrange(4)
    if kind == 0:
        return {"type": "circle", "radius": round(size, 3)}
    extent = rounded(size * rng.uniform(1, 2) for _ in range(2))
    if kind == 1:
        return {"type": "rect", "size": extent}
    turn = round(rng.uniform(0, 360), 2)
    if kind == 2:
        return {"type": "box", "size": extent, "rotation": turn}
    sides = rng.randint(3, 8)
    angles = [(k + rng.uniform(-0.25, 0.25)) * math.tau / sides for k in range(sides)]
    points = [rounded((size * math.cos(a), size * math.sin(a))) for a in angles]
    return {"type": "polygon", "points": points, "rotation": turn}


def mixed(rng: random.Random, count: int) -> Placed:
    side = 2.8 * math.sqrt(count)
    for _ in range(count):
        yield convex(rng, rng.uniform(0.5, 1.5)), [rng.uniform(0, side) for _ in range(2)]


def clustered(rng: random.Random, count: int) -> Placed:
    side = 14 * math.sqrt(count)
    clumps = [[rng.uniform(0, side) for _ in range(2)] for _ in range(max(1, count // 2000))]
    for _ in range(count):
        luck = rng.random()
        anywhere = [rng.uniform(0, side) for _ in range(2)]
        if luck < 0.002:
            size = [round(rng.uniform(50, 400), 3), 1]
            yield {"type": "box", "size": size, "rotation": round(rng.uniform(0, 180), 2)}, anywhere
        elif luck < 0.02:
            yield convex(rng, 2 * 30 ** rng.random()), anywhere
        else:
            yield convex(rng, 0.2 * 5 ** rng.random()), [rng.gauss(c, 20) for c in rng.choice(clumps)]


def concave(rng: random.Random, count: int) -> Placed:
    side = 10 * math.sqrt(count)
    for _ in range(count):
        corners = rng.randint(12, 32)
        size = rng.uniform(3, 6)
        points = []
        for k in range(corners):
            angle = (k + rng.uniform(-0.3, 0.3)) * math.tau / corners
            reach = size * rng.uniform(0.45, 1)
            points.append(rounded((reach * math.cos(angle), reach * math.sin(angle))))
        yield {"type": "polygon", "points": points}, [rng.uniform(0, side) for _ in range(2)]


def solids(rng: random.Random, count: int) -> Placed:
    side = 2.8 * count ** (1 / 3)
    for _ in range(count):
        kind, size = rng.randrange(3), rng.uniform(0.5, 1.5)
        turn = rounded(rng.uniform(0, 360) for _ in range(3))
        if kind == 0:
            shape = {"type": "sphere", "radius": round(size, 3)}
        elif kind == 1:
            shape = {"type": "box", "size": rounded(size * rng.uniform(1, 2) for _ in range(3)), "rotation": turn}
        else:
            rays = [[rng.gauss(0, 1) for _ in range(3)] for _ in range(rng.randint(8, 16))]
            points = [rounded(size * c / math.hypot(*ray) for c in ray) for ray in rays]
            shape = {"type": "hull", "points": points, "rotation": turn}
        yield shape, [rng.uniform(0, side) for _ in range(3)]


def cave(rng: random.Random, side: int) -> list[list[bool]]:
    step = 6
    knots = [[rng.random() for _ in range(side // step + 2)] for _ in range(side // step + 2)]
    rows = []
    for y in range(side):
        line = [a + (b - a) * (y % step) / step for a, b in zip(knots[y // step], knots[y // step + 1])]
        rows.append([a + (b - a) * x / step > 0.5 for a, b in zip(line, line[1:]) for x in range(step)][:side])
    return rows


def sloped_cave(rng: random.Random, side: int) -> dict[str, Any]:
    solid = cave(rng, side)

    def cell(x: int, y: int) -> str:
        if solid[y][x]:
            return "#"
        left, right = solid[y][x - 1], solid[y][(x + 1) % side]
        return ("/" if right else "L") if solid[(y + 1) % side][x] and left != right else "."

    slopes = {"/": [[0, 16], [16, 0], [16, 16]], "L": [[0, 0], [16, 16], [0, 16]]}
    tiles = {name: {"type": "polygon", "points": points} for name, points in slopes.items()}
    rows = ["".join(cell(x, y) for x in range(side)) for y in range(side)]
    return {"id": "ground", "type": "tilemap", "tile_size": 16, "tiles": tiles, "rows": rows}


def tilemap(rng: random.Random, side: int) -> Placed:
    yield sloped_cave(rng, side), [0, 0]
    for _ in range(side * side // 250):
        yield {"type": "box", "size": [12, 24]}, [rng.randint(0, side * 16) for _ in range(2)]


def main() -> None:
    kinds = {f.__name__: f for f in (mixed, clustered, concave, solids, tilemap)}
    if len(sys.argv) not in (3, 4) or sys.argv[1] not in kinds:
        sys.exit(__doc__)
    rng = random.Random(int(sys.argv[3]) if len(sys.argv) == 4 else 1)
    out = sys.stdout
    out.write('{"dimensions":3,"shapes":[' if sys.argv[1] == "solids" else '{"shapes":[')
    for index, (shape, position) in enumerate(kinds[sys.argv[1]](rng, int(sys.argv[2]))):
        entry = {"id": f"s{index}", **shape, "position": rounded(position)}
        out.write(("," if index else "") + "\n" + json.dumps(entry, separators=(",", ":")))
    out.write("\n]}\n")


if __name__ == "__main__":
    main()
