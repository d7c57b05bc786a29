"""Writes glTF models for tests, takes GLB files apart, and measures meshes."""

import base64
import json
import math
import struct
from collections import Counter
from itertools import product

from solids import CUBE_FACES, add, cross, dot

COMPONENTS = {"b": 5120, "B": 5121, "h": 5122, "H": 5123, "I": 5125, "f": 5126}
TYPES = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
CUBE_INDICES = [i for a, b, c, d in CUBE_FACES for i in (a, b, c, a, c, d)]


def cube_points(low=(0, 0, 0), high=(1, 1, 1)):
    return list(product(*zip(low, high)))


class Model:
    """`doc` is its JSON, which a test may change, and `data` its one buffer."""

    def __init__(self):
        self.doc = {"asset": {"version": "2.0"}}
        self.data = b""

    def add(self, table, item):
        self.doc.setdefault(table, []).append(item)
        return len(self.doc[table]) - 1

    def view(self, data, **more):
        index = self.add("bufferViews", {"buffer": 0, "byteOffset": len(self.data), "byteLength": len(data), **more})
        self.data += data + b"\0" * (-len(data) % 4)
        return index

    def accessor(self, rows, code="f", **more):
        rows = [row if isinstance(row, (list, tuple)) else [row] for row in rows]
        view = self.view(b"".join(struct.pack(f"<{len(row)}{code}", *row) for row in rows))
        kind = {"componentType": COMPONENTS[code], "type": TYPES[len(rows[0])]}
        return self.add("accessors", {"bufferView": view, "count": len(rows), **kind, **more})

    def primitive(self, points, indices=None, **more):
        listed = {} if indices is None else {"indices": self.accessor(indices, "H")}
        return {"attributes": {"POSITION": self.accessor(points)}, **listed, **more}

    def mesh(self, *primitives, **more):
        return self.add("meshes", {"primitives": list(primitives), **more})

    def cube(self, low=(0, 0, 0), high=(1, 1, 1), **more):
        return self.mesh(self.primitive(cube_points(low, high), CUBE_INDICES), **more)

    def node(self, name, **more):
        return self.add("nodes", {"name": name, **more})

    def gltf(self, uri=None):
        uri = uri or "data:application/octet-stream;base64," + base64.b64encode(self.data).decode()
        return {"buffers": [{"byteLength": len(self.data), "uri": uri}], **self.doc}

    def glb(self):
        text = json.dumps({"buffers": [{"byteLength": len(self.data)}], **self.doc}).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack(
            "<I4s", len(self.data), b"BIN"
        ) + self.data
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def glb_nodes(data):
    """The JSON of a baked GLB file. Each node with a mesh gains its `points`, in the world, and its `triangles`."""
    size = struct.unpack_from("<I", data, 12)[0]
    doc = json.loads(data[20:20 + size])

    def rows(index, layout):
        view = doc["bufferViews"][doc["accessors"][index]["bufferView"]]
        start = 28 + size + view["byteOffset"]
        return list(struct.iter_unpack(layout, data[start:start + view["byteLength"]]))

    def visit(node, origin):
        node["origin"] = origin = add(origin, node.get("translation", [0, 0, 0]))
        if "mesh" in node:
            primitive = doc["meshes"][node["mesh"]]["primitives"][0]
            node["points"] = [add(origin, point) for point in rows(primitive["attributes"]["POSITION"], "<3f")]
            node["triangles"] = rows(primitive["indices"], "<3I")
        for child in node.get("children", []):
            visit(doc["nodes"][child], origin)

    for root in doc["scenes"][0].get("nodes", []):
        visit(doc["nodes"][root], [0, 0, 0])
    return doc


def triangles_of(shape):
    """Of a baked shape whose parts are meshes."""
    return [
        [tuple(part["vertices"][i]) for i in (face[0], face[k], face[k + 1])]
        for part in shape["parts"]
        for face in part["faces"]
        for k in range(1, len(face) - 1)
    ]


def bounds_of(points):
    axes = list(zip(*points))
    return [[min(axis) for axis in axes], [max(axis) for axis in axes]]


def measure(triangles):
    edges = Counter(frozenset((t[k - 1], t[k])) for t in triangles for k in range(3) if t[k - 1] != t[k])
    return {
        "triangles": len(triangles),
        "bounds": bounds_of(corner for triangle in triangles for corner in triangle),
        "area": sum(math.hypot(*cross(add(b, a, -1), add(c, a, -1))) for a, b, c in triangles) / 2,
        "volume": sum(dot(a, cross(b, c)) for a, b, c in triangles) / 6,
        "open_edges": sum(count == 1 for count in edges.values()),
        "non_manifold_edges": sum(count > 2 for count in edges.values()),
    }
