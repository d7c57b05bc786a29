"""Seeded overlapping pairs, for trying the advice that the pages give."""

import copy
import random

from solids import box, compound, sphere

ELL = [[0, 0], [12, 0], [12, 4], [4, 4], [4, 12], [0, 12]]


def overlapping_pairs(dimensions: int, count: int) -> dict:
    """A scene in which each `smallN` overlaps `bigN` and nothing else. Either may come first."""
    dice = random.Random(dimensions)
    if dimensions == 2:
        bigs = [{"type": "polygon", "points": ELL}, {"type": "circle", "radius": 7}, {"type": "box", "size": [9, 13]}]
        smalls = [{"type": "circle", "radius": 1.1}, {"type": "box", "size": [2, 1], "rotation": 31}]
    else:
        ell = compound(box([0, 0, 0], [12, 4, 4]), box([0, 0, 0], [4, 12, 4]))
        bigs = [ell, sphere(7, 0, 0, 0), {"type": "box", "size": [9, 13, 9]}]
        smalls = [sphere(1.1, 0, 0, 0), {"type": "box", "size": [2, 1, 1], "rotation": [10, 31, 5]}]
    shapes = []
    for i in range(count):
        at = [100.0 * i] + [0.0] * (dimensions - 1)
        pair = [
            {**bigs[i % 3], "id": f"big{i}", "position": at},
            {**smalls[i % 2], "id": f"small{i}", "position": [value + dice.uniform(1, 4) for value in at]},
        ]
        shapes += dice.sample(pair, 2)
    return {"dimensions": dimensions, "shapes": shapes}


def after_moves(scene: dict, moves: dict[str, list[float]], share: float = 1) -> dict:
    moved = copy.deepcopy(scene)
    for shape in moved["shapes"]:
        for axis, step in enumerate(moves.get(shape["id"], [])):
            shape["position"][axis] += step * share
    return moved
