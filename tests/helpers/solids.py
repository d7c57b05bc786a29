"""3D shapes for tests, and answers about them found by brute force."""

import math
from itertools import combinations, product

CUBE_FACES = [[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]]


def add(a, b, times=1):
    return [p + times * q for p, q in zip(a, b)]


def dot(a, b):
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a, b):
    return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]


def scene(*shapes, **settings):
    return {"dimensions": 3, "shapes": list(shapes), **settings}


def sphere(radius, *position, **more):
    return {"type": "sphere", "radius": radius, "position": list(position), **more}


def box(low, high, **more):
    return {"type": "box", "size": add(high, low, -1), "position": [v / 2 for v in add(low, high)], **more}


def segment(a, b, **more):
    return {"type": "segment", "a": a, "b": b, **more}


def mesh(vertices, faces, **more):
    return {"type": "mesh", "vertices": [list(v) for v in vertices], "faces": faces, **more}


def cube_mesh(low, high, faces=CUBE_FACES, **more):
    return mesh(product(*zip(low, high)), faces, **more)


def compound(*parts, **more):
    return {"type": "compound", "parts": list(parts), **more}


def voxel_mesh(cells, **more):
    """The surface of some unit cubes."""
    faces = []
    for cell in sorted(cells):
        corners = list(product(*((v, v + 1) for v in cell)))
        for side, face in enumerate(CUBE_FACES):
            beyond = tuple(v + (side % 2 * 2 - 1) * (axis == side // 2) for axis, v in enumerate(cell))
            if beyond not in cells:
                faces.append([corners[i] for i in face])
    return mesh([v for face in faces for v in face], [list(range(i, i + 4)) for i in range(0, 4 * len(faces), 4)], **more)


def voxel_boxes(cells, **more):
    return compound(*(box(cell, add(cell, [1, 1, 1])) for cell in sorted(cells)), **more)


def core(shape):
    """The world points whose hull, grown by its radius, is a convex shape."""
    if shape["type"] == "box":
        points = [list(p) for p in product(*((-v / 2, v / 2) for v in shape["size"]))]
    else:
        points = shape.get("points") or ([shape["a"], shape["b"]] if "a" in shape else [[0, 0, 0]])
    points = [[v * s for v, s in zip(p, shape.get("scale", [1, 1, 1]))] for p in points]
    for axis, degrees in enumerate(shape.get("rotation", [])):
        u, v, cos, sin = (axis + 1) % 3, (axis + 2) % 3, math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        for p in points:
            p[u], p[v] = cos * p[u] - sin * p[v], sin * p[u] + cos * p[v]
    return [add(p, shape.get("position", [0, 0, 0])) for p in points]


def separation(a, b, axis):
    return min(dot(p, axis) for p in b) - max(dot(p, axis) for p in a)


def signed_gap(a, b):
    """Between the hulls of two lists of points: the distance, or less than 0 by the depth.

    Either is the widest separation along any axis, and the best axis is at right angles to a facet of the Minkowski
    difference, or points at one of its edges or vertices. This tries every one that any of the points could span.
    """
    spans = [add(p, q, -1) for points in (a, b) for p, q in combinations(points, 2)]
    between = [add(q, p, -1) for p in a for q in b]

    def widest(axes):
        best = -math.inf
        for axis in axes:
            if (size := math.hypot(*axis)) > 1e-12:
                of_a, of_b = [dot(p, axis) for p in a], [dot(p, axis) for p in b]
                best = max(best, (min(of_b) - max(of_a)) / size, (min(of_a) - max(of_b)) / size)
        return best

    gap = widest([cross(u, v) for u, v in combinations(spans, 2)] + between)
    if gap < -1e-9 and any(abs(dot(cross(u, v), w)) > 1e-9 for u, v, w in combinations(spans, 3)):
        return gap
    return max(gap, 0, widest(cross(cross(u, d), u) for u in spans for d in between))


def voxel_depth(cells, other, offset):
    """The shortest move of the unit cubes `other`, standing at `offset`, after which they overlap none of `cells`."""
    centres = {tuple(p - q - o for p, q, o in zip(a, b, offset)) for a in cells for b in other}
    stops = [{0} | {c[axis] + side for c in centres for side in (-1, 1)} for axis in range(3)]
    for move in sorted(product(*stops), key=lambda move: dot(move, move)):
        if all(max(abs(m - v) for m, v in zip(move, c)) >= 1 - 1e-9 for c in centres):
            return math.hypot(*move)
